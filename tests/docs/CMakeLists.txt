foreach(script IN ITEMS fragments tutorial)
  add_test(NAME docs-${script} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${PROJECT_BINARY_DIR})
endforeach()
