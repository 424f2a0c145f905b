/*
 * Lookups in the textures of pictures.h. Each is given whole texels, and aims at their centres or
 * corners, so that no rounding can change which it finds.
 */
#include "doubt.h"
#include "operations.h"
#include "pictures.h"

#include <stdlib.h>

enum { TWICE_SAMPLED = 5, FARTHEST = 64, FETCHED_LEVELS = 2 };

/* Only a literal level is measured, since llvmpipe takes that of its first thread for all. */
const char picture_declarations[] =
    "uniform sampler2D maps[3], single3;\n"
    "uniform texture2D separate4, twice5;\n"
    "uniform sampler repeating, clamping;\n"
    "#define PICTURE0 maps[0]\n"
    "#define PICTURE1 maps[1]\n"
    "#define PICTURE2 maps[2]\n"
    "#define PICTURE3 single3\n"
    "#define PICTURE4 sampler2D(separate4, repeating)\n"
    "#define CORNER(picture, at, level) (vec2(at) / vec2(textureSize(picture, 0) >> (level)))\n"
    "#define CENTRE(picture, at, level) CORNER(picture, vec2(at) + 0.5, level)\n";

typedef struct spot {
    uint32_t picture, level;
    int64_t x, y;
} spot;

static spot spot_at(uint32_t picture, operand at, uint32_t level) {
    spot made = {picture, level, integer_in(at.cells[0]), integer_in(at.cells[1])};
    doubt_unless(llabs(made.x) <= FARTHEST && llabs(made.y) <= FARTHEST && level < FETCHED_LEVELS);
    return made;
}

static spot moved(spot from, operand offset) {
    from.x += integer_in(offset.cells[0]);
    from.y += integer_in(offset.cells[1]);
    return from;
}

static int64_t nearest_below(int64_t wanted, int64_t count) {
    int64_t at_most = wanted < count ? wanted : count - 1;
    return at_most < 0 ? 0 : at_most;
}

/* The sides are powers of two, so the remainder of a number that has wrapped is right too. */
static cell channel_at(spot at, uint32_t channel) {
    picture_shape shape = shape_of_picture(at.picture, at.level);
    uint32_t texel = (uint32_t)at.y % shape.height * shape.width + (uint32_t)at.x % shape.width;
    return float_cell(exactly(picture_value(at.picture, at.level, texel, channel)));
}

static void read_texel(operand result, spot at) {
    for (uint32_t i = 0; i < 4; i++) {
        result.cells[i] = channel_at(at, i);
    }
}

static void sample_top(operand result, const operand *x) {
    read_texel(result, spot_at(x[0].cells->bits, x[1], 0));
}

static void sample_level(operand result, const operand *x) {
    read_texel(result, spot_at(x[0].cells->bits, x[1], x[2].cells->bits));
}

static void sample_beside(operand result, const operand *x) {
    read_texel(result, moved(spot_at(x[0].cells->bits, x[1], x[2].cells->bits), x[3]));
}

static void fetch(operand result, const operand *x) {
    spot at = spot_at(x[0].cells->bits, x[1], x[2].cells->bits);
    picture_shape shape = shape_of_picture(at.picture, at.level);
    doubt_unless(at.x >= 0 && at.x < shape.width && at.y >= 0 && at.y < shape.height);
    read_texel(result, at);
}

static void sample_twice(operand result, const operand *x) {
    spot at = spot_at(TWICE_SAMPLED, x[0], 0);
    picture_shape shape = shape_of_picture(at.picture, 0);
    spot clamped = {at.picture, 0, nearest_below(at.x, shape.width),
                    nearest_below(at.y, shape.height)};
    for (uint32_t i = 0; i < 4; i++) {
        real doubled = product(channel_at(clamped, i).real, exactly(2));
        result.cells[i] = float_cell(difference(channel_at(at, i).real, doubled));
    }
}

static void sample_table(operand result, const operand *x) {
    int64_t index = integer_in(*x[0].cells);
    if (index != nearest_below(index, PICTURES)) {
        rely_on(GESSO_RUN_TIME);
    }
    read_texel(result, spot_at((uint32_t)nearest_below(index, PICTURES), x[1], x[2].cells->bits));
}

/* The four texels round the top left corner of one, from the bottom left and counter-clockwise. */
static void gather_round(operand result, spot corner, uint32_t channel) {
    for (uint32_t i = 0; i < 4; i++) {
        spot at = {corner.picture, 0, corner.x - (i == 0 || i == 3), corner.y - (i >= 2)};
        result.cells[i] = channel_at(at, channel);
    }
}

