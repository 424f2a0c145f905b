target_link_libraries(${runner} PRIVATE dxguid uuid)
