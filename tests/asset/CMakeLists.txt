add_subdirectory(images)
add_subdirectory(models)
