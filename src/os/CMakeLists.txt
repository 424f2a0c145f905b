if(WIN32)
  set(system win32)
else()
  set(system posix)
endif()

add_library(gesso_os STATIC files.c ${system}/files.c ${system}/isolation.c ${system}/libraries.c
                            ${system}/os.c)
gesso_strict(gesso_os)
target_include_directories(gesso_os PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/${system}>)

if(WIN32)
  target_sources(gesso_os PRIVATE win32/arguments.c win32/wide.c)
  target_link_libraries(gesso_os PRIVATE shell32)
else()
  if(APPLE)
    target_sources(gesso_os PRIVATE posix/mach_o.c)
  else()
    target_sources(gesso_os PRIVATE posix/elf.c)
  endif()
  target_compile_definitions(gesso_os PRIVATE _XOPEN_SOURCE=700)
  target_link_libraries(gesso_os PRIVATE pthread ${CMAKE_DL_LIBS})
endif()
