# For a toolchain file: headers, libraries and packages are found under `search_root` alone.
set(CMAKE_FIND_ROOT_PATH "${search_root}")
list(APPEND CMAKE_PREFIX_PATH "${search_root}")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind IN ITEMS INCLUDE LIBRARY PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
