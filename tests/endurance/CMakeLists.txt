# Failing allocations, restarts and a soak. GESSO_ENDURANCE=full in the environment runs them whole.
if(WIN32)
  set(system win32)
else()
  set(system posix)
endif()

add_library(gesso_endurance OBJECT allocations.c bounds.c process_${system}.c restarts.c soak.c
            tour.c)
gesso_strict(gesso_endurance)
gesso_add_shaders(gesso_endurance tour.glsl tour_corners.glsl)
target_compile_definitions(gesso_endurance PRIVATE GLFW_INCLUDE_NONE _DEFAULT_SOURCE)
target_link_libraries(gesso_endurance PRIVATE gesso_harness gesso::window)
gesso_add_executables(gesso-endurance gesso_endurance)

add_library(gesso_failing_demo OBJECT failing_demo.c)
gesso_strict(gesso_failing_demo)
target_link_libraries(gesso_failing_demo PRIVATE gesso_ledger)
if(TARGET gesso::gl AND NOT WIN32)
  add_executable(gesso-failing-demo-gl)
  target_link_libraries(gesso-failing-demo-gl PRIVATE gesso_demo gesso_failing_demo gesso_ledger
                                                      gesso::gl)
endif()

foreach(backend IN LISTS GESSO_BACKENDS)
  target_link_libraries(gesso-endurance-${backend} PRIVATE gesso_harness gesso_ledger)
  # A sanitiser holds freed memory back, so there the resident size says nothing.
  if(GESSO_SANITIZE)
    set(cases allocations)
  endif()
  add_test(NAME endurance-${backend} COMMAND ${emulator} $<TARGET_FILE:gesso-endurance-${backend}>
                                             ${cases})
endforeach()
