# What cases are written with, and the runner's main.
add_library(gesso_harness OBJECT case.c expect.c fixtures.c needs.c picture.c runner.c self_test.c)
gesso_strict(gesso_harness)
target_include_directories(gesso_harness PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gesso_harness PUBLIC gesso::headers gesso_os m)
gesso_add_shaders(gesso_harness shaders/first_sample.glsl shaders/solid.glsl
                  shaders/stored_color.glsl)

if(GESSO_SANITIZE)
  target_sources(gesso_harness PRIVATE leaks.c)
endif()
