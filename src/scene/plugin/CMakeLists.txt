# Both sides of link.h. The program's side joins gesso::scene, and is linked only into a program
# that loads plug-ins.
file(GLOB headers ${PROJECT_SOURCE_DIR}/include/gesso/*.h)
add_custom_command(
  OUTPUT exports.c stubs.c
  COMMAND ${CMAKE_COMMAND} -DINCLUDE=${PROJECT_SOURCE_DIR}/include
          -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR} -P ${CMAKE_CURRENT_SOURCE_DIR}/write_link.cmake
  DEPENDS write_link.cmake ${headers}
  COMMENT "Writing the functions that plug-ins share"
  VERBATIM)
add_custom_target(gesso_plugin_link DEPENDS exports.c stubs.c)

add_library(gesso_plugin_exports OBJECT exports.c)
add_library(gesso_plugin STATIC entry.c stubs.c)
add_library(gesso::plugin ALIAS gesso_plugin)
foreach(target IN ITEMS gesso_plugin_exports gesso_plugin)
  gesso_strict(${target})
  add_dependencies(${target} gesso_plugin_link)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${target} PUBLIC gesso::headers)
endforeach()
target_sources(gesso_scene PRIVATE $<TARGET_OBJECTS:gesso_plugin_exports>)

set_target_properties(gesso_plugin PROPERTIES POSITION_INDEPENDENT_CODE ON)

# Only the entry is exported, so a plug-in's symbols and its program's never stand in for each other.
if(WIN32)
  target_sources(gesso_plugin INTERFACE exports.def)
  target_link_options(gesso_plugin INTERFACE $<$<BOOL:${MINGW}>:-static-libgcc>)
else()
  target_link_options(gesso_plugin INTERFACE LINKER:--undefined=gesso_plugin_entry
                      "LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map")
endif()
