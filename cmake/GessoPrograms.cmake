# Linking programs with Gesso, whether it is installed or part of the build.

# Links the libraries `ARGN`, compiled once, into PREFIX-API for every backend.
function(gesso_add_executables prefix)
  get_property(backends GLOBAL PROPERTY GESSO_BACKENDS)
  foreach(backend IN LISTS backends)
    add_executable(${prefix}-${backend})
    target_link_libraries(${prefix}-${backend} PRIVATE ${ARGN} gesso::${backend})
    gesso_add_page(${prefix}-${backend})
  endforeach()
endfunction()

# Sets `result` to what a component that was left out needs, in words; empty if it is there.
function(gesso_describe_needs component result)
  get_property(needs GLOBAL PROPERTY GESSO_NEEDS_${component})
  list(REMOVE_DUPLICATES needs)
  list(JOIN needs " and " needs)
  set(${result} "${needs}" PARENT_SCOPE)
endfunction()

# Of a link to a component that was left out, CMake would say only that there is no such target.
function(gesso_check_links folder)
  get_property(targets DIRECTORY "${folder}" PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_property(private TARGET ${target} PROPERTY LINK_LIBRARIES)
    get_property(public TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
    foreach(library IN LISTS private public)
      if(library MATCHES "^gesso::(.+)$")
        gesso_describe_needs(${CMAKE_MATCH_1} needs)
        if(needs)
          message(FATAL_ERROR "${target} links ${library}, which needs ${needs}.")
        endif()
      endif()
    endforeach()
  endforeach()
  get_property(children DIRECTORY "${folder}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    gesso_check_links("${child}")
  endforeach()
endfunction()

cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL gesso_check_links "${CMAKE_SOURCE_DIR}")
