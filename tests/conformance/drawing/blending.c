/* Blending, colour masks and several targets, against the same arithmetic done here. */
#include "support.h"

#include "draw_targets.glsl.h"

#include <math.h>

/* Chosen so that each factor gives another result, and no sum reaches 1. */
#define SOURCE RGBA(140, 90, 40, 70)
#define TARGET RGBA(30, 110, 170, 160)
#define CONSTANT RGBA(220, 60, 130, 25)

/* The factors of a second source come last, and have their cases in language/optional.c. */
enum { ALPHA = 3, FACTORS = GESSO_FACTOR_SECOND_COLOR - GESSO_FACTOR_ZERO };

static double channel_value(rgba color, unsigned channel) {
    return (color >> (24 - 8 * channel) & 0xFF) / 255.0;
}

/* The factors come in pairs: a value, then one minus it. */
static double factor_value(gesso_blend_factor factor, unsigned channel) {
    const double values[] = {0,
                             channel_value(SOURCE, channel),
                             channel_value(SOURCE, ALPHA),
                             channel_value(TARGET, channel),
                             channel_value(TARGET, ALPHA),
                             channel_value(CONSTANT, channel)};
    _Static_assert(2 * COUNT_OF(values) == FACTORS, "every factor needs a value");
    unsigned index = (unsigned)factor - GESSO_FACTOR_ZERO;
    return index % 2 ? 1 - values[index / 2] : values[index / 2];
}

static rgba blended_channel(gesso_blend_equation equation, unsigned channel) {
    double source = channel_value(SOURCE, channel);
    double target = channel_value(TARGET, channel);
    double from_source = source * factor_value(equation.source, channel);
    double from_target = target * factor_value(equation.target, channel);
    const double results[GESSO_OP_COUNT] = {[GESSO_OP_ADD] = from_source + from_target,
                                            [GESSO_OP_SUBTRACT] = from_source - from_target,
                                            [GESSO_OP_REVERSE_SUBTRACT] = from_target - from_source,
                                            [GESSO_OP_MIN] = fmin(source, target),
                                            [GESSO_OP_MAX] = fmax(source, target)};
    return (rgba)lround(fmax(results[equation.op], 0) * 255);
}

static rgba blended(gesso_blend_equation color, gesso_blend_equation alpha) {
    return RGBA(blended_channel(color, 0), blended_channel(color, 1), blended_channel(color, 2),
                blended_channel(alpha, ALPHA));
}

static gesso_pass begin_on(gesso_texture target, rgba color) {
    return gesso_pass_begin(
        &(gesso_pass_desc){.color[0] = {.texture = target, .clear = color_of(color)}});
}

static picture draw_with_state(gesso_color_state state) {
    gesso_texture target = usual_target();
    gesso_pass pass = begin_on(target, TARGET);
    gesso_blend_constant_set(pass, color_of(CONSTANT));
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){.color[0] = state}));
    draw_area(pass, WHOLE, SOURCE);
    return end_and_read(pass, target);
}

static picture draw_blended(gesso_blend blend) {
    return draw_with_state((gesso_color_state){.blend = blend});
}

CASE(blending, every_factor_on_each_side) {
    for (unsigned i = 0; i < FACTORS; i++) {
        gesso_blend_equation equation = {GESSO_FACTOR_ZERO + i,
                                         GESSO_FACTOR_ZERO + (i + 5) % FACTORS, GESSO_OP_ADD};
        note("factors %d and %d", (int)equation.source, (int)equation.target);
        EXPECT_FILLED_NEAR(draw_blended((gesso_blend){.color = equation}),
                           blended(equation, equation), 1);
    }
}

CASE(blending, every_op_for_colour_and_for_alpha) {
    for (gesso_blend_op op = GESSO_OP_ADD; op < GESSO_OP_COUNT; op++) {
        gesso_blend blend = {
            {GESSO_FACTOR_TARGET_ALPHA, GESSO_FACTOR_SOURCE_ALPHA, op},
            {GESSO_FACTOR_ONE, GESSO_FACTOR_SOURCE_ALPHA, (op + 1) % GESSO_OP_COUNT}};
        note("op %d", (int)op);
        EXPECT_FILLED_NEAR(draw_blended(blend), blended(blend.color, blend.alpha), 1);
    }
}

