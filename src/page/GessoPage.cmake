# The page that runs a program in a browser.

function(gesso_link_alike twin target)
  foreach(property IN ITEMS LINK_LIBRARIES LINK_OPTIONS LINK_FLAGS RUNTIME_OUTPUT_DIRECTORY)
    get_property(value TARGET ${target} PROPERTY ${property})
    set_property(TARGET ${twin} PROPERTY ${property} ${value})
  endforeach()
endfunction()

# For an executable that links gesso::webgpu, makes TARGET.html, and TARGET-asyncify, which the page
# runs in a browser that lacks JSPI. If the executable has the property GESSO_ASYNCIFY, it serves every
# browser itself. Outside a build for the web this does nothing.
function(gesso_add_page target)
  if(NOT EMSCRIPTEN)
    return()
  endif()
  set(twin ${target}-asyncify)
  add_executable(${twin} $<TARGET_OBJECTS:${target}>)
  set(alone $<BOOL:$<TARGET_PROPERTY:${target},GESSO_ASYNCIFY>>)
  set(fallback $<IF:${alone},${target},${twin}>)
  set_target_properties(${twin} PROPERTIES GESSO_ASYNCIFY ON EXCLUDE_FROM_ALL ${alone})
  add_dependencies(${twin} ${target})
  # The caller can go on to change what the first links.
  cmake_language(EVAL CODE
    "cmake_language(DEFER DIRECTORY [[${CMAKE_SOURCE_DIR}]] CALL gesso_link_alike ${twin} ${target})")

  set(source "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/page")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${source}.html" "${source}.js")
  file(READ "${source}.js" script)
  file(READ "${source}.html" page)
  string(CONFIGURE "${page}" page @ONLY)
  file(GENERATE OUTPUT $<TARGET_FILE_DIR:${target}>/${target}.html CONTENT "${page}")
endfunction()
