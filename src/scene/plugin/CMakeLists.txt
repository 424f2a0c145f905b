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
gesso_strict(gesso_plugin_exports)
target_link_libraries(gesso_plugin_exports PRIVATE gesso::headers)
gesso_add_library(plugin STATIC ABOUT "what a plug-in links" SOURCES entry.c stubs.c)
foreach(target IN ITEMS gesso_plugin_exports gesso_plugin)
  add_dependencies(${target} gesso_plugin_link)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endforeach()
target_sources(gesso_scene PRIVATE $<TARGET_OBJECTS:gesso_plugin_exports>)

set_target_properties(gesso_plugin PROPERTIES POSITION_INDEPENDENT_CODE ON)

# Only the entry is exported, so a plug-in's symbols and its program's never stand in for each other.
set(folder "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>"
           "$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}/cmake/gesso>")
list(JOIN folder "" folder)
set_property(TARGET gesso_plugin PROPERTY GESSO_PACKAGE_FILES
             ${CMAKE_CURRENT_SOURCE_DIR}/exports.def ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
if(WIN32)
  set_property(TARGET gesso_plugin PROPERTY INTERFACE_SOURCES "${folder}/exports.def")
  target_link_options(gesso_plugin INTERFACE $<$<BOOL:${MINGW}>:-static-libgcc>)
elseif(APPLE)
  target_link_options(gesso_plugin INTERFACE ${gesso_keep_symbol}gesso_plugin_entry
                      LINKER:-exported_symbol,_gesso_plugin_entry)
else()
  target_link_options(gesso_plugin INTERFACE ${gesso_keep_symbol}gesso_plugin_entry
                      "LINKER:--version-script=${folder}/exports.map")
endif()
