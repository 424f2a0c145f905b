# gesso-differential-API: runs the shaders that it is sent.
add_library(gesso_differential_runner OBJECT pictures.c protocol.c runner.c ../random/dice.c)
gesso_strict(gesso_differential_runner)
target_include_directories(gesso_differential_runner PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gesso_differential_runner PUBLIC gesso::headers)
gesso_add_executables(gesso-differential gesso_differential_runner)

if(GESSO_SANITIZE)
  target_sources(gesso_differential_runner PRIVATE ../harness/leaks.c)
endif()

if(WIN32 OR NOT TARGET gesso_compiler)
  return()
endif()

# gesso-differential: writes random shaders, and checks what the runners make of them.
add_executable(gesso-differential
  main.c pictures.c protocol.c ../random/dice.c
  generate/census.c generate/effects.c generate/expressions.c generate/generate.c generate/places.c
  generate/signatures.c generate/statements.c generate/values.c
  model/arena.c model/cell.c model/doubt.c model/evaluate.c model/exchanges.c
  model/float_functions.c model/integer_functions.c model/layout.c model/lookups.c
  model/operations.c model/operators.c model/print.c model/print_code.c model/program.c
  model/real.c model/types.c model/vector_functions.c
  trial/child.c trial/compile.c trial/shrink.c trial/trial.c trial/verdict.c)
gesso_strict(gesso-differential)
target_compile_definitions(gesso-differential PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(gesso-differential PRIVATE . .. ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(gesso-differential PRIVATE gesso_compiler m)

# These test the test. scripts/test runs it, since that takes runners from two builds.
add_test(NAME differential-census COMMAND gesso-differential --census --count 1000)
if("vulkan" IN_LIST GESSO_BACKENDS)
  add_test(NAME differential-planted-fault
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/planted_fault.sh $<TARGET_FILE:gesso-differential>
                   $<TARGET_FILE:gesso-shaderc> $<TARGET_FILE:gesso-differential-vulkan>)
endif()
