# Calling a C++ library from Gesso's C.

# Makes gesso_NAME_bridge from the C++ files `ARGN`, which call the library gesso_NAME and give C
# functions that start with gso_. The calling folder must have enabled CXX. What links the bridge
# needs no C++ compiler. Where symbols can be renamed, it also meets none of the bridge's others,
# nor those of a static gesso_NAME.
function(gesso_add_bridge name)
  set(compiled gesso_${name}_calls)
  if(NOT gesso_can_rename)
    set(compiled gesso_${name}_bridge)
  endif()
  add_library(${compiled} STATIC EXCLUDE_FROM_ALL ${ARGN})
  gesso_strict(${compiled})
  target_include_directories(${compiled} PRIVATE "${PROJECT_SOURCE_DIR}/src")
  target_link_libraries(${compiled} PRIVATE gesso::headers gesso_${name})
  if(GESSO_SANITIZE) # that check is in a run-time library that only a C++ program links
    target_compile_options(${compiled} PRIVATE -fno-sanitize=vptr)
  endif()
  if(gesso_can_rename)
    gesso_rename_bridge(${name} ${compiled})
  endif()
endfunction()

function(gesso_rename_bridge name compiled)
  set(private "${PROJECT_BINARY_DIR}/private")
  get_property(several GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  set(folder "${private}$<$<BOOL:${several}>:/$<CONFIG>>")
  set(originals $<TARGET_FILE:${compiled}>)
  set(copies "${folder}/libgesso-${name}-bridge.a")
  set(libraries gesso-${name}-bridge)
  get_property(package TARGET gesso_${name} PROPERTY GESSO_PACKAGE)
  get_property(library TARGET gesso_${name} PROPERTY INTERFACE_LINK_LIBRARIES)
  gesso_is_renamable("${library}" is_static)
  if(is_static)
    list(APPEND originals "${library}")
    list(APPEND copies "${folder}/libgesso-${name}.a")
    list(APPEND libraries gesso-${name})
    set(library "")
  else()
    get_property(shared TARGET gesso_${name} PROPERTY GESSO_LIBRARIES)
    list(APPEND libraries ${shared})
  endif()

  set(script "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/GessoRename.cmake")
  add_custom_command(OUTPUT ${copies} DEPENDS ${compiled} ${originals} "${script}" VERBATIM
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${CMAKE_COMMAND}" "-DNM=${CMAKE_NM}" "-DOBJCOPY=${CMAKE_OBJCOPY}" -DNAME=${name}
            "-DFOLDER=${private}" "-DORIGINALS=${originals}" "-DCOPIES=${copies}" -P "${script}")
  add_custom_target(gesso_${name}_copies DEPENDS ${copies})

  gesso_add_dependency(${name}_bridge ${package} ${libraries})
  set_property(TARGET gesso_${name}_bridge PROPERTY GESSO_ARCHIVE ${copies})
  # A shared library keeps the C++ run-time library only if that comes after what calls it.
  target_link_libraries(gesso_${name}_bridge INTERFACE ${copies} ${library} ${gesso_cxx_runtime})
  add_dependencies(gesso_${name}_bridge gesso_${name}_copies)
endfunction()
