/* Images of any colour format in host memory, which lasts until the case ends. */
#ifndef SUPPORT_TEXELS_H
#define SUPPORT_TEXELS_H

#include "support/probe.h"

/* Each channel may be off by this many of its format's steps, and by a fixed amount more. */
typedef struct margin {
    double steps;
    double fixed;
} margin;

bool is_compressed(gesso_format format);
bool is_integer(gesso_format format);

/* Sets the note to the format's name, and says whether the device has it. */
bool visit_format(gesso_format format);

/* One with blocks of 4 by 4 texels in 8 bytes. NONE, once their refusal is checked, if it has none.
 */
gesso_format some_block_format(void);

gesso_bytes noise_bytes(size_t size, uint32_t seed);

/* A tightly packed image whose values decode_image knows, also if it is compressed. */
gesso_bytes make_image(gesso_format format, extent size, uint32_t seed);
texel *decode_image(gesso_format format, const void *bytes, extent size);

/* How far a sample of one texel may lie from its decoded value. */
margin sampling_margin(gesso_format format);

/* For a stored result of arithmetic on make_image's values, which is off by up to `steps`. */
margin arithmetic_margin(gesso_format format, double steps);

texel texel_of(rgba color);

#define EXPECT_TEXELS(format, actual, expected, count, allowed) \
    expect_texels(HERE, format, actual, expected, count, allowed)

/* A sampled texel is this RGBA8 colour, within so many steps. */
#define EXPECT_COLOR(actual, color, steps) expect_color(HERE, actual, color, steps)

/* The red channel of each texel is `value`. */
#define EXPECT_ALL_RED(texels, count, value, tolerance) \
    expect_all_red(HERE, texels, count, value, tolerance)

bool expect_texels(source_line line, gesso_format format, const texel *actual,
                   const texel *expected, size_t count, margin allowed);
bool expect_color(source_line line, texel actual, rgba color, double steps);
bool expect_all_red(source_line line, const texel *texels, size_t count, double value,
                    double tolerance);

#endif
