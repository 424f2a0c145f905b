/* A colour texture, beside the bytes that each of its levels ought to hold. */
#ifndef SUPPORT_MODEL_H
#define SUPPORT_MODEL_H

#include "support/texels.h"

enum { MODEL_LEVELS = 16 };

typedef struct model {
    gesso_texture texture;
    gesso_texture_info info;
    uint8_t *levels[MODEL_LEVELS];
} model;

/* A small texture of one kind, with odd sizes where it may have them, and every level. */
gesso_texture_desc small_texture(gesso_texture_kind kind);

/* Sets the note to the kind's name. */
void note_kind(gesso_texture_kind kind);

/* It is made as `desc` says. The model holds its data, if it has any, and otherwise zeros. */
model make_model(gesso_texture_desc desc);

/* It is made with data for every level, and so with manual mips. */
model filled_model(gesso_texture_desc desc, uint32_t seed);

/* It is made with data for the top level alone. */
model top_filled_model(gesso_texture_desc desc, uint32_t seed);

gesso_region whole_level(const model *subject, uint32_t level);

/* Tightly packed bytes of the model. These three leave the texture alone. */
gesso_bytes model_get(const model *subject, gesso_region region);
void model_set(model *subject, gesso_region region, const void *bytes);
void model_paint(model *subject, gesso_region region, rgba color);

/* These change the texture and the model alike. `copy` need not name the textures. */
void model_write(model *subject, gesso_region region, uint32_t seed);
void model_copy(model *target, const model *source, gesso_copy_desc copy);

/* Clears one image of an RGBA8 texture to `ground`, and draws `mark` over its top left quarter. */
void model_draw(model *subject, uint32_t level, uint32_t layer, rgba ground, rgba mark);

/* Every level reads back byte for byte. */
#define EXPECT_HOLDS(subject) expect_holds(HERE, subject)

/* A shader sees every texel of every level. */
#define EXPECT_SAMPLES(subject) expect_view(HERE, (subject)->texture, subject, 0, 0)

/* A shader sees, in `view`, the model from this level and layer on, in the view's format. */
#define EXPECT_VIEW(view, subject, level, layer) expect_view(HERE, view, subject, level, layer)

/* The top level is the model's, and each other is the mean of the one above. It joins the model. */
#define EXPECT_FRESH_MIPS(subject) expect_fresh_mips(HERE, subject)

bool expect_holds(source_line line, const model *subject);
bool expect_view(source_line line, gesso_texture view, const model *subject, uint32_t first_level,
                 uint32_t first_layer);
bool expect_fresh_mips(source_line line, model *subject);

#endif
