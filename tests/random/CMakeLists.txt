# gesso-random-API: random sequences of calls, checked against a model on the CPU.
add_library(gesso_random OBJECT
  bad_descs.c bad_handles.c bad_order.c bad_records.c bad_transfers.c bindings.c buffers.c
  bundles.c bystanders.c device.c dice.c dispatches.c draws.c frames.c loss.c main.c meshes.c
  mistakes.c model.c paint.c passes.c sequence.c textures.c transfers.c verdict.c)
gesso_strict(gesso_random)
target_include_directories(gesso_random PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gesso_random PUBLIC gesso::headers gesso_os ${gesso_math})
gesso_add_shaders(gesso_random shaders/random_compute.glsl shaders/random_per_draw.glsl
                  shaders/random_point.glsl shaders/random_tabled.glsl)
gesso_add_executables(gesso-random gesso_random)

if(GESSO_SANITIZE)
  target_sources(gesso_random PRIVATE ../harness/leaks.c)
endif()

foreach(backend IN LISTS GESSO_BACKENDS)
  set(program gesso-random-${backend})
  gesso_strict(${program})
  if(backend STREQUAL vulkan AND NOT BUILD_SHARED_LIBS)
    target_sources(${program} PRIVATE watch_vulkan.c)
    target_compile_definitions(${program} PRIVATE VK_NO_PROTOTYPES)
    target_include_directories(${program} PRIVATE ${PROJECT_SOURCE_DIR}/src/vulkan)
    target_include_directories(${program} SYSTEM PRIVATE ${GESSO_VOLK_INCLUDE_DIR}
                                                         ${PROJECT_BINARY_DIR}/src/vulkan)
  else()
    target_sources(${program} PRIVATE watch_nothing.c)
  endif()
endforeach()

# The first hundred seeds meet four devices: one does not merge, and one is lost and recovered.
foreach(backend IN LISTS GESSO_BACKENDS)
  add_test(NAME random-${backend} COMMAND ${emulator} $<TARGET_FILE:gesso-random-${backend}>
                                          --count 100)
endforeach()
