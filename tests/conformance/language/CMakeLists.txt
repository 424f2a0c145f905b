gesso_add_cases(language
  SOURCES checks.c constants.c definitions.c draw_data.c draw_indices.c fragments.c group_counts.c
          memory.c named_backends.c optional.c outputs.c per_draw.c quads.c reflection.c
          replacement.c samplers.c self_checks.c stages.c vertex_builtins.c y_down.c
  SHADERS shaders/language_block_values.glsl shaders/language_buffers.glsl
          shaders/language_clipped.glsl shaders/language_constant_index.comp
          shaders/language_early_store.glsl
          shaders/language_constant_sums.comp
          shaders/language_constants.glsl shaders/language_cube_images.comp
          shaders/language_definitions.glsl shaders/language_derivatives.glsl
          shaders/language_discard.glsl shaders/language_draw_data.glsl
          shaders/language_draw_id.glsl shaders/language_draw_indices.glsl
          shaders/language_floats.glsl shaders/language_fragment.glsl shaders/language_gathers.glsl
          shaders/language_group_count.glsl shaders/language_groups.glsl
          shaders/language_half_slopes.glsl
          shaders/language_halves.comp shaders/language_image_array.comp
          shaders/language_image_stores.glsl shaders/language_integer_gathers.glsl
          shaders/language_integers.glsl shaders/language_interpolation.glsl
          shaders/language_layouts.comp
          shaders/language_level_query.glsl shaders/language_material.glsl
          shaders/language_material_edited.glsl shaders/language_memory.glsl
          shaders/language_outputs.glsl shaders/language_per_draw.glsl
          shaders/language_reflected.glsl shaders/language_replaced.glsl
          shaders/language_samplers.glsl shaders/language_second_source.glsl
          shaders/language_shadow_levels.glsl shaders/language_sized_points.glsl
          shaders/language_sprites.glsl shaders/language_statements.glsl
          shaders/language_stored_colors.glsl shaders/language_subgroups.comp
          shaders/language_textures.glsl shaders/language_y_down.glsl)
gesso_add_shaders(gesso_cases_language shaders/language_stages.vert shaders/language_stages.frag
  DEFINES SCALE=3 INCLUDE_DIRECTORIES shaders/library)
