# The Windows program through which a gesso-shaderc on another system reaches Microsoft's compiler.
# scripts/lib/d3dcompiler.sh builds it too, for use outside CMake.
add_executable(gesso-dxbc-server main.c ../win32/dxbc.c)
gesso_strict(gesso-dxbc-server)
target_link_libraries(gesso-dxbc-server PRIVATE gesso::headers gesso_os)
if(MINGW)
  # It runs with no DLL beside it but the compiler.
  target_link_options(gesso-dxbc-server PRIVATE -static)
endif()
