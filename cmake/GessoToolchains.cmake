# What differs between compilers and between linkers. The other files use these variables.

# For all of Gesso's own code. clang-cl counts as MSVC, since it takes -Wall to mean every warning.
set(gesso_warnings -Wextra -Wconversion -Wshadow -Wvla
                   "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes$<SEMICOLON>-Wmissing-prototypes>")
if(CMAKE_C_COMPILER_ID MATCHES Clang)
  list(APPEND gesso_warnings -Wno-enum-float-conversion) # C names its whole numbers with enums
endif()
if(NOT MSVC)
  set(gesso_compile_options -Wall ${gesso_warnings} $<$<BOOL:${GESSO_WERROR}>:-Werror>)
else()
  # Microsoft's C library deprecates much of standard C, and lacks max_align_t.
  set(gesso_compile_options /utf-8 /D_CRT_SECURE_NO_WARNINGS $<$<BOOL:${GESSO_WERROR}>:/WX>
      "$<$<COMPILE_LANGUAGE:C>:/FI${PROJECT_SOURCE_DIR}/src/os/win32/max_align.h>")
  if(CMAKE_C_COMPILER_ID STREQUAL Clang)
    # What -Wpedantic finds, Microsoft's own compiler would refuse. Every enum is signed here.
    list(APPEND gesso_compile_options /W4 ${gesso_warnings} -Wpedantic -Wno-sign-conversion
                                      -Wno-sign-compare)
  elseif(MSVC_VERSION LESS 1935)
    message(FATAL_ERROR "Gesso needs the C11 atomics of Visual Studio 2022 17.5 or later.")
  else()
    list(APPEND gesso_compile_options /W3 $<$<COMPILE_LANGUAGE:C>:/experimental:c11atomics>)
  endif()
endif()
if(APPLE)
  # There, asking for POSIX hides all else, such as the number of processors.
  list(APPEND gesso_compile_options -D_DARWIN_C_SOURCE)
endif()

# gesso_math        the C maths library
# gesso_cxx_runtime what a C program links to call C++
# gesso_drop_unused the linker's option to leave out what nothing calls
# gesso_keep_symbol the start of its option to take a symbol that nothing calls from an archive
# gesso_can_rename  whether nm and objcopy can rename the symbols of a static library
if(MSVC)
  # Each object file names its own run-time libraries, and a release build drops what is unused.
  set(gesso_math "")
  set(gesso_cxx_runtime "")
  set(gesso_drop_unused "")
  set(gesso_keep_symbol LINKER:/INCLUDE:)
  set(gesso_can_rename OFF)
elseif(APPLE)
  set(gesso_math m)
  set(gesso_cxx_runtime c++)
  set(gesso_drop_unused LINKER:-dead_strip)
  set(gesso_keep_symbol LINKER:-u,_)
  set(gesso_can_rename OFF)
elseif(EMSCRIPTEN)
  set(gesso_math "")
  set(gesso_cxx_runtime "")
  set(gesso_drop_unused "")
  set(gesso_keep_symbol LINKER:--undefined=)
  set(gesso_can_rename OFF)
else()
  set(gesso_math m)
  set(gesso_cxx_runtime stdc++)
  set(gesso_drop_unused LINKER:--gc-sections)
  set(gesso_keep_symbol LINKER:--undefined=)
  set(gesso_can_rename ON)
endif()

# Sets `result` to the functions that the public headers `ARGN` declare or include.
function(gesso_list_functions result)
  gesso_read_declarations(names "${PROJECT_SOURCE_DIR}/include" ${ARGN})
  list(TRANSFORM names REPLACE "^[^(]*[ *](gesso_[a-z0-9_]+)\\(.*" "\\1")
  set(${result} ${names} PARENT_SCOPE)
endfunction()

# Has the shared library gesso_NAME export only its gesso_ functions, and the names `ARGN`.
function(gesso_limit_exports name)
  set(target gesso_${name})
  set(file "${CMAKE_CURRENT_BINARY_DIR}/${name}")
  if(WIN32)
    # Only a backend is a DLL. This file takes no patterns, so it lists what the headers declare.
    file(GLOB headers "${PROJECT_SOURCE_DIR}/include/gesso/*.h")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
    gesso_list_functions(names gesso/native_${name}.h gesso/gesso.h)
    list(JOIN names "\n" names)
    file(CONFIGURE OUTPUT "${file}.def" CONTENT "EXPORTS\n@names@\n" @ONLY)
    target_sources(${target} PRIVATE "${file}.def")
    target_link_options(${target} PRIVATE $<$<BOOL:${MINGW}>:-static-libgcc>)
  elseif(APPLE)
    target_link_options(${target} PRIVATE LINKER:-exported_symbol,_gesso_*)
  else()
    list(PREPEND ARGN gesso_*)
    file(CONFIGURE OUTPUT "${file}.map" CONTENT "{ global: @ARGN@; local: *; };\n" @ONLY)
    set_property(TARGET ${target} PROPERTY LINK_DEPENDS "${file}.map")
    # With the last two, calls within the library go straight to their function.
    target_link_options(${target} PRIVATE "LINKER:--version-script=${file}.map"
                        LINKER:-Bsymbolic-functions)
    target_compile_options(${target} PRIVATE -fno-semantic-interposition)
  endif()
endfunction()
