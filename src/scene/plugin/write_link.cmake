# cmake -DINCLUDE=<the public include folder> -DOUTPUT=<a folder> -P write_link.cmake
#
# Writes both sides of link.h for every function that gesso/scene.h declares or includes:
# exports.c for the program, and stubs.c for plug-ins.
cmake_minimum_required(VERSION 3.25)

include(${CMAKE_CURRENT_LIST_DIR}/../../../cmake/GessoDeclarations.cmake)
gesso_read_declarations(declarations "${INCLUDE}" gesso/scene.h)

# entry.c has these two by hand.
list(FILTER declarations EXCLUDE REGEX " gesso_(report|register)\\(")
set(names gesso_report)
set(stubs "")
foreach(declaration IN LISTS declarations)
  if(NOT declaration MATCHES "^ GESSO_API ([^(]*[ *])(gesso_[a-z0-9_]+)\\(([^().]+)\\)$")
    message(FATAL_ERROR "A plug-in cannot be given a stub for:${declaration}")
  endif()
  set(result "${CMAKE_MATCH_1}")
  set(name "${CMAKE_MATCH_2}")
  set(parameters "${CMAKE_MATCH_3}")
  string(REGEX REPLACE "[^,]*[ *]([a-z0-9_]+)(\\[[A-Z0-9_]*\\])?" "\\1" arguments "${parameters}")
  string(REGEX REPLACE "^void$" "" arguments "${arguments}")
  set(return "return ")
  if(result STREQUAL "void ")
    set(return "")
  endif()
  list(LENGTH names index)
  list(APPEND names ${name})
  string(APPEND stubs "\n${result}${name}(${parameters}) {\n"
         "    ${return}((${result}(*)(${parameters}))gso_imports[${index}].function)"
         "(${arguments});\n}\n")
endforeach()

list(TRANSFORM names REPLACE ".+" "    {\"\\0\", (gso_any_function *)\\0},\n" OUTPUT_VARIABLE exports)
list(TRANSFORM names REPLACE ".+" "    {\"\\0\", NULL},\n" OUTPUT_VARIABLE imports)
set(start "/* Written by write_link.cmake. */\n#include \"scene/plugin/link.h\"\n\n")
set(end "    {NULL, NULL},\n};\n")
file(WRITE "${OUTPUT}/exports.c"
     "${start}const gso_named_function gso_exports[] = {\n" ${exports} "${end}")
file(WRITE "${OUTPUT}/stubs.c"
     "${start}gso_named_function gso_imports[] = {\n" ${imports} "${end}" "${stubs}")
