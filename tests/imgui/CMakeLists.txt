# imgui_impl_gesso, against each Dear ImGui that scripts/setup test provides.
find_package(imgui QUIET CONFIG)
if(NOT imgui_FOUND)
  message(STATUS "The Dear ImGui tests are left out: scripts/setup test provides what they need")
  return()
endif()
enable_language(CXX)

# Builds the cases against `library`, and runs them on each of the backends that follow.
function(add_imgui_cases name library)
  set(cases gesso_${name}_cases)
  add_library(${cases} OBJECT cases.cpp)
  gesso_strict(${cases})
  gesso_add_imgui(${cases})
  target_link_libraries(${cases} PRIVATE gesso_harness ${library})
  foreach(backend IN LISTS ARGN)
    set(runner gesso-${name}-tests-${backend})
    add_executable(${runner})
    target_link_libraries(${runner} PRIVATE ${cases} gesso_harness gesso::${backend})
    add_test(NAME ${name}-${backend} COMMAND $<$<BOOL:${CMAKE_CROSSCOMPILING}>:wine>
             $<TARGET_FILE:${runner}> COMMAND_EXPAND_LISTS)
  endforeach()
endfunction()

if(WIN32)
  list(GET GESSO_BACKENDS 0 first)
  add_imgui_cases(imgui imgui::imgui ${first})
  return()
endif()
add_imgui_cases(imgui imgui::imgui ${GESSO_BACKENDS})
if("gles" IN_LIST GESSO_BACKENDS)
  # It has no views there, so an sRGB target is copied.
  add_test(NAME imgui-gles-minimal COMMAND gesso-imgui-tests-gles --minimum-caps)
endif()

if(NOT GESSO_SANITIZE)
  list(GET GESSO_BACKENDS 0 first)
  add_imgui_cases(imgui-wide imgui::imgui_wide ${first})
  # The system's own is older, and asks for no textures. Debian's leaves stb out of its library.
  pkg_check_modules(system_imgui REQUIRED IMPORTED_TARGET imgui stb)
  add_imgui_cases(imgui-system PkgConfig::system_imgui ${first})
endif()
