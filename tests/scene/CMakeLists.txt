# These join the conformance runners, and so run on every backend.
add_subdirectory(files)
add_subdirectory(registry)
add_subdirectory(renderer)
