target_link_libraries(${runner} PRIVATE dxguid uuid)
gesso_add_shaders(${runner} ${CMAKE_CURRENT_LIST_DIR}/d3d11_halves.glsl)
