# It links no Gesso and no graphics API, so it starts on any machine.
if(WIN32)
  set(sources win32/programs.c)
elseif(APPLE)
  set(sources posix/programs.c posix/own_path_macos.c)
else()
  set(sources posix/programs.c posix/own_path_linux.c)
endif()

add_executable(gesso-launcher main.c ${sources})
gesso_strict(gesso-launcher)
if(NOT WIN32)
  target_compile_definitions(gesso-launcher PRIVATE _XOPEN_SOURCE=700)
endif()
