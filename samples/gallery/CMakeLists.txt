# gesso-gallery gathers build/web/gallery, which any static web server can host: the page, the demo
# with its data, and each sample's picture and sources.
set(site "${PROJECT_BINARY_DIR}/gallery")
set(samples "${PROJECT_SOURCE_DIR}/samples")
set(copies "")

function(gesso_copy_to_gallery original copy)
  add_custom_command(OUTPUT "${site}/${copy}" DEPENDS "${original}" VERBATIM
                     COMMAND "${CMAKE_COMMAND}" -E copy "${original}" "${site}/${copy}")
  set(copies ${copies} "${site}/${copy}" PARENT_SCOPE)
endfunction()

foreach(file IN ITEMS index.html gallery.css gallery.js)
  gesso_copy_to_gallery("${CMAKE_CURRENT_SOURCE_DIR}/${file}" ${file})
endforeach()

# sources.json lists the files of each sample.
set(entries "")
foreach(sample IN LISTS sample_names)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${samples}/${sample}" "${samples}/${sample}/*")
  list(FILTER files INCLUDE REGEX "\\.(c|h|glsl|json)$")
  foreach(file IN LISTS files)
    gesso_copy_to_gallery("${samples}/${sample}/${file}" sources/${sample}/${file}.txt)
  endforeach()
  set(picture "${PROJECT_SOURCE_DIR}/docs/images/${sample}.png")
  if(EXISTS "${picture}")
    gesso_copy_to_gallery("${picture}" pictures/${sample}.png)
  endif()
  list(JOIN files "\", \"" files)
  list(APPEND entries "  \"${sample}\": [\"${files}\"]")
endforeach()
list(JOIN entries ",\n" entries)
file(CONFIGURE OUTPUT "${site}/sources.json" CONTENT "{\n@entries@\n}\n" @ONLY)

gesso_programs_folder(programs)
set(demo gesso-demo-webgpu.html gesso-demo-webgpu.js gesso-demo-webgpu.wasm
         gesso-demo-webgpu-asyncify.js gesso-demo-webgpu-asyncify.wasm)
add_custom_target(gesso-gallery DEPENDS ${copies} WORKING_DIRECTORY "${programs}" VERBATIM
                  COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${demo} "${site}"
                  COMMAND "${CMAKE_COMMAND}" -E copy_directory data "${site}/data")
add_dependencies(gesso-gallery gesso-demo-webgpu gesso-demo-webgpu-asyncify)
