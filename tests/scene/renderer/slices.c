#include "harness/harness.h"

#include "renderer_wedge.glsl.h"

#include <gesso/renderer.h>

#include <string.h>

typedef struct gathering {
    picture image;
    uint32_t next_row;
    uint32_t bands, stop_after;
    uint32_t drawn_at_band[4];
} gathering;

static gesso_pipeline pipeline;
static uint32_t slices_drawn;

static void draw_wedge(void *self, const gesso_slice *slice) {
    renderer_wedge_draw data = *(renderer_wedge_draw *)self;
    memcpy(data.view_projection, slice->view_projection, sizeof data.view_projection);
    data.origin[0] = (int32_t)slice->x;
    data.origin[1] = (int32_t)slice->y;
    gesso_pipeline_activate(slice->pass, pipeline);
    draw_cover(slice->pass, GESSO_BYTES(data));
}

static void count_slice(void *self, const gesso_slice *slice) {
    (void)self;
    EXPECT(slice->x + slice->width <= slice->frame->width);
    EXPECT(slice->y + slice->height <= slice->frame->height);
    slices_drawn++;
}

static bool gather(const gesso_rows *rows, void *user) {
    gathering *all = user;
    size_t width = (size_t)all->image.width;
    REQUIRE(rows->y == all->next_row && rows->pitch == 4 * width);
    REQUIRE(rows->y + rows->count <= (uint32_t)all->image.height);
    const uint8_t *texel = rows->pixels;
    for (size_t i = 0; i < rows->count * width; i++, texel += 4) {
        all->image.pixels[rows->y * width + i] = RGBA(texel[0], texel[1], texel[2], texel[3]);
    }
    all->next_row += rows->count;
    all->drawn_at_band[all->bands % COUNT_OF(all->drawn_at_band)] = slices_drawn;
    return ++all->bands != all->stop_after;
}

static gesso_renderer renderer_of(renderer_wedge_draw *wedges, size_t count) {
    pipeline = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(renderer_wedge_shader),
        .depth = {.test = GESSO_LESS, .write = true},
    });
    gesso_renderer renderer = gesso_renderer_create();
    gesso_renderer_subscribe(renderer, count_slice, NULL);
    for (size_t i = 0; i < count; i++) {
        gesso_renderer_subscribe(renderer, draw_wedge, &wedges[i]);
    }
    return renderer;
}

static gathering draw_sliced(gesso_renderer renderer, gesso_frame frame, gesso_slicing slicing) {
    note_gpu_values();
    gathering all = {.image = blank_picture((int32_t)frame.width, (int32_t)frame.height, MAGENTA)};
    slicing.format = GESSO_FORMAT_RGBA8;
    slicing.sink = gather;
    slicing.user = &all;
    slices_drawn = 0;
    EXPECT(gesso_renderer_draw_sliced(renderer, &frame, &slicing));
    EXPECT_EQ(all.next_row, frame.height);
    return all;
}

static size_t count_differences(picture a, picture b) {
    size_t count = 0;
    for (int32_t i = 0; i < a.width * a.height; i++) {
        count += a.pixels[i] != b.pixels[i];
    }
    return count;
}

CASE(slices, match_the_whole_frame) {
    renderer_wedge_draw wedges[] = {{.color = {1, 0, 0, 1}, .depth = 0.13F},
                                    {.color = {0, 1, 0, 1}, .depth = -0.11F}};
    gesso_renderer renderer = renderer_of(wedges, COUNT_OF(wedges));
    gesso_frame frame = {
        .width = 93,
        .height = 61,
        .view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.1F, -0.1F, -2, 1},
        .projection = {2.1F, 0, 0, 0, 0, 2.7F, 0, 0, 0, 0, -1.1F, -1, 0, 0, -1.1F, 0},
    };
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, frame.width, frame.height);
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = target, .clear = color_of(BLUE)},
        .depth.texture = make_target(GESSO_FORMAT_DEPTH32F, frame.width, frame.height),
    });
    EXPECT(gesso_renderer_draw(renderer, pass, &frame));
    picture whole = end_and_read(pass, target);
    EXPECT(count_pixels(whole, RED) > 400 && count_pixels(whole, GREEN) > 400);

    const uint32_t sizes[][3] = {{0, 0, 1}, {0, 1, 61}, {0, 8, 8}, {40, 37, 6}, {500, 500, 1}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        note("slices of %ux%u", (unsigned)sizes[i][0], (unsigned)sizes[i][1]);
        gesso_slicing how = {.width = sizes[i][0], .height = sizes[i][1], .clear = color_of(BLUE)};
        /* A pixel whose centre an edge all but touches can fall either way. */
        EXPECT(count_differences(draw_sliced(renderer, frame, how).image, whole) <= 4);
        EXPECT_EQ(slices_drawn, sizes[i][2]);
    }

    if (device_has(MULTISAMPLING)) {
        note("multisampled");
        gesso_slicing how = {.samples = 4, .clear = color_of(BLUE)};
        picture smooth = draw_sliced(renderer, frame, how).image;
        EXPECT(count_differences(smooth, whole) > 50);
        how.height = 7;
        EXPECT(count_differences(draw_sliced(renderer, frame, how).image, smooth) <= 16);
    }
    gesso_renderer_destroy(renderer);
}

