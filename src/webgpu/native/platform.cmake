# Each function is a pointer that is filled at run time. This header gives those a prefix, so that
# they do not collide with a WebGPU that the program links itself.
set(lists functions.def native/functions.def)
set(renames "")
foreach(list IN LISTS lists)
  file(STRINGS ${list} names REGEX "^X\\(")
  list(TRANSFORM names REPLACE "X\\((.+)\\)" "#define wgpu\\1 gso_wgpu\\1\n")
  string(JOIN "" renames "${renames}" ${names})
endforeach()
file(CONFIGURE OUTPUT webgpu_names.h CONTENT "${renames}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${lists})

if(WIN32)
  set(window_system window_win32.c)
elseif(APPLE)
  set(window_system window_metal.c)
else()
  set(window_system window_unix.c)
endif()

target_sources(gesso_webgpu PRIVATE native/library.c native/wgpu_native.c native/${window_system})
target_include_directories(gesso_webgpu SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

# The programs of this build find the wgpu-native that scripts/setup has fetched.
set(fetched ${PROJECT_SOURCE_DIR}/.deps/wgpu-native/lib)
if(LINUX AND NOT CMAKE_CROSSCOMPILING)
  target_link_options(gesso_webgpu PUBLIC "$<BUILD_INTERFACE:LINKER:-rpath,${fetched}>")
endif()
