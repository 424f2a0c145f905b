target_sources(gesso_scene PRIVATE
  catalogue.c folder.c load.c names.c paths.c read.c save.c sets.c source.c world.c write.c)
target_link_libraries(gesso_scene PRIVATE gesso_yyjson ${gesso_math})
