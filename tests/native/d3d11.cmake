target_sources(${runner} PRIVATE
  ${native}_failures.c ${native}_layer.c ${native}_levels.c ${native}_rules.c
  ${native}_text.c ${native}_waiting.c ${native}_windows.c ${native}_color_modes.c
  ${CMAKE_CURRENT_LIST_DIR}/color_modes.c)
target_link_libraries(${runner} PRIVATE dxguid uuid)
gesso_add_shaders(${runner} ${native}_copy.glsl ${native}_halves.glsl)

# These stay HLSL text, as all do in a build that has no d3dcompiler_47.dll.
get_property(usual_options GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_d3d11)
set_property(GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_d3d11 --hlsl)
gesso_add_shaders(${runner} BACKEND d3d11 ${native}_text.glsl ${native}_breakdown.glsl)
set_property(GLOBAL PROPERTY GESSO_SHADERC_OPTIONS_d3d11 ${usual_options})
