target_sources(${runner} PRIVATE
  ${native}_failures.c ${native}_layer.c ${native}_levels.c ${native}_rules.c
  ${native}_windows.c)
target_link_libraries(${runner} PRIVATE dxguid uuid)
gesso_add_shaders(${runner} ${native}_copy.glsl ${native}_halves.glsl)
