# What gesso::window and the demo are built on. An installed copy comes first; a cross build looks
# where its toolchain file says, which for cmake/mingw.cmake includes .deps/mingw.
include_guard(GLOBAL)

function(gesso_missing what package)
  if(CMAKE_CROSSCOMPILING)
    set(remedy "Run scripts/setup d3d11, which puts a copy for mingw in .deps/mingw")
  else()
    set(remedy "Install it (on Debian: apt install ${package}) or add it to CMAKE_PREFIX_PATH")
  endif()
  message(FATAL_ERROR "${what} was not found. ${remedy}. The core builds without it: "
                      "-DGESSO_WINDOW=OFF -DGESSO_ASSET=OFF -DGESSO_SCENE=OFF -DGESSO_SAMPLES=OFF.")
endfunction()

# Makes the target glfw, unless the enclosing project has one.
function(gesso_find_glfw)
  if(NOT TARGET glfw)
    find_package(glfw3 3.3 QUIET GLOBAL)
  endif()
  if(NOT TARGET glfw)
    gesso_missing("GLFW 3.3 or later" libglfw3-dev)
  endif()
endfunction()

# Makes the target gesso_NAME, for a library that is used through its headers alone.
function(gesso_find_headers name header package)
  if(TARGET gesso_${name})
    return()
  endif()
  string(TOUPPER GESSO_${name}_INCLUDE_DIR folder)
  find_path(${folder} ${header} PATH_SUFFIXES ${name})
  if(NOT ${folder})
    gesso_missing(${header} ${package})
  endif()
  add_library(gesso_${name} INTERFACE IMPORTED GLOBAL)
  target_include_directories(gesso_${name} INTERFACE ${${folder}})
endfunction()

# Makes the target gesso_NAME, for a library that has a header and no CMake package.
function(gesso_find_library name header package)
  if(TARGET gesso_${name})
    return()
  endif()
  string(TOUPPER GESSO_${name}_LIBRARY library)
  find_library(${library} ${name})
  if(NOT ${library})
    gesso_missing(lib${name} ${package})
  endif()
  gesso_find_headers(${name} ${header} ${package})
  target_link_libraries(gesso_${name} INTERFACE ${${library}})
endfunction()
