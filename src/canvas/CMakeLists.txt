add_library(gesso_canvas_shaders OBJECT)
gesso_strict(gesso_canvas_shaders)
gesso_add_shaders(gesso_canvas_shaders gso_canvas.glsl)
target_link_libraries(gesso_canvas_shaders PRIVATE gesso::headers)

gesso_add_layer(canvas ABOUT "sprites, text and lines"
                SOURCES atlas.c built_in.c canvas.c draw.c font.c shapes.c sprites.c text.c world.c)
if(GESSO_TRUETYPE)
  target_sources(gesso_canvas PRIVATE kerning.c truetype.c)
  target_link_libraries(gesso_canvas PRIVATE gesso_freetype)
else()
  target_sources(gesso_canvas PRIVATE truetype_missing.c)
endif()
target_link_libraries(gesso_canvas PRIVATE gesso_os ${gesso_math}
                                           $<BUILD_INTERFACE:gesso_canvas_shaders>)
