# GLFW, as msvc.sh lays it out.
add_library(glfw INTERFACE IMPORTED)
target_include_directories(glfw INTERFACE "${CMAKE_CURRENT_LIST_DIR}/include")
target_link_libraries(glfw INTERFACE "${CMAKE_CURRENT_LIST_DIR}/lib/glfw3.lib")
