# Cross-compiles for the browser: with the emcc in PATH if that is version 4 or later, and otherwise
# with the one that scripts/setup web has put in .deps.
get_filename_component(gesso_deps ${CMAKE_CURRENT_LIST_DIR}/../.deps ABSOLUTE)

function(gesso_refuse_old_emscripten accepted path)
  execute_process(COMMAND "${path}" EMSCRIPTEN_ROOT OUTPUT_VARIABLE folder
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(EXISTS "${folder}/emscripten-version.txt")
    file(STRINGS "${folder}/emscripten-version.txt" recent REGEX "^\"?([4-9]|[1-9][0-9])\\.")
  endif()
  if(NOT recent)
    set(${accepted} FALSE PARENT_SCOPE)
  endif()
endfunction()

if(NOT EMSCRIPTEN_ROOT_PATH)
  find_program(gesso_em_config em-config PATHS ${gesso_deps}/emscripten/bin
               VALIDATOR gesso_refuse_old_emscripten NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  if(NOT gesso_em_config)
    message(FATAL_ERROR "A build for the web needs Emscripten 4 or later: run scripts/setup web.")
  endif()
  execute_process(COMMAND "${gesso_em_config}" EMSCRIPTEN_ROOT OUTPUT_VARIABLE EMSCRIPTEN_ROOT_PATH
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endif()
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES EMSCRIPTEN_ROOT_PATH)

# What scripts/ builds for the web lies in .deps/web. Only there, and in the prefixes that the user
# names, are libraries looked for.
list(APPEND CMAKE_PREFIX_PATH ${gesso_deps}/web)
list(REMOVE_DUPLICATES CMAKE_PREFIX_PATH)
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${gesso_deps}/web/include)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${gesso_deps}/web/include)
list(APPEND CMAKE_PROGRAM_PATH ${gesso_deps}/dawn/bin) # tint
set(CMAKE_FIND_ROOT_PATH ${CMAKE_PREFIX_PATH})
# conda-forge's Emscripten would warn at every link that its Binaryen is a little older.
set(CMAKE_EXE_LINKER_FLAGS_INIT -Wno-version-check)
include("${EMSCRIPTEN_ROOT_PATH}/cmake/Modules/Platform/Emscripten.cmake")
set(GESSO_WEB_SYSROOT "${EMSCRIPTEN_SYSROOT}" CACHE INTERNAL "Its headers, for scripts/lint")
