# Cases for gesso::shaderc. They have runners of their own, which alone link the compiler.
add_library(gesso_run_time_cases OBJECT allocations.c compile.c dxbc.c files.c reload.c replace.c)
gesso_strict(gesso_run_time_cases)
target_compile_definitions(gesso_run_time_cases PRIVATE _XOPEN_SOURCE=700
  "D3DCOMPILER=\"${PROJECT_SOURCE_DIR}/.deps/d3dcompiler/d3dcompiler_47.dll\"")
target_link_libraries(gesso_run_time_cases PRIVATE gesso_harness gesso_os gesso::shaderc)
gesso_add_executables(gesso-run-time-tests gesso_run_time_cases)

# The first backend runs every case, and the others those in which the backend has a part.
set(cases compile dxbc reload replace)
foreach(backend IN LISTS GESSO_BACKENDS)
  target_link_libraries(gesso-run-time-tests-${backend} PRIVATE gesso_harness)
  add_test(NAME shaderc-run-time-${backend} COMMAND gesso-run-time-tests-${backend} ${cases})
  get_property(tint GLOBAL PROPERTY GESSO_TINT)
  if(tint)
    set_property(TEST shaderc-run-time-${backend} PROPERTY ENVIRONMENT "GESSO_TINT=${tint}")
  endif()
  set(cases compile/a_string* compile/blocks* reload/every_way* reload/an_error* replace/the_new*)
endforeach()
