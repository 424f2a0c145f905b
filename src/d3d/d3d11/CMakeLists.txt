gesso_add_backend(d3d11
  ../dxgi/adapters.c ../dxgi/com.c ../dxgi/formats.c ../dxgi/swap_chain.c
  bindings.c buffer.c caps.c compiler.c constants.c cover.c debug.c device.c download.c draw.c
  formats.c indirect_bases.c native.c pass.c pipeline.c program.c query.c sampler.c stand_ins.c
  state.c submit.c surface.c texture.c view.c)
gesso_add_shaders(gesso_d3d11 BACKEND d3d11 gso_d3d11_cover.glsl)

# Only interface ids are linked. Direct3D itself is loaded at run time, so its absence is an error
# that a program can report.
target_link_libraries(gesso_d3d11 PRIVATE dxguid uuid user32)
