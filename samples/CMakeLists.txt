if(WIN32)
  set(system win32)
else()
  set(system posix)
endif()

add_library(gesso_demo OBJECT
  shell/catalogue.c
  shell/drawing.c
  shell/main.c
  shell/options.c
  shell/orbit.c
  shell/progress.c
  shell/progress_${system}.c
  shell/run_in_windows.c
  shell/run_to_file.c
  shell/shapes.c
  shell/stage.c
  shell/stb.c)

# Copies the files `ARGN` of a sample's folder to data/SAMPLE, beside the programs.
function(gesso_add_demo_data sample)
  gesso_programs_folder(programs)
  foreach(name IN LISTS ARGN)
    set(original "${CMAKE_CURRENT_SOURCE_DIR}/${sample}/${name}")
    set(copy "${programs}/data/${sample}/${name}")
    add_custom_command(OUTPUT "${copy}" DEPENDS "${original}" VERBATIM
                       COMMAND "${CMAKE_COMMAND}" -E copy "${original}" "${copy}")
    list(APPEND copies "${copy}")
  endforeach()
  add_custom_target(gesso_${sample}_data DEPENDS ${copies})
  add_dependencies(gesso_demo gesso_${sample}_data)
endfunction()

# A sample is a folder with NAME.c in it. Its other sources come too, and so does each of its GLSL
# files that has a stage; the rest are for including. One that needs more has a sample.cmake.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
  if(NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/${folder}.c)
    continue()
  endif()
  list(APPEND sample_names ${folder})
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.c)
  file(GLOB shaders CONFIGURE_DEPENDS ${folder}/*.glsl)
  target_sources(gesso_demo PRIVATE ${sources})
  foreach(shader IN LISTS shaders)
    file(STRINGS ${shader} stages REGEX "^#pragma gesso (vertex|fragment|compute)")
    if(stages)
      gesso_add_shaders(gesso_demo ${shader})
    endif()
  endforeach()
  include(${folder}/sample.cmake OPTIONAL)
endforeach()

gesso_strict(gesso_demo)
target_include_directories(gesso_demo PRIVATE .)
target_link_libraries(gesso_demo PRIVATE gesso::asset gesso::canvas gesso::scene gesso::window
                                         gesso_os gesso_stb gesso_cglm ${gesso_math})

gesso_add_executables(gesso-demo gesso_demo)

if(EMSCRIPTEN)
  add_subdirectory(gallery)
  return()
endif()

# These are programs of their own.
add_subdirectory(imgui)
add_subdirectory(launcher)
add_subdirectory(sdl)
if(TARGET gesso::shaderc)
  add_subdirectory(live)
endif()
