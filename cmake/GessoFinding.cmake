# The ways of finding a dependency. Each takes the name of its Debian package as its key.

# While gesso_choose is looking, this notes what is missing. At any other time it is an error.
function(gesso_missing name package)
  set(ways "")
  if(MINGW AND CMAKE_CROSSCOMPILING AND package MATCHES "^lib(basisu|draco|freetype|webp)-dev$")
    set(ways "for mingw: scripts/setup d3d11 codecs")
  elseif(MINGW AND CMAKE_CROSSCOMPILING)
    set(ways "for mingw: scripts/setup d3d11")
  elseif(EMSCRIPTEN)
    set(ways "a copy that is built for the web")
  elseif(package STREQUAL libbasisu-dev AND NOT WIN32 AND NOT APPLE)
    set(ways "on Debian: scripts/setup codecs")
  endif()
  if(DEFINED gesso_fetch_${name})
    list(APPEND ways GESSO_FETCH=ON)
  endif()
  gesso_describe_library(${package} text ${ways})
  gesso_note_missing("${text}")
endfunction()

# Sets GESSO_NAME_INCLUDE_DIR to the folder that holds `header`. `ARGN` are find_path's arguments.
function(gesso_find_folder name header package)
  string(TOUPPER GESSO_${name}_INCLUDE_DIR folder)
  find_path(${folder} ${header} ${ARGN})
  mark_as_advanced(${folder})
  if(NOT ${folder})
    gesso_fetch(${name} ${folder})
    # In the cache, so that every folder sees it, and so that it is not looked for again.
    set_property(CACHE ${folder} PROPERTY VALUE "${${folder}}")
  endif()
  if(NOT ${folder})
    gesso_missing(${name} ${package})
  endif()
endfunction()

# Makes gesso_NAME. An installed Gesso finds `ARGN`, the libraries' names, again when it is used.
function(gesso_add_dependency name package)
  add_library(gesso_${name} INTERFACE IMPORTED GLOBAL)
  set_target_properties(gesso_${name} PROPERTIES GESSO_PACKAGE ${package} GESSO_LIBRARIES "${ARGN}")
endfunction()

# Makes gesso_NAME, for a library that is used through its headers alone.
function(gesso_find_headers name header package)
  string(TOUPPER GESSO_${name}_INCLUDE_DIR folder)
  gesso_find_folder(${name} ${header} ${package} PATH_SUFFIXES ${name})
  if(${folder} AND NOT TARGET gesso_${name})
    gesso_add_dependency(${name} ${package})
    target_include_directories(gesso_${name} INTERFACE "${${folder}}")
  endif()
endfunction()

# Gives gesso_NAME a copy of a static library in which every symbol starts with gso_. It is
# installed with Gesso, and a program's own copy, of whatever version, never meets it.
function(gesso_use_private_copy name archive header folder)
  set(private "${PROJECT_BINARY_DIR}/private/${name}")
  execute_process(COMMAND "${CMAKE_NM}" --extern-only --defined-only "${archive}"
                  OUTPUT_VARIABLE symbols ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL " [A-Za-z_][A-Za-z0-9_]*\n" symbols "${symbols}")
  list(TRANSFORM symbols STRIP)
  list(REMOVE_DUPLICATES symbols)
  list(TRANSFORM symbols REPLACE ".+" "\\0 gso_\\0\n" OUTPUT_VARIABLE pairs)
  list(TRANSFORM pairs PREPEND "#define " OUTPUT_VARIABLE macros)
  # For Windows, a linker would also merge the pointers through which code reaches these symbols.
  list(TRANSFORM symbols REPLACE ".+" ".refptr.\\0 .refptr.gso_\\0\n" OUTPUT_VARIABLE pointers)
  string(CONCAT pairs ${pairs} ${pointers})
  list(JOIN macros "" macros)
  file(CONFIGURE OUTPUT "${private}/names.txt" CONTENT "@pairs@" @ONLY)
  file(CONFIGURE OUTPUT "${private}/${header}" @ONLY
       CONTENT "#pragma GCC system_header\n@macros@#include \"@folder@/@header@\"\n")

  set(copy "${private}/libgesso-${name}.a")
  execute_process(COMMAND "${CMAKE_OBJCOPY}" "--redefine-syms=${private}/names.txt"
                          --enable-deterministic-archives "${archive}" "${copy}.new"
                  COMMAND_ERROR_IS_FATAL ANY)
  file(COPY_FILE "${copy}.new" "${copy}" ONLY_IF_DIFFERENT)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${archive}")
  # A folder that is not SYSTEM is searched first, so the header above hides the original.
  set_target_properties(gesso_${name} PROPERTIES SYSTEM OFF
    INTERFACE_INCLUDE_DIRECTORIES "${private}" GESSO_LIBRARIES gesso-${name} GESSO_ARCHIVE "${copy}")
  add_library(gesso_${name}_headers INTERFACE IMPORTED GLOBAL)
  target_include_directories(gesso_${name}_headers INTERFACE "${folder}")
  target_link_libraries(gesso_${name} INTERFACE "${copy}" gesso_${name}_headers)
