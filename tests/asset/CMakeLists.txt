add_subdirectory(images)
add_subdirectory(models)
add_subdirectory(optimised)
