gesso_add_backend(d3d11
  ../dxgi/adapters.c ../dxgi/com.c ../dxgi/formats.c ../dxgi/swap_chain.c
  bindings.c buffer.c caps.c compiler.c constants.c debug.c device.c download.c draw.c formats.c
  native.c pass.c pipeline.c program.c query.c quirks.c sampler.c state.c submit.c surface.c
  texture.c view.c)

# Only interface ids are linked. Direct3D itself is loaded at run time, so its absence is an error
# that a program can report.
target_link_libraries(gesso_d3d11 PRIVATE dxguid uuid user32)
