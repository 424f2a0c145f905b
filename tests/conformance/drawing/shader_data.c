/* Uniforms and per-draw data, which shaders echo word by word from both stages. */
#include "support.h"

#include "draw_large.glsl.h"
#include "draw_layout.glsl.h"
#include "draw_slots.glsl.h"
#include "draw_small.glsl.h"

enum { WORDS = 64, LAYOUT_WORDS = 36 };

/* A draw of `points` echoes its words to one row of `target`. */
typedef struct echo {
    gesso_texture target;
    gesso_mesh points;
    gesso_pass pass;
} echo;

typedef struct echoed {
    uint32_t by_vertex, by_fragment;
} echoed;

static echo begin_echo(gesso_bytes shader, uint32_t words) {
    uint32_t columns[WORDS];
    for (uint32_t i = 0; i < WORDS; i++) {
        columns[i] = i;
    }
    echo open = {.target = make_target(GESSO_FORMAT_RG32_UINT, WORDS, SIDE),
                 .points = gesso_mesh_create(
                     &(gesso_mesh_desc){.layout.attributes[0].format = GESSO_VERTEX_UINT,
                                        .vertices = {columns, words * sizeof *columns}})};
    open.pass = begin_clearing(open.target);
    gesso_pipeline_activate(open.pass,
                            gesso_pipeline_create(&(gesso_pipeline_desc){
                                .shader = gesso_shader_create(shader), .topology = GESSO_POINTS}));
    return open;
}

/* Ends the pass, and expects the first `words` of each row to be what `word` gives. */
static void expect_echo(echo open, uint32_t words, uint32_t (*word)(uint32_t row, uint32_t k)) {
    EXPECT(gesso_pass_end(open.pass));
    const echoed *found = read_texels(open.target, (gesso_region){0});
    for (uint32_t row = 0; row < SIDE; row++) {
        for (uint32_t k = 0; k < words; k++) {
            note("word %u of row %u", k, row);
            EXPECT_EQ(found[row * WORDS + k].by_vertex, word(row, k));
            EXPECT_EQ(found[row * WORDS + k].by_fragment, word(row, k));
        }
    }
    note("the frame");
}

/* After the row come bits that a float could not carry: NaNs, denormals and negative zero. */
static uint32_t awkward_word(uint32_t row, uint32_t k) {
    static const uint32_t tops[] = {0x00000000, 0xFFFF0000, 0x7F800000, 0x80000000, 0x12340000};
    return k == 0 ? row : tops[k % COUNT_OF(tops)] | row << 8 | k;
}

CASE_ON_BOTH_PATHS(draw_data, smaller_than_a_vector) {
    echo open = begin_echo(draw_small_shader, 3);
    for (uint32_t row = 0; row < SIDE; row++) {
        draw_small_draw data = {.row = (float)row,
                                .negative = (int32_t)awkward_word(row, 1),
                                .large = awkward_word(row, 2)};
        gesso_draw(open.pass, open.points, GESSO_BYTES(data));
    }
    expect_echo(open, 3, awkward_word);
    EXPECT_ONE_BATCH(merging, SIDE);
}

static void draw_large(echo open, uint32_t row, uint32_t noise) {
    draw_large_draw data;
    for (uint32_t k = 0; k < WORDS; k++) {
        data.words[k / 4][k % 4] = awkward_word(row, k) + (k ? noise : 0);
    }
    gesso_draw(open.pass, open.points, GESSO_BYTES(data));
}

CASE_ON_BOTH_PATHS(draw_data, all_256_bytes_by_constant_and_variable_index) {
    const gesso_bytes shaders[] = {draw_large_shader, draw_large_shader_indexed};
    for (size_t i = 0; i < COUNT_OF(shaders); i++) {
        echo open = begin_echo(shaders[i], WORDS);
        for (uint32_t row = 0; row < SIDE; row++) {
            draw_large(open, row, 0);
        }
        expect_echo(open, WORDS, awkward_word);
        EXPECT_ONE_BATCH(merging, SIDE);
    }
}

/* Each row is drawn last at another point of the run, so every part of it is seen. */
CASE(draw_data, more_than_one_uniform_block_holds) {
    enum { DRAWS_A_ROW = 21 };
    echo open = begin_echo(draw_large_shader_indexed, WORDS);
    for (uint32_t row = 0; row < SIDE; row++) {
        for (uint32_t left = DRAWS_A_ROW; left > 0; left--) {
            draw_large(open, row, left - 1);
        }
    }
    expect_echo(open, WORDS, awkward_word);
    gesso_stats stats = end_frame();
    EXPECT(stats.api_draws <= 1 + stats.bytes_recorded / GESSO_MAX_UNIFORM_BYTES);
    EXPECT_EQ(stats.batch_ends[GESSO_BATCH_FULL], stats.api_draws - 1);
}

static uint32_t counted_word(uint32_t row, uint32_t k) {
    return 100 * row + k + 1;
}