CASE(slices, are_wider_than_any_texture_in_little_memory) {
    renderer_wedge_draw ruler = {.ruler = 1};
    gesso_renderer renderer = renderer_of(&ruler, 1);
    uint32_t largest = gesso_get_caps()->max_texture_size;
    gesso_frame frame = {.width = 2 * largest + 5, .height = 7};
    gathering all = draw_sliced(renderer, frame, (gesso_slicing){.height = 2});

    picture expected = blank_picture(all.image.width, all.image.height, NOTHING);
    for (uint32_t i = 0; i < frame.width * frame.height; i++) {
        expected.pixels[i] = i % frame.width << 8 | i / frame.width;
    }
    EXPECT_PICTURE(all.image, expected);
    EXPECT_EQ(slices_drawn, 3 * 4);

    uint64_t memory = gesso_frame_stats().texture_memory;
    frame.height *= 3;
    gesso_finish();
    draw_sliced(renderer, frame, (gesso_slicing){.height = 2});
    EXPECT(memory > 0 && gesso_frame_stats().texture_memory <= memory);
    gesso_renderer_destroy(renderer);
}

static void join_and_leave(void *renderer, const gesso_slice *slice) {
    static int newcomer;
    gesso_renderer_subscribe(*(gesso_renderer *)renderer, count_slice, &newcomer);
    if (slice->y == 2) {
        gesso_renderer_unsubscribe(*(gesso_renderer *)renderer, count_slice, NULL);
    }
}

CASE(slices, overlap_and_can_be_given_up) {
    gesso_renderer renderer = renderer_of(NULL, 0);
    gesso_frame frame = {.width = 4, .height = 4};
    gathering all = draw_sliced(renderer, frame, (gesso_slicing){.height = 1});
    const uint32_t one_ahead[] = {2, 3, 4, 4};
    EXPECT_BYTES(all.drawn_at_band, one_ahead, sizeof one_ahead);

    all = (gathering){.image = all.image, .stop_after = 1};
    slices_drawn = 0;
    gesso_slicing slicing = {.height = 1, .sink = gather, .user = &all};
    EXPECT(!gesso_renderer_draw_sliced(renderer, &frame, &slicing));
    EXPECT_EQ(slices_drawn, 2);

    note("a newcomer waits for the next picture, not the next slice");
    gesso_renderer_subscribe(renderer, join_and_leave, &renderer);
    draw_sliced(renderer, frame, (gesso_slicing){.height = 1});
    EXPECT_EQ(slices_drawn, 3);

    note("errors");
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "sink",
                   gesso_renderer_draw_sliced(renderer, &frame, &(gesso_slicing){0}));
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "4x0",
                   gesso_renderer_draw_sliced(renderer, &(gesso_frame){.width = 4}, &slicing));
    gesso_pass open = begin_clearing(usual_target());
    EXPECT_REFUSED(GESSO_ERROR_STATE, "pass",
                   gesso_renderer_draw_sliced(renderer, &frame, &slicing));
    gesso_pass_end(open);
    gesso_shutdown();
    EXPECT_REFUSED(GESSO_ERROR_STATE, "device",
                   gesso_renderer_draw_sliced(renderer, &frame, &slicing));
    gesso_renderer_destroy(renderer);
}
