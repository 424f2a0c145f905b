/* Uploads that keep to a budget. A probe only samples, so it shows what has arrived. */
#include "os/os.h"
#include "support/buffers.h"
#include "support/model.h"

#include <stdatomic.h>

enum { WIDTH = 8, HEIGHT = 10, ROW_BYTES = WIDTH * 4, BUDGET = 3 * ROW_BYTES + 5 };

static const gesso_texture_desc sheet = {
    .width = WIDTH, .height = HEIGHT, .usage = GESSO_TEXTURE_TARGET, .label = "sheet"};

/* Queues new bytes for the whole top level, and leaves the model as it is. */
static gesso_bytes queue_noise(const model *subject, uint32_t seed) {
    gesso_bytes data = make_image(subject->info.format, level_extent(subject->info, 0), seed);
    gesso_stream_desc stream = {.region = whole_level(subject, 0),
                                .staging = stage(data),
                                .generate_mips = subject->info.mips > 1};
    EXPECT(gesso_texture_stream(subject->texture, &stream));
    return data;
}

static void arrive(model *subject, gesso_bytes data, uint32_t rows) {
    model_set(subject, (gesso_region){.width = subject->info.width, .height = rows}, data.data);
}

CASE_WITH(streaming, sends_the_oldest_rows_within_the_budget, .streaming_budget = BUDGET) {
    model first = filled_model(sheet, 1);
    model second = filled_model(sheet, 2);
    EXPECT(gesso_texture_ready(first.texture));
    REQUIRE(gesso_frame_end());
    gesso_bytes first_data = queue_noise(&first, 3);
    gesso_bytes second_data = queue_noise(&second, 4);
    EXPECT_SAMPLES(&first);

    for (uint32_t rows = 3; rows < 2 * HEIGHT; rows += 3) {
        note("after %u rows", rows);
        if (rows % 2 == 1) {
            REQUIRE(gesso_frame_end());
        } else {
            REQUIRE(gesso_poll());
        }
        arrive(&first, first_data, rows < HEIGHT ? rows : HEIGHT);
        if (rows > HEIGHT) {
            arrive(&second, second_data, rows - HEIGHT);
        }
        EXPECT_EQ(gesso_texture_ready(first.texture), rows >= HEIGHT);
        EXPECT(!gesso_texture_ready(second.texture));
        EXPECT_SAMPLES(&first);
        EXPECT_SAMPLES(&second);
    }
    REQUIRE(gesso_frame_end());
    EXPECT(gesso_texture_ready(second.texture));
    arrive(&second, second_data, HEIGHT);
    EXPECT_SAMPLES(&second);
}

static uint32_t frames_until_ready(gesso_texture texture) {
    uint32_t frames = 0;
    for (; !gesso_texture_ready(texture); frames++) {
        REQUIRE(frames < 1000 && gesso_frame_end());
    }
    return frames;
}

CASE_WITH(streaming, sends_a_row_however_small_the_budget, .streaming_budget = 1) {
    static const struct {
        gesso_texture_kind kind;
        gesso_format format;
        uint32_t rows;
    } shapes[] = {
        {GESSO_TEXTURE_2D, GESSO_FORMAT_BC1, 2},
        {GESSO_TEXTURE_ARRAY, GESSO_FORMAT_R8G8B8, 15},
        {GESSO_TEXTURE_CUBE, GESSO_FORMAT_BC7, 12},
        {GESSO_TEXTURE_3D, GESSO_FORMAT_RG16F, 30},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        if (!visit_format(shapes[i].format)) {
            continue;
        }
        gesso_texture_desc desc = small_texture(shapes[i].kind);
        desc.format = shapes[i].format;
        desc.mips = 1;
        model subject = make_model(desc);
        model_set(&subject, whole_level(&subject, 0), queue_noise(&subject, 1).data);
        EXPECT_EQ(frames_until_ready(subject.texture), shapes[i].rows);
        EXPECT_HOLDS(&subject);
    }
}

CASE_WITH(streaming, takes_regions_pitches_and_mips, .streaming_budget = BUDGET) {
    enum { ROW = 15, LAYER = 2 * ROW + 4 };
    model subject = top_filled_model(small_texture(GESSO_TEXTURE_ARRAY), 1);
    EXPECT_FRESH_MIPS(&subject);
    gesso_bytes padded = noise_bytes(LAYER + ROW + sizeof(rgba[3]), 2);
    gesso_region region = {.level = 1, .x = 1, .width = 3, .height = 2, .layer = 1, .layers = 2};
    EXPECT(gesso_texture_stream(
        subject.texture,
        &(gesso_stream_desc){.region = region, .staging = stage(padded), .pitch = {ROW, LAYER}}));
    for (uint32_t row = 0; row < 4; row++) {
        gesso_region line = {1, 1, row % 2, 3, 1, 1 + row / 2, 1, true};
        size_t offset = (size_t)row / 2 * LAYER + (size_t)row % 2 * ROW;
        model_set(&subject, line, (const uint8_t *)padded.data + offset);
    }
    EXPECT_EQ(frames_until_ready(subject.texture), 1);
    EXPECT_HOLDS(&subject);

    note("with mips");
    model_set(&subject, whole_level(&subject, 0), queue_noise(&subject, 3).data);
    EXPECT(frames_until_ready(subject.texture) > 1);
    EXPECT_FRESH_MIPS(&subject);
}

/* Queues a stream, of which one frame sends a part, and puts all of it in the model. */
static void start_stream(model *subject, uint32_t seed) {
    model_set(subject, whole_level(subject, 0), queue_noise(subject, seed).data);
    REQUIRE(gesso_frame_end());
    EXPECT(!gesso_texture_ready(subject->texture));
}

