# Building types that register themselves with GESSO_REGISTER_TYPE.

# Links static libraries of types into `target`. Nothing refers to a type, so an ordinary link
# would leave it out. If `target` is a static library too, the types reach whatever links that.
function(gesso_link_types target)
  foreach(library IN LISTS ARGN)
    # Object files are linked once, however often the library is named. A whole archive is not.
    get_target_property(imported ${library} IMPORTED)
    if(imported)
      set(items "$<LINK_LIBRARY:WHOLE_ARCHIVE,${library}>")
    else()
      set(items "$<TARGET_OBJECTS:${library}>" ${library})
    endif()
    # The properties, unlike target_link_libraries, suit either signature that the caller may use.
    set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${items})
    get_target_property(kind ${target} TYPE)
    if(kind MATCHES "STATIC|OBJECT|INTERFACE")
      set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${items})
    endif()
  endforeach()
endfunction()

# Sets `result` to where the calling folder's programs are built. A multi-configuration generator has
# a folder for each configuration, so the path holds a generator expression.
function(gesso_programs_folder result)
  set(programs "${CMAKE_CURRENT_BINARY_DIR}")
  if(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
    set(programs "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
  endif()
  get_property(several GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  set(${result} "${programs}$<$<BOOL:${several}>:/$<CONFIG>>" PARENT_SCOPE)
endfunction()

# Builds sources into plugins/TARGET.so or plugins/TARGET.dll, beside the programs. A plug-in links
# no backend and no gesso::scene: it calls those of the program that loads it.
function(gesso_add_plugin target)
  gesso_programs_folder(programs)
  add_library(${target} MODULE ${ARGN})
  set_target_properties(${target} PROPERTIES
    PREFIX "" LIBRARY_OUTPUT_DIRECTORY "${programs}/plugins")
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES gesso::plugin)
endfunction()