endfunction()

# Sets `result` to whether the file is a static library whose symbols can be renamed.
function(gesso_is_renamable library result)
  set(${result} OFF PARENT_SCOPE)
  if(gesso_can_rename AND library MATCHES "\\.a$" AND NOT library MATCHES "\\.dll\\.a$")
    set(${result} ON PARENT_SCOPE)
  endif()
endfunction()

# Sets `result` to the names by which a linker knows the library files `ARGN`.
function(gesso_name_files result)
  list(TRANSFORM ARGN REPLACE "^.*/(lib)?([^/.]+)\\.[^/]*$" "\\2")
  set(${result} ${ARGN} PARENT_SCOPE)
endfunction()

# Makes gesso_NAME, which has the headers in `folder` and links the files `ARGN` as they are.
function(gesso_use_files name package folder)
  gesso_name_files(names ${ARGN})
  gesso_add_dependency(${name} ${package} ${names})
  target_include_directories(gesso_${name} INTERFACE "${folder}")
  gesso_link_files(gesso_${name} ${ARGN})
  if(names MATCHES "^gesso-") # it was fetched, so it is installed with Gesso
    set_property(TARGET gesso_${name} PROPERTY GESSO_ARCHIVE ${ARGN})
  endif()
endfunction()

# Makes gesso_NAME, for a library with one header. KEEP_NAMES is for one that other libraries call,
# or that gesso_add_bridge will rename. NAMES are the library's other names, and FOLDERS are where
# in an include folder its header may lie.
function(gesso_find_library name header package)
  cmake_parse_arguments(PARSE_ARGV 3 arg KEEP_NAMES "" "NAMES;FOLDERS")
  if(TARGET gesso_${name})
    return()
  endif()
  string(TOUPPER GESSO_${name}_INCLUDE_DIR folder)
  string(TOUPPER GESSO_${name}_LIBRARY library)
  gesso_find_linkable(${library} ${name} ${arg_NAMES})
  find_path(${folder} ${header} PATH_SUFFIXES ${arg_FOLDERS})
  mark_as_advanced(${library} ${folder})
  if(NOT ${library} OR NOT ${folder})
    gesso_fetch(${name} ${folder} ${library})
  endif()
  if(NOT ${library} OR NOT ${folder})
    gesso_missing(${name} ${package})
    return()
  endif()

  gesso_is_renamable("${${library}}" renamable)
  if(renamable AND NOT arg_KEEP_NAMES)
    gesso_add_dependency(${name} ${package})
    gesso_use_private_copy(${name} "${${library}}" ${header} "${${folder}}")
  else()
    gesso_use_files(${name} ${package} "${${folder}}" "${${library}}")
  endif()
endfunction()

# Sets `result` to the file of the library `first` and those of the libraries `ARGN` that are there,
# or to nothing without the first. It suits a static library whose parts vary with its version.
function(gesso_find_parts result first)
  set(${result} "" PARENT_SCOPE)
  set(paths "")
  foreach(name IN ITEMS ${first} ${ARGN})
    unset(path)
    gesso_find_linkable(path ${name} NO_CACHE)
    if(path)
      list(APPEND paths "${path}")
    elseif(name STREQUAL first)
      return()
    endif()
  endforeach()
  set(${result} "${paths}" PARENT_SCOPE)
endfunction()
