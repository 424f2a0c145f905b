gesso_add_cases(renderer SOURCES slices.c subscribers.c SHADERS renderer_wedge.glsl)
target_link_libraries(gesso_cases_renderer PRIVATE gesso::scene)
