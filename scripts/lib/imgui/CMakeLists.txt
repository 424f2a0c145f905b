# Dear ImGui from the folder SOURCES, as the CMake package that vcpkg and conda-forge also offer.
cmake_minimum_required(VERSION 3.25)
project(imgui LANGUAGES CXX)

# It draws one small panel, and optimising it would take a minute. Its assertions check the renderer.
set(CMAKE_CXX_FLAGS_RELEASE "")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

function(add_imgui name)
  add_library(${name} STATIC ${SOURCES}/imgui.cpp ${SOURCES}/imgui_draw.cpp
              ${SOURCES}/imgui_tables.cpp ${SOURCES}/imgui_widgets.cpp ${ARGN})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${SOURCES}>
                             $<INSTALL_INTERFACE:include/imgui>)
  install(TARGETS ${name} EXPORT imgui)
endfunction()

find_package(glfw3 REQUIRED)
add_imgui(imgui ${SOURCES}/backends/imgui_impl_glfw.cpp)
target_compile_definitions(imgui PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(imgui PRIVATE $<BUILD_INTERFACE:glfw>)

# For the tests alone: the same with 32-bit indices.
if(NOT CMAKE_CROSSCOMPILING)
  add_imgui(imgui_wide)
  target_compile_definitions(imgui_wide PUBLIC ImDrawIdx=unsigned)
endif()

install(FILES ${SOURCES}/imgui.h ${SOURCES}/imconfig.h ${SOURCES}/backends/imgui_impl_glfw.h
        DESTINATION include/imgui)
install(EXPORT imgui NAMESPACE imgui:: FILE imgui-config.cmake DESTINATION lib/cmake/imgui)
