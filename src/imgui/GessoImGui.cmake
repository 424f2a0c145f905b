# Compiles imgui_impl_gesso into `target`, which can then include "imgui_impl_gesso.h". It is not a
# library, because it must see the program's own Dear ImGui, with that one's version and imconfig.h.
function(gesso_add_imgui target)
  set(folder "${CMAKE_CURRENT_FUNCTION_LIST_DIR}")
  if(NOT CMAKE_C_COMPILER_LOADED OR NOT CMAKE_CXX_COMPILER_LOADED)
    message(FATAL_ERROR "gesso_add_imgui needs both languages: project(... LANGUAGES C CXX)")
  endif()
  target_sources(${target} PRIVATE "${folder}/imgui_impl_gesso.cpp")
  target_include_directories(${target} PUBLIC "$<BUILD_INTERFACE:${folder}>")
  gesso_add_shaders(${target} "${folder}/imgui_impl_gesso.glsl")
endfunction()
