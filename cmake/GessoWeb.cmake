# What a build for the web adds to every program that links Gesso.

# Has programs that link `target` take functions from a library in JavaScript.
function(gesso_add_script target file)
  cmake_path(ABSOLUTE_PATH file)
  cmake_path(GET file FILENAME name)
  set(installed "${CMAKE_INSTALL_LIBDIR}/cmake/gesso/scripts")
  set(path "$<BUILD_INTERFACE:${file}>$<INSTALL_INTERFACE:$<INSTALL_PREFIX>/${installed}/${name}>")
  target_link_options(${target} INTERFACE "--js-library=${path}")
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_DEPENDS "$<BUILD_INTERFACE:${file}>")
  if(GESSO_INSTALL)
    install(FILES "${file}" DESTINATION "${installed}")
  endif()
endfunction()

# These make the module that src/page runs, with the stack of a program on Linux.
function(gesso_set_web_options target)
  set(asyncify -sASYNCIFY -sASYNCIFY_STACK_SIZE=256KB)
  list(JOIN asyncify $<SEMICOLON> asyncify)
  target_link_options(${target} INTERFACE
    "$<IF:$<BOOL:$<TARGET_PROPERTY:GESSO_ASYNCIFY>>,${asyncify},-sJSPI>" -Wno-experimental
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web -sEXIT_RUNTIME -sFORCE_FILESYSTEM
    -sEXPORTED_RUNTIME_METHODS=FS -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=8MB)
endfunction()
