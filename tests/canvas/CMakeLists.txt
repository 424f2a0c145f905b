# These join the conformance runners, and so run on every backend.
gesso_add_cases(canvas SOURCES lifetime.c shapes.c sprites.c support.c text.c world.c)
if(GESSO_TRUETYPE)
  target_sources(gesso_cases_canvas PRIVATE font_file.c fonts.c)
else()
  target_sources(gesso_cases_canvas PRIVATE fonts_missing.c)
endif()
target_link_libraries(gesso_cases_canvas PRIVATE gesso::canvas)
