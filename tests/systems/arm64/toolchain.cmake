# Cross-compiles for Linux on arm64. Only headers that suit every processor are found.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)

set(search_root "$ENV{GESSO_ARM64_ROOT}")
include("${CMAKE_CURRENT_LIST_DIR}/../search_only.cmake")
