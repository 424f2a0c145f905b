add_subdirectory(harness)
add_subdirectory(conformance)
add_subdirectory(footprint)

# These use Criterion, which is built for the host alone.
if(NOT WIN32)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)
  add_subdirectory(harness/criterion)
  foreach(folder IN ITEMS shaderc unit)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    endif()
  endforeach()
endif()

if(TARGET gesso_demo)
  add_subdirectory(demo)
endif()
