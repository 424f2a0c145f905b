# It links no Gesso and no graphics API, so it starts on any machine.
if(WIN32)
  set(system win32)
else()
  set(system posix)
endif()

add_executable(gesso-launcher main.c ${system}/programs.c)
gesso_strict(gesso-launcher)
if(NOT WIN32)
  target_compile_definitions(gesso-launcher PRIVATE _XOPEN_SOURCE=700)
endif()
