# What cases are written with, and the runner's main.
add_library(gesso_harness OBJECT case.c expect.c fixtures.c needs.c picture.c runner.c self_test.c)
gesso_strict(gesso_harness)
target_include_directories(gesso_harness PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gesso_harness PUBLIC gesso::headers gesso_os ${gesso_math})
target_compile_definitions(gesso_harness PRIVATE HAS_THREADS=$<NOT:$<BOOL:${EMSCRIPTEN}>>)
gesso_add_shaders(gesso_harness shaders/first_sample.glsl shaders/solid.glsl
                  shaders/stored_color.glsl)

add_library(gesso_ledger OBJECT ledger.c)
gesso_strict(gesso_ledger)
target_include_directories(gesso_ledger PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gesso_ledger PUBLIC gesso::headers)

if(GESSO_SANITIZE)
  target_sources(gesso_harness PRIVATE leaks.c)
endif()

if(NOT WIN32 AND NOT CMAKE_CROSSCOMPILING)
  list(GET GESSO_BACKENDS 0 first)
  add_executable(gesso-verdicts verdicts.c)
  gesso_strict(gesso-verdicts)
  target_link_libraries(gesso-verdicts PRIVATE gesso_harness gesso::${first})
  add_test(NAME harness-verdicts
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/verdicts.sh $<TARGET_FILE:gesso-verdicts>)
endif()
