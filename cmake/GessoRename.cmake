# A script that gesso_add_bridge runs. It makes COPIES of the static libraries ORIGINALS, in which
# every symbol that they define starts with gso_.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND "${NM}" --defined-only ${ORIGINALS}
                OUTPUT_VARIABLE table ERROR_QUIET COMMAND_ERROR_IS_FATAL ANY)

# A linker merges the inline functions of C++ by the name of their group, which nm marks with n, and
# for Windows by the name of their section, which follows a dollar sign.
string(REGEX MATCHALL " [A-Znu] [^\n$]+\n" symbols "${table}")
string(REGEX MATCHALL " [a-z] \\.[^\n$]+\\$(\\.refptr\\.|_Z)[^\n]+\n" sections "${table}")
list(FILTER symbols EXCLUDE REGEX "^ . gso_")
foreach(names IN ITEMS symbols sections)
  list(TRANSFORM ${names} REPLACE "^ . (.+)\n" "\\1")
  list(REMOVE_DUPLICATES ${names})
endforeach()
list(TRANSFORM symbols REPLACE ".+" "--redefine-sym \\0=gso_${NAME}_\\0\n")
list(TRANSFORM sections REPLACE "(.+\\$)(.+)"
     "--redefine-sym \\0=\\1gso_${NAME}_\\2 --rename-section \\0=\\1gso_${NAME}_\\2\n")
list(GET COPIES 0 options)
string(APPEND options .options)
file(WRITE "${options}" ${symbols} ${sections} "--enable-deterministic-archives\n")

# The library may call one of which Gesso has a renamed copy, as vcpkg's Basis Universal calls zstd.
file(GLOB neighbours "${FOLDER}/*/names.txt")
list(TRANSFORM neighbours PREPEND --redefine-syms=)

foreach(original copy IN ZIP_LISTS ORIGINALS COPIES)
  execute_process(COMMAND "${OBJCOPY}" "@${options}" "${original}" "${copy}"
                  COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND "${OBJCOPY}" --enable-deterministic-archives ${neighbours} "${copy}"
                  COMMAND_ERROR_IS_FATAL ANY)
endforeach()
