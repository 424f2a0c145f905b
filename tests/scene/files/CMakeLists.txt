if(WIN32)
  set(system win32)
else()
  set(system posix)
endif()

gesso_add_cases(scene_files SOURCES model.c moves.c prototypes.c refusals.c saves.c support.c
                                    ${system}/replacing.c)
target_link_libraries(gesso_cases_scene_files PRIVATE gesso::scene)

# The cases write here, in files whose names are their own.
set(folder "${CMAKE_CURRENT_BINARY_DIR}/größe")
file(MAKE_DIRECTORY "${folder}/saves/deep" "${folder}/old/kinds" "${folder}/new/kinds")
target_compile_definitions(gesso_cases_scene_files PRIVATE _XOPEN_SOURCE=700
  FOLDER="${folder}" FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures"
  FILES_IN_MEMORY=$<BOOL:${EMSCRIPTEN}>)