CASE(blending, defaults_and_the_usual_blends) {
    EXPECT_FILLED(draw_blended((gesso_blend){0}), SOURCE);
    EXPECT_FILLED(draw_blended((gesso_blend){.color.op = GESSO_OP_MAX}), RGBA(140, 110, 170, 160));
    EXPECT_FILLED(draw_blended((gesso_blend){.color.target = GESSO_FACTOR_ONE}),
                  RGBA(170, 200, 210, 230));
    EXPECT_FILLED(draw_blended((gesso_blend){.alpha.source = GESSO_FACTOR_ZERO}),
                  RGBA(140, 90, 40, 0));
    EXPECT_FILLED(draw_blended((gesso_blend)GESSO_BLEND_ADDITIVE), RGBA(170, 200, 210, 230));

    /* The source's alpha is 70/255, which leaves 185/255 of the target. */
    EXPECT_FILLED_NEAR(draw_blended((gesso_blend)GESSO_BLEND_ALPHA), RGBA(60, 105, 134, 186), 1);
    EXPECT_FILLED_NEAR(draw_blended((gesso_blend)GESSO_BLEND_PREMULTIPLIED),
                       RGBA(162, 170, 163, 186), 1);
}

CASE(blending, the_constant_starts_at_zero_and_changes_between_draws) {
    gesso_pipeline pipeline =
        solid_pipeline((gesso_pipeline_desc){.color[0].blend.color.source = GESSO_FACTOR_CONSTANT});
    for (int round = 0; round < 2; round++) {
        gesso_texture target = usual_target();
        gesso_pass pass = begin_on(target, BLUE);
        gesso_pipeline_activate(pass, pipeline);
        draw_area(pass, LEFT_HALF, WHITE);
        gesso_blend_constant_set(pass, (gesso_color){1, 0, 1, 1});
        const gesso_color refused[] = {{1.01F, 0, 0, 0}, {0, 0, 0, -0.01F}, {0, NAN, 0, 0}};
        for (size_t i = 0; i < COUNT_OF(refused); i++) {
            EXPECT_ERROR(GESSO_ERROR_RANGE, "", gesso_blend_constant_set(pass, refused[i]));
        }
        draw_area(pass, RIGHT_HALF, WHITE);
        EXPECT_HALVES(end_and_read(pass, target), NOTHING, MAGENTA);
    }
}

/* The bits of an rgba that GESSO_CHANNEL_ bits name. */
static rgba bits_of(uint32_t channels) {
    return RGBA(channels & GESSO_CHANNEL_R ? 255 : 0, channels & GESSO_CHANNEL_G ? 255 : 0,
                channels & GESSO_CHANNEL_B ? 255 : 0, channels & GESSO_CHANNEL_A ? 255 : 0);
}

CASE(blending, masked_channels_are_left_alone) {
    static const uint32_t masks[] = {GESSO_CHANNEL_R, GESSO_CHANNEL_G,   GESSO_CHANNEL_B,
                                     GESSO_CHANNEL_A, GESSO_CHANNEL_RGB, GESSO_CHANNEL_RGBA};
    for (size_t i = 0; i < COUNT_OF(masks); i++) {
        note("mask %u", masks[i]);
        rgba kept = bits_of(masks[i]);
        EXPECT_FILLED(draw_with_state((gesso_color_state){.masked_channels = masks[i]}),
                      (TARGET & kept) | (SOURCE & ~kept));
    }
}

