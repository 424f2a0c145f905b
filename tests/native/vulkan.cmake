# vulkan.c is a program with a volk of its own. The others reach the backend's, to play the driver.
target_sources(${runner} PRIVATE ${native}_commands.c ${native}_counters.c ${native}_driver.c
                                 ${native}_failures.c ${native}_memory.c ${native}_sets.c
                                 ${native}_table.c ${native}_tiling.c)
gesso_add_shaders(${runner} ${native}_doubling.glsl ${native}_marked.glsl ${native}_reader.glsl
                  ${native}_tinted.glsl ${CMAKE_CURRENT_LIST_DIR}/picking.glsl)
target_compile_definitions(${runner} PRIVATE VK_NO_PROTOTYPES _POSIX_C_SOURCE=200809L)
target_include_directories(${runner} PRIVATE ${PROJECT_SOURCE_DIR}/src/vulkan)
target_include_directories(${runner} SYSTEM PRIVATE ${GESSO_VOLK_INCLUDE_DIR}
                                                    ${PROJECT_BINARY_DIR}/src/vulkan)
if(NOT WIN32)
  find_package(X11 REQUIRED)
  target_sources(${runner} PRIVATE ${native}_cache.c ${native}_subset.c ${native}_windows.c
                 ${native}_color_modes.c ${CMAKE_CURRENT_LIST_DIR}/color_modes.c
                 ${CMAKE_CURRENT_LIST_DIR}/color_modes_x11.c)
  target_link_libraries(${runner} PRIVATE X11::X11 X11::X11_xcb)

  add_library(gesso_subset_driver MODULE ${native}_subset_driver.c)
  gesso_strict(gesso_subset_driver)
  target_link_libraries(gesso_subset_driver PRIVATE ${CMAKE_DL_LIBS})
  target_include_directories(gesso_subset_driver SYSTEM PRIVATE ${GESSO_VULKAN_INCLUDE_DIR})
  set(manifest ${PROJECT_BINARY_DIR}/tests/subset_driver-$<CONFIG>.json)
  file(GENERATE OUTPUT ${manifest} CONTENT [[{"file_format_version": "1.0.1", "ICD": {
    "library_path": "$<TARGET_FILE:gesso_subset_driver>",
    "api_version": "1.3.0", "is_portability_driver": true}}]])
  add_dependencies(${runner} gesso_subset_driver)
  set_source_files_properties(${native}_subset.c PROPERTIES
                              COMPILE_DEFINITIONS SUBSET_MANIFEST="${manifest}")
endif()
