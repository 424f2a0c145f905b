# OpenGL's cases hold on OpenGL ES too.
set(native ${PROJECT_SOURCE_DIR}/tests/native/gl)
target_sources(${runner} PRIVATE ${native}.c)
include(${native}.cmake)