/* Draws on targets that are cleared to 1 in each channel. Odd ones hold blue first. */
static bool draw_on_targets(gesso_pipeline pipeline, gesso_texture *targets, size_t count) {
    gesso_pass_desc desc = {0};
    for (size_t i = 0; i < count; i++) {
        targets[i] = make_target(i % 2 ? GESSO_FORMAT_BGRA8 : GESSO_FORMAT_RGBA8, SIDE, SIDE);
        desc.color[i].texture = targets[i];
        desc.color[i].clear = color_of(RGBA(1, 1, 1, 1));
    }
    gesso_pass pass = gesso_pass_begin(&desc);
    gesso_pipeline_activate(pass, pipeline);
    draw_cover(pass, GESSO_NO_BYTES);
    return gesso_pass_end(pass);
}

CASE(blending, each_target_has_its_own_state) {
    bool eight = gesso_get_caps()->max_color_targets == GESSO_MAX_COLOR_TARGETS;
    if (!eight) {
        EXPECT_REFUSED(GESSO_ERROR_LIMIT, "output",
                       gesso_shader_create(draw_targets_shader_eight).id);
    }
    uint32_t count = eight ? GESSO_MAX_COLOR_TARGETS : 4;
    gesso_pipeline_desc desc = {
        .shader = gesso_shader_create(eight ? draw_targets_shader_eight : draw_targets_shader)};
    for (uint32_t i = 0; i < count; i++) {
        desc.color[i].masked_channels = i * 2;
        if (i % 3 != 0) {
            gesso_blend_op op = i % 3 == 1 ? GESSO_OP_ADD : GESSO_OP_SUBTRACT;
            desc.color[i].blend.color =
                (gesso_blend_equation){GESSO_FACTOR_ONE, GESSO_FACTOR_ONE, op};
        }
    }
    gesso_texture targets[GESSO_MAX_COLOR_TARGETS];
    if (!gesso_get_caps()->independent_blend) {
        EXPECT_REFUSED(GESSO_ERROR_UNSUPPORTED, "independent_blend",
                       draw_on_targets(gesso_pipeline_create(&desc), targets, count));
        return;
    }
    EXPECT(draw_on_targets(gesso_pipeline_create(&desc), targets, count));

    const rgba cleared = RGBA(1, 1, 1, 1);
    for (uint32_t i = 0; i < count; i++) {
        note("target %u", i);
        const rgba output = RGBA((i + 1) * 16, 32, 48, 64);
        const rgba results[] = {output, output + cleared, output - cleared};
        rgba kept = bits_of(i * 2);
        EXPECT_FILLED(read_picture(targets[i]), (cleared & kept) | (results[i % 3] & ~kept));
    }
}

CASE(blending, targets_can_always_share_one_state) {
    gesso_pipeline_desc desc = {.shader = gesso_shader_create(draw_targets_shader)};
    gesso_texture targets[3];
    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        desc.color[i] =
            (gesso_color_state){.blend = GESSO_BLEND_ADDITIVE, .masked_channels = GESSO_CHANNEL_G};
    }
    EXPECT(draw_on_targets(gesso_pipeline_create(&desc), targets, COUNT_OF(targets)));
    for (uint32_t i = 0; i < COUNT_OF(targets); i++) {
        EXPECT_FILLED(read_picture(targets[i]), RGBA((i + 1) * 16 + 1, 1, 49, 65));
    }
}

CASE(blending, outputs_and_targets_need_not_pair_up) {
    gesso_texture targets[2];
    EXPECT(draw_on_targets(make_pipeline(draw_targets_shader), targets, 2));
    EXPECT_FILLED(read_picture(targets[0]), RGBA(16, 32, 48, 64));
    EXPECT_FILLED(read_picture(targets[1]), RGBA(32, 32, 48, 64));

    if (!device_has(UNWRITTEN_TARGETS)) {
        return;
    }
    EXPECT(draw_on_targets(make_pipeline(draw_targets_shader_narrow), targets, 2));
    EXPECT_FILLED(read_picture(targets[0]), RGBA(16, 32, 1, 1));
    EXPECT_FILLED(read_picture(targets[1]), RGBA(1, 1, 1, 1));
}
