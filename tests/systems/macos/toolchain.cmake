# Cross-compiles for macOS on arm64 with zig, which has the headers of its C library but no others.
set(CMAKE_SYSTEM_NAME Darwin)
set(CMAKE_SYSTEM_PROCESSOR arm64)
set(CMAKE_C_COMPILER "${CMAKE_CURRENT_LIST_DIR}/cc")
set(CMAKE_AR llvm-ar)
set(CMAKE_RANLIB llvm-ranlib)
set(CMAKE_INSTALL_NAME_TOOL llvm-install-name-tool)

set(search_root "$ENV{GESSO_MACOS_ROOT}")
include("${CMAKE_CURRENT_LIST_DIR}/../search_only.cmake")
