# Reading the public headers.

# Sets `result` to each function declaration, on one line, in the headers `ARGN` under `folder` and
# in those that they include.
function(gesso_read_declarations result folder)
  set(headers ${ARGN})
  set(seen "")
  set(declarations "")
  while(headers)
    list(POP_FRONT headers header)
    if(header IN_LIST seen)
      continue()
    endif()
    list(APPEND seen ${header})
    file(READ "${folder}/${header}" text)
    string(REGEX MATCHALL "<gesso/[a-z0-9_]+\\.h>" included "${text}")
    list(TRANSFORM included REPLACE "[<>]" "")
    list(APPEND headers ${included})
    string(REGEX MATCHALL "\nGESSO_API [^;]*" found "${text}")
    list(APPEND declarations ${found})
  endwhile()
  list(TRANSFORM declarations REPLACE "[ \r\n]+" " ")
  set(${result} "${declarations}" PARENT_SCOPE)
endfunction()
