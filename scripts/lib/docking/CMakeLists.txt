# For the tests alone: Dear ImGui's docking branch, from the copy in Furnace's source, SOURCES.
cmake_minimum_required(VERSION 3.25)
project(imgui_docking LANGUAGES CXX)

set(CMAKE_CXX_FLAGS_RELEASE "")
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(imgui ${SOURCES}/extern/imgui_patched)

# That copy calls Furnace's own functions for files.
find_package(glfw3 REQUIRED)
add_library(imgui STATIC ${imgui}/imgui.cpp ${imgui}/imgui_draw.cpp ${imgui}/imgui_tables.cpp
            ${imgui}/imgui_widgets.cpp ${imgui}/backends/imgui_impl_glfw.cpp
            ${SOURCES}/src/fileutils.cpp $<$<BOOL:${WIN32}>:${SOURCES}/src/utfutils.cpp>)
set_target_properties(imgui PROPERTIES OUTPUT_NAME imgui_docking)
target_include_directories(imgui PUBLIC $<BUILD_INTERFACE:${imgui}>
                           $<INSTALL_INTERFACE:include/imgui_docking>)
target_compile_definitions(imgui PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(imgui PRIVATE $<BUILD_INTERFACE:glfw> $<$<BOOL:${WIN32}>:shlwapi>)

install(TARGETS imgui EXPORT imgui)
install(FILES ${imgui}/imgui.h ${imgui}/imconfig.h ${imgui}/imconfig_fur.h
        ${imgui}/backends/imgui_impl_glfw.h DESTINATION include/imgui_docking)
install(EXPORT imgui NAMESPACE imgui_docking:: FILE imgui_docking-config.cmake
        DESTINATION lib/cmake/imgui_docking)
