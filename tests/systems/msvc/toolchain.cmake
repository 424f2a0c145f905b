# Cross-compiles for MSVC's ABI with clang-cl, against the stand-in for the Windows SDK that
# msvc.sh makes in the folder GESSO_MSVC_SDK of the environment.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(CMAKE_C_COMPILER clang-cl)
set(CMAKE_CXX_COMPILER clang-cl)
set(CMAKE_AR llvm-lib)
set(CMAKE_MT true)

set(sdk "$ENV{GESSO_MSVC_SDK}")
set(CMAKE_C_FLAGS_INIT "--target=x86_64-pc-windows-msvc /X /GS- /D_UCRT /FIgaps.h")
foreach(folder IN ITEMS "${sdk}/include/msvcrt" "${sdk}/include/windows" "${CMAKE_CURRENT_LIST_DIR}")
  string(APPEND CMAKE_C_FLAGS_INIT " /imsvc \"${folder}\"")
endforeach()
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT}")
foreach(kind IN ITEMS EXE MODULE SHARED)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "/manifest:no \"/libpath:${sdk}/lib\"")
endforeach()

# As in vcpkg's toolchain file, the debug libraries come first.
set(CMAKE_FIND_ROOT_PATH "${sdk}")
list(APPEND CMAKE_PREFIX_PATH "${sdk}/ports/debug" "${sdk}/ports")
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