/* No row that was queued earlier may land later. */
static void expect_settled(const model *subject) {
    EXPECT(gesso_texture_ready(subject->texture));
    REQUIRE(gesso_frame_end());
    EXPECT_SAMPLES(subject);
}

CASE_WITH(streaming, comes_before_later_transfers, .streaming_budget = BUDGET) {
    model subject = make_model(sheet);
    model other = filled_model(sheet, 1);
    const gesso_region low = {.x = 2, .y = 3, .width = 4, .height = 6};

    note("a write");
    start_stream(&subject, 2);
    model_write(&subject, low, 3);
    expect_settled(&subject);

    note("a copy to it");
    start_stream(&subject, 4);
    model_copy(&subject, &other, (gesso_copy_desc){.region = low, .y = 4});
    expect_settled(&subject);

    note("a copy from it");
    start_stream(&subject, 5);
    model_copy(&other, &subject, (gesso_copy_desc){.region = low});
    expect_settled(&other);

    note("a read");
    start_stream(&subject, 6);
    EXPECT_HOLDS(&subject);
    expect_settled(&subject);

    note("a pass");
    start_stream(&subject, 7);
    model_draw(&subject, 0, 0, BLUE, RED);
    expect_settled(&subject);

    note("another stream");
    start_stream(&subject, 8);
    start_stream(&subject, 9);
    frames_until_ready(subject.texture);
    expect_settled(&subject);
}

CASE_WITH(streaming, drops_what_is_queued_for_a_destroyed_texture, .streaming_budget = BUDGET) {
    model doomed = make_model(sheet);
    model survivor = make_model(sheet);
    start_stream(&doomed, 1);
    queue_noise(&doomed, 2);
    model_set(&survivor, (gesso_region){0}, queue_noise(&survivor, 3).data);
    gesso_texture_destroy(doomed.texture);
    model successor = make_model(sheet);
    EXPECT(gesso_texture_ready(successor.texture));

    /* The dropped rows take none of the budget. */
    EXPECT_EQ(frames_until_ready(survivor.texture), 4);
    EXPECT_HOLDS(&survivor);
    EXPECT_HOLDS(&successor);

    /* This is still queued at shutdown, which must free it. */
    queue_noise(&survivor, 4);
}

enum { LOADS = 12 };

typedef struct loader {
    gesso_texture textures[LOADS];
    atomic_bool done;
} loader;

static void load_textures(void *argument) {
    loader *job = argument;
    for (uint32_t i = 0; i < LOADS; i++) {
        gesso_staging *staging = gesso_staging_create((size_t)ROW_BYTES * HEIGHT);
        if (EXPECT(staging != NULL)) {
            fill_noise(gesso_staging_data(staging), (size_t)ROW_BYTES * HEIGHT, i);
            EXPECT(
                gesso_texture_stream(job->textures[i], &(gesso_stream_desc){.staging = staging}));
        }
        gso_thread_sleep(GSO_NAP_NS);
    }
    atomic_store(&job->done, true);
}

CASE_WITH(streaming, is_fed_by_a_loader_thread, .streaming_budget = BUDGET) {
    model subjects[LOADS];
    loader job = {0};
    for (uint32_t i = 0; i < LOADS; i++) {
        subjects[i] = filled_model(sheet, 100);
        job.textures[i] = subjects[i].texture;
    }
    REQUIRE(gesso_frame_end());

    gso_thread thread = {.run = load_textures, .argument = &job};
    start_thread(&thread);
    uint64_t sent = 0;
    /* Nothing in this loop may end the case, since the thread uses this stack. */
    while (!atomic_load(&job.done) || !gesso_texture_ready(job.textures[LOADS - 1])) {
        bool loaded = atomic_load(&job.done);
        bool ended = EXPECT(gesso_frame_end());
        uint64_t bytes = gesso_frame_stats().bytes_uploaded;
        sent += bytes;
        if (!ended || !EXPECT(bytes <= BUDGET) ||
            !EXPECT(bytes > 0 || !loaded || gesso_texture_ready(job.textures[LOADS - 1]))) {
            break;
        }
    }
    gso_thread_join(&thread);
    EXPECT_EQ(sent, LOADS * ROW_BYTES * HEIGHT);
    for (uint32_t i = 0; i < LOADS; i++) {
        EXPECT(gesso_texture_ready(job.textures[i]));
        fill_noise(subjects[i].levels[0], (size_t)ROW_BYTES * HEIGHT, i);
        EXPECT_HOLDS(&subjects[i]);
    }
}

static void stream_green(gesso_texture texture) {
    static const uint8_t green[4] = {0, 255, 0, 255};
    EXPECT(
        gesso_texture_stream(texture, &(gesso_stream_desc){.staging = stage(GESSO_BYTES(green))}));
}

CASE(streaming, follows_the_draws_that_came_before_it_in_a_pass) {
    gesso_texture target = make_target(GESSO_FORMAT_RGBA8, 1, 1);
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, WHOLE, RED);
    stream_green(target);
    EXPECT_FILLED(end_and_read(pass, target), GREEN);
}

CASE_WITH(streaming, is_all_sent_by_a_finish, .streaming_budget = 4) {
    const gesso_texture textures[] = {solid_texture(RED), solid_texture(RED), solid_texture(RED)};
    for (size_t i = 0; i < COUNT_OF(textures); i++) {
        stream_green(textures[i]);
    }
    EXPECT_FILLED(read_picture(textures[1]), GREEN);
    EXPECT(!gesso_texture_ready(textures[0]) && !gesso_texture_ready(textures[2]));
    EXPECT(gesso_finish());
    EXPECT(gesso_texture_ready(textures[0]) && gesso_texture_ready(textures[2]));
}
