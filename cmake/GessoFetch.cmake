# Fetching the small libraries that many systems lack, from their makers, when GESSO_FETCH is on.
# Each is compiled while CMake configures, and is then used as an installed static library is.

set(GESSO_FETCH_MIRROR "" CACHE STRING
    "A folder or address with the archives that GESSO_FETCH needs, each as NAME.tar.gz")

# The archive on GitHub, its SHA-256, the folder of the header, and the sources to compile.
set(gesso_fetch_cglm recp/cglm/archive/refs/tags/v0.9.6
    be5e7d384561eb0fca59724a92b7fb44bf03e588a7eae5123a7d796002928184 include)
set(gesso_fetch_cgltf jkuhlmann/cgltf/archive/refs/tags/v1.14
    2f3c97a6b989943f50e7d7f228688f6558fe37b1411c13a350e3560d061707d8 .)
set(gesso_fetch_deflate ebiggers/libdeflate/archive/refs/tags/v1.23
    1ab18349b9fb0ce8a0ca4116bded725be7dcbfa709e19f6f983d99df1fb8b25f .
    lib/adler32.c lib/crc32.c lib/deflate_decompress.c lib/utils.c lib/zlib_decompress.c
    lib/arm/cpu_features.c lib/x86/cpu_features.c)
set(gesso_fetch_spng randy408/libspng/archive/refs/tags/v0.7.4
    47ec02be6c0a6323044600a9221b049f63e1953faf816903e7383d4dc4234487 spng spng/spng.c)
set(gesso_fetch_stb nothings/stb/archive/5c205738c191bcb0abc65c4febfa9bd25ff35234
    cfeab9f800961882d6d22ddf36e965523b33002f4f937de08321304c9ba72af3 .)
set(gesso_fetch_volk zeux/volk/archive/refs/tags/vulkan-sdk-1.4.304.0
    2a563c9dd926c804d91d7b84c59516678ccb32d039038049fc20eb22547c88fb .)
set(gesso_fetch_yyjson ibireme/yyjson/archive/refs/tags/0.10.0
    0d901cb2c45c5586e3f3a4245e58c2252d6b24bf4b402723f6179523d389b165 src src/yyjson.c)

# Compiles the sources `ARGN` into the static library `archive`, unless it is there.
function(gesso_compile_fetched name archive)
  if(EXISTS "${archive}")
    return()
  endif()
  set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
  set(CMAKE_TRY_COMPILE_CONFIGURATION Release)
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
  set(options -DSPNG_STATIC)
  if(MSVC)
    list(APPEND options /Zl) # it names no run-time library, and so serves every configuration
  else()
    list(APPEND options -ffunction-sections)
  endif()
  # try_compile names an object after its source's last name, which two of libdeflate's share.
  set(sources "")
  foreach(path IN LISTS ARGN)
    list(LENGTH sources number)
    list(APPEND sources SOURCE_FROM_CONTENT ${name}_${number}.c "#include \"${path}\"\n")
  endforeach()
  try_compile(compiled ${sources} NO_CACHE COMPILE_DEFINITIONS ${options}
              CMAKE_FLAGS "-DINCLUDE_DIRECTORIES=${GESSO_Z_INCLUDE_DIR}"
              COPY_FILE "${archive}" OUTPUT_VARIABLE log)
  if(NOT compiled)
    message(FATAL_ERROR "Gesso could not compile the ${name} that it fetched:\n${log}")
  endif()
endfunction()

# Sets the variable `folder` to where the library's header is, and the variable `ARGN`, if there is
# one, to its static library. It does nothing if the library may not or cannot be fetched.
function(gesso_fetch name folder)
  if(NOT GESSO_FETCH OR NOT DEFINED gesso_fetch_${name})
    return()
  endif()
  set(sources ${gesso_fetch_${name}})
  list(POP_FRONT sources archive hash headers)
  set(address https://github.com/${archive}.tar.gz)
  if(GESSO_FETCH_MIRROR)
    set(address "${GESSO_FETCH_MIRROR}/${name}.tar.gz")
  endif()
  include(FetchContent)
  # The subfolder does not exist, which keeps the library's own build out of this one.
  FetchContent_Declare(gesso_${name} URL "${address}" URL_HASH SHA256=${hash} SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(gesso_${name})
  FetchContent_GetProperties(gesso_${name} SOURCE_DIR unpacked)
  set(${folder} "${unpacked}/${headers}" PARENT_SCOPE)

  if(sources)
    # The hash in the path has a new version compiled anew.
    string(SUBSTRING ${hash} 0 8 version)
    set(built "${PROJECT_BINARY_DIR}/fetched/${version}")
    set(library "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}gesso-${name}${CMAKE_STATIC_LIBRARY_SUFFIX}")
    file(MAKE_DIRECTORY "${built}")
    list(TRANSFORM sources PREPEND "${unpacked}/")
    gesso_compile_fetched(${name} "${library}" ${sources})
    set(${ARGN} "${library}" PARENT_SCOPE)
  endif()
endfunction()
