gesso_add_cases(language
  SOURCES checks.c draw_data.c fragments.c per_draw.c replacement.c
  SHADERS shaders/language_draw_data.glsl shaders/language_floats.glsl
          shaders/language_fragment.glsl shaders/language_integers.glsl
          shaders/language_interpolation.glsl shaders/language_memory.glsl
          shaders/language_per_draw.glsl shaders/language_replaced.glsl
          shaders/language_statements.glsl shaders/language_textures.glsl)