static void gather(operand result, const operand *x) {
    gather_round(result, spot_at(x[0].cells->bits, x[1], 0), x[2].cells->bits);
}

static void gather_beside(operand result, const operand *x) {
    gather_round(result, moved(spot_at(x[0].cells->bits, x[1], 0), x[3]), x[2].cells->bits);
}

static void measure(operand result, const operand *x) {
    picture_shape shape = shape_of_picture(x[0].cells->bits, x[1].cells->bits);
    result.cells[0] = integer_cell(INT, shape.width);
    result.cells[1] = integer_cell(INT, shape.height);
    result.cells[2] = integer_cell(INT, shape.levels);
}

#define OF_PICTURE(parameters, value) .needs = TEXTURES, .macro = "(p, " parameters ") " value

const operation lookups[] = {
    {"fetch", "f4 =i1:0..4 i2:0..3 i1:0..1", .whole = fetch,
     OF_PICTURE("at, level", "texelFetch(PICTURE##p, at, level)")},
    {"measure", "i3 =i1:0..4 =i1:0..1", .whole = measure,
     OF_PICTURE("level", "ivec3(textureSize(PICTURE##p, level), textureQueryLevels(PICTURE##p))")},
    {"sample_top", "f4 =i1:0..4 i2:-20..20", .whole = sample_top, .threads = QUAD,
     OF_PICTURE("at", "texture(PICTURE##p, CENTRE(PICTURE##p, at, 0))")},
    {"sample_level", "f4 =i1:0..4 i2:-20..20 i1:0..1", .whole = sample_level,
     OF_PICTURE("at, level", "textureLod(PICTURE##p, CENTRE(PICTURE##p, at, level), level)")},
    {"sample_projected", "f4 =i1:0..4 i2:-20..20 i1:0..1", .whole = sample_level,
     OF_PICTURE("at, level",
                "textureProjLod(PICTURE##p, vec3(CENTRE(PICTURE##p, at, level), 1) * 4, level)")},
    {"sample_by_gradient", "f4 =i1:0..4 i2:-20..20 i1:0..1", .whole = sample_level,
     OF_PICTURE("at, level", "textureGrad(PICTURE##p, CENTRE(PICTURE##p, at, level), "
                             "CORNER(PICTURE##p, ivec2(1, 0), level), vec2(0))")},
    {"sample_beside", "f4 =i1:0..4 i2:-20..20 i1:0..1 =i2:-8..7", .whole = sample_beside,
     OF_PICTURE("at, level, by",
                "textureLodOffset(PICTURE##p, CENTRE(PICTURE##p, at, level), level, by)")},
    {"gather", "f4 =i1:0..4 i2:-20..20 =i1:0..3", .whole = gather,
     OF_PICTURE("at, channel", "textureGather(PICTURE##p, CORNER(PICTURE##p, at, 0), channel)")},
    {"gather_beside", "f4 =i1:0..4 i2:-20..20 =i1:0..3 =i2:-8..7", .whole = gather_beside,
     OF_PICTURE("at, channel, by",
                "textureGatherOffset(PICTURE##p, CORNER(PICTURE##p, at, 0), by, channel)")},
    {"sample_passed", "f4 =i1:0..3 i2:-20..20 i1:0..1", .whole = sample_level,
     OF_PICTURE("at, level", "sample_in(PICTURE##p, at, level)\n"
                             "vec4 sample_in(sampler2D given, ivec2 at, int level) {\n"
                             "    return textureLod(given, CENTRE(given, at, level), level);\n"
                             "}")},
    {"sample_twice", "f4 i2:-20..20", .whole = sample_twice, .needs = TEXTURES,
     .macro = "(at) (sample_by(twice5, repeating, at) - 2 * sample_by(twice5, clamping, at))\n"
              "vec4 sample_by(texture2D given, sampler how, ivec2 at) {\n"
              "    return textureLod(sampler2D(given, how), CENTRE(given, at, 0), 0);\n"
              "}"},
    {"sample_table", "f4 i1:-1..6 i2:-20..20 i1:0..1", .whole = sample_table,
     .needs = TEXTURES | TABLES,
     .macro = " sample_entry\n"
              "uniform sampler2D table[];\n"
              "vec4 sample_entry(int entry, ivec2 at, int level) {\n"
              "    return textureLod(table[entry], CENTRE(table[entry], at, level), level);\n"
              "}"},
    {0}};