#define F(k) ((float)counted_word(row, k))
#define I(k) (-(int32_t)counted_word(row, k))

static draw_layout_draw layout_data(uint32_t row) {
    return (draw_layout_draw){
        .triple = {F(0), F(1), F(2)},
        .fourth = F(3),
        .floats = {F(4), F(5), F(6)},
        .pairs = {{F(7), F(8)}, {F(9), F(10)}},
        .basis = {F(11), F(12), F(13), 0, F(14), F(15), F(16), 0, F(17), F(18), F(19), 0},
        .outer = {.before = F(20),
                  .inner = {{.pair = {F(21), F(22)}, .single = F(23)},
                            {.pair = {F(24), F(25)}, .single = F(26)}},
                  .after = I(27)},
        .ints = {I(28), I(29), I(30)},
        .count = counted_word(row, 31),
        .turn = {F(32), F(33), F(34), F(35)},
        .row = (float)row};
}

static draw_layout_block layout_block(uint32_t row) {
    return (draw_layout_block){
        .triple = {F(0), F(1), F(2)},
        .fourth = F(3),
        .floats = {{F(4)}, {F(5)}, {F(6)}},
        .pairs = {{F(7), F(8)}, {F(9), F(10)}},
        .basis = {F(11), F(12), F(13), 0, F(14), F(15), F(16), 0, F(17), F(18), F(19), 0},
        .outer = {.before = F(20),
                  .inner = {{.pair = {F(21), F(22)}, .single = F(23)},
                            {.pair = {F(24), F(25)}, .single = F(26)}},
                  .after = I(27)},
        .ints = {I(28), I(29), I(30)},
        .count = counted_word(row, 31),
        .turn = {F(32), F(33), 0, 0, F(34), F(35), 0, 0}};
}

CASE_ON_BOTH_PATHS(pitfalls, uniform_layout) {
    echo open = begin_echo(draw_layout_shader, LAYOUT_WORDS);
    for (uint32_t row = 0; row < SIDE; row++) {
        draw_layout_draw data = layout_data(row);
        gesso_draw(open.pass, open.points, GESSO_BYTES(data));
    }
    expect_echo(open, LAYOUT_WORDS, counted_word);
    EXPECT_ONE_BATCH(merging, SIDE);

    open = begin_echo(draw_layout_shader_block, LAYOUT_WORDS);
    for (uint32_t row = 0; row < SIDE; row++) {
        draw_layout_block block = layout_block(row);
        draw_layout_draw data = {.row = (float)row};
        gesso_uniforms_set(open.pass, DRAW_LAYOUT_BLOCK, GESSO_BYTES(block));
        gesso_draw(open.pass, open.points, GESSO_BYTES(data));
        gesso_draw(open.pass, open.points, GESSO_BYTES(data));
    }
    expect_echo(open, LAYOUT_WORDS, counted_word);
}

/* Fills every slot so that draw_slots.glsl echoes counted_word(values, k), and draws a row. */
static void draw_from_every_slot(echo open, uint32_t row, uint32_t values) {
    static draw_slots_largest largest;
    for (uint32_t k = 0; k < WORDS; k++) {
        const uint32_t small[4] = {counted_word(values, k)};
        if (k < DRAW_SLOTS_LARGEST) {
            gesso_uniforms_set(open.pass, k, GESSO_BYTES(small));
        }
        largest.rows[k * 16 + 15][3] = small[0];
    }
    gesso_uniforms_set(open.pass, DRAW_SLOTS_LARGEST, GESSO_BYTES(largest));
    const draw_slots_draw data = {.row = {(float)row}};
    gesso_draw(open.pass, open.points, GESSO_BYTES(data));
}

CASE(uniforms, every_slot_up_to_the_largest_block) {
    echo open = begin_echo(draw_slots_shader, WORDS);
    for (uint32_t row = 0; row < SIDE; row++) {
        draw_from_every_slot(open, row, row);
    }
    expect_echo(open, WORDS, counted_word);
}

CASE_WITH(pitfalls, fixed_pools_of_uniforms, .frames_in_flight = 1) {
    enum { TOTAL_BYTES = 64 << 20, DRAWS_A_ROW = TOTAL_BYTES / GESSO_MAX_UNIFORM_BYTES / SIDE };
    uint64_t memory[3];
    for (size_t frame = 0; frame < COUNT_OF(memory); frame++) {
        echo open = begin_echo(draw_slots_shader, WORDS);
        for (uint32_t row = 0; row < SIDE; row++) {
            for (uint32_t left = DRAWS_A_ROW; left > 0; left--) {
                draw_from_every_slot(open, row, row + left - 1);
            }
        }
        expect_echo(open, WORDS, counted_word);
        gesso_stats stats = end_frame();
        EXPECT(stats.bytes_recorded >= TOTAL_BYTES);
        memory[frame] = stats.stream_memory;
    }
    EXPECT(memory[0] > 0);
    EXPECT(memory[2] < memory[1] + TOTAL_BYTES / 8);
}
