/* Every thread does at once all that it is allowed to. ThreadSanitizer watches these cases. */
#include "harness/harness.h"
#include "os/os.h"
#include "race.glsl.h"

#include <stdatomic.h>

enum { RECORDERS = 4, ROWS_EACH = SIDE / RECORDERS, FRAMES = 12, MADE_EACH_FRAME = 40 };

typedef struct frame {
    gesso_pipeline pipelines[2];
    gesso_texture textures[SIDE]; /* one for each column */
    gesso_mesh meshes[2];
    gesso_mesh layout, stale;
    gesso_buffer_range corners;
} frame;

typedef struct recorder {
    gso_thread thread;
    const frame *shared;
    gesso_pass pass;
    int first_row;
    bool ends_it;
} recorder;

typedef struct loader {
    gso_thread thread;
    gesso_texture texture;
    atomic_int permits; /* writes that it may still queue; it stops below 0 */
} loader;

static rgba column_color(int column, int frame_number) {
    return RGBA(column * 16, frame_number * 8, 0, 255);
}

static void draw_pixel(const recorder *self, int x, int y) {
    const frame *shared = self->shared;
    race_draw draw = {.pixel = {(float)x, (float)y}};
    gesso_pipeline_activate(self->pass, shared->pipelines[x / 4 % 2]);
    gesso_texture_activate(self->pass, RACE_ALBEDO, shared->textures[x], GESSO_DEFAULT_SAMPLER);
    if (y % 2 == 0) {
        gesso_draw(self->pass, shared->meshes[x % 2], GESSO_BYTES(draw));
        return;
    }
    gesso_draw_with(self->pass, &(gesso_draw_desc){.geometry.mesh = shared->layout,
                                                   .geometry.streams[0] = shared->corners,
                                                   .count = GESSO_SET(6),
                                                   .data = GESSO_BYTES(draw)});
}

static void record_rows(void *argument) {
    static const race_light light = {.tint = {1, 1, 1, 1}};
    const recorder *self = argument;
    gesso_pass_group_begin(self->pass, "rows");
    gesso_uniforms_set(self->pass, RACE_LIGHT, GESSO_BYTES(light));
    for (int y = self->first_row; y < self->first_row + ROWS_EACH; y++) {
        for (int x = 0; x < SIDE; x++) {
            draw_pixel(self, x, y);
        }
        EXPECT_EQ(gesso_texture_describe(self->shared->textures[y]).width, 1);
        EXPECT_ERROR(GESSO_ERROR_HANDLE, "stale",
                     gesso_draw(self->pass, self->shared->stale, GESSO_NO_BYTES));
        gso_thread_sleep(GSO_NAP_NS);
    }
    gesso_pass_group_end(self->pass);
    if (self->ends_it) {
        EXPECT(gesso_pass_end(self->pass));
    }
}

static void load_while_permitted(void *argument) {
    loader *self = argument;
    while (self->permits >= 0) {
        EXPECT(gesso_get_caps()->max_texture_size > 0 || gesso_is_lost());
        int permits = self->permits;
        if (permits > 0 && atomic_compare_exchange_strong(&self->permits, &permits, permits - 1)) {
            gesso_staging *staging = gesso_staging_create(sizeof(rgba));
            store_color(gesso_staging_data(staging), CYAN);
            EXPECT(gesso_texture_stream(self->texture, &(gesso_stream_desc){.staging = staging}));
        }
        gso_thread_sleep(GSO_NAP_NS);
    }
}

static const float TRIANGLES[] = {0, 0, 0, 1, 1, 0, 1, 0, 0, 1, 1, 1};

static gesso_mesh make_mesh(gesso_bytes vertices) {
    return gesso_mesh_create(&(gesso_mesh_desc){.layout = race_layout, .vertices = vertices});
}

/* Pools and arenas grow, and stale slots are reused, under the recorders' feet. */
static void create_meanwhile(int number) {
    for (int i = 0; i < MADE_EACH_FRAME; i++) {
        gesso_bytes large = {scratch(3 << 12), 3 << 12};
        make_mesh(number == 1 ? large : GESSO_BYTES(TRIANGLES));
        solid_texture(RED);
        gesso_transient(GESSO_BYTES(TRIANGLES));
        gso_thread_sleep(GSO_NAP_NS);
    }
}

static void run_frame(frame *shared, gesso_texture target, int number) {
    skip_without_threads();
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (int x = 0; x < SIDE; x++) {
        gesso_texture_destroy(shared->textures[x]);
        shared->textures[x] = solid_texture(column_color(x, number));
        paint(expected, AREA(x, 0, 1, SIDE), column_color(x, number));
    }
    shared->corners = gesso_transient(GESSO_BYTES(TRIANGLES));
    gesso_pass pass =
        gesso_pass_begin(&(gesso_pass_desc){.color[0].texture = target, .any_order = number % 2});
    recorder recorders[RECORDERS];
    for (int i = 0; i < RECORDERS; i++) {
        recorders[i] = (recorder){{.run = record_rows, .argument = &recorders[i]},
                                  shared,
                                  gesso_pass_fork(pass),
                                  i * ROWS_EACH,
                                  i > 0};
        start_thread(&recorders[i].thread);
    }
    create_meanwhile(number);
    for (int i = 0; i < RECORDERS; i++) {
        gso_thread_join(&recorders[i].thread);
    }
    EXPECT(gesso_pass_end(recorders[0].pass));
    EXPECT_PICTURE(end_and_read(pass, target), expected);
    EXPECT(gesso_frame_end());
}

CASE_WITH(races, recorders_a_loader_and_the_device_thread, .keep_copies = true) {
    frame shared = {
        .pipelines = {make_pipeline(race_shader), make_pipeline(race_shader)},
        .meshes = {make_mesh(GESSO_BYTES(TRIANGLES)), make_mesh(GESSO_BYTES(TRIANGLES))},
        .layout = make_mesh(GESSO_NO_BYTES),
        .stale = make_mesh(GESSO_BYTES(TRIANGLES)),
    };
    gesso_mesh_destroy(shared.stale);
    gesso_texture target = usual_target();
    loader streams = {.thread = {.run = load_while_permitted, .argument = &streams},
                      .texture = solid_texture(RED)};
    start_thread(&streams.thread);
    for (int number = 0; number < FRAMES; number++) {
        streams.permits += 8;
        run_frame(&shared, target, number);
        if (number == FRAMES / 2) {
            gesso_lose_device();
            EXPECT(gesso_recover(ignore_lost_contents, NULL));
        }
    }
    streams.permits = -1;
    gso_thread_join(&streams.thread);
    EXPECT_FILLED(read_picture(streams.texture), CYAN);
}

/* Each part makes, draws, rewrites and destroys its own textures and geometry. */
static void make_and_record_rows(void *argument) {
    static const race_light light = {.tint = {1, 1, 1, 1}};
    const recorder *self = argument;
    frame own = *self->shared;
    recorder mine = *self;
    mine.shared = &own;
    own.pipelines[1] = make_pipeline(race_shader);
    own.meshes[1] = make_mesh(GESSO_BYTES(TRIANGLES));
    own.corners = gesso_transient(GESSO_BYTES(TRIANGLES));
    gesso_texture texture = solid_texture(RED);
    gesso_uniforms_set(self->pass, RACE_LIGHT, GESSO_BYTES(light));
    for (int x = 0; x < SIDE; x++) {
        uint8_t texel[4];
        store_color(texel, column_color(x, 0));
        EXPECT(gesso_texture_write(texture, &(gesso_write_desc){.data = GESSO_BYTES(texel)}));
        EXPECT(x != 5 || gesso_mesh_write_vertices(own.meshes[0], 0, 0, GESSO_BYTES(TRIANGLES)));
        own.textures[x] = texture;
        for (int y = self->first_row; y < self->first_row + ROWS_EACH; y++) {
            draw_pixel(&mine, x, y);
        }
        gso_thread_sleep(GSO_NAP_NS);
    }
    gesso_texture_destroy(texture);
    gesso_mesh_destroy(own.meshes[1]);
    gesso_pipeline_destroy(own.pipelines[1]);
    EXPECT(gesso_pass_end(self->pass));
}

CASE(races, recorders_make_write_and_destroy) {
    skip_without_threads();
    frame shared = {
        .pipelines = {make_pipeline(race_shader)},
        .meshes = {make_mesh(GESSO_BYTES(TRIANGLES))},
        .layout = make_mesh(GESSO_NO_BYTES),
    };
    gesso_texture target = usual_target();
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (int x = 0; x < SIDE; x++) {
        paint(expected, AREA(x, 0, 1, SIDE), column_color(x, 0));
    }
    for (int number = 0; number < 3; number++) {
        gesso_pass pass = gesso_pass_begin(
            &(gesso_pass_desc){.color[0].texture = target, .any_order = number % 2});
        recorder recorders[RECORDERS];
        for (int i = 0; i < RECORDERS; i++) {
            recorders[i] = (recorder){{.run = make_and_record_rows, .argument = &recorders[i]},
                                      &shared,
                                      gesso_pass_fork(pass),
                                      i * ROWS_EACH,
                                      true};
            start_thread(&recorders[i].thread);
        }
        create_meanwhile(number);
        for (int i = 0; i < RECORDERS; i++) {
            gso_thread_join(&recorders[i].thread);
        }
        EXPECT_PICTURE(end_and_read(pass, target), expected);
        EXPECT(gesso_frame_end());
    }
}

typedef struct bundler {
    recorder rows;
    gesso_bundle bundle;
    atomic_bool done;
} bundler;

/* Its first draw is out of sight, until draw_bundled_rows rewrites it. */
static void record_bundled_rows(void *argument) {
    bundler *self = argument;
    frame own = *self->rows.shared;
    recorder mine = {.shared = &own, .pass = gesso_bundle_begin("rows")};
    for (int x = 0; x < SIDE; x++) {
        own.textures[x] = solid_texture(column_color(x, 0));
        for (int y = self->rows.first_row; y < self->rows.first_row + ROWS_EACH; y++) {
            draw_pixel(&mine, x, x == 0 && y == self->rows.first_row ? -2 : y);
        }
        gesso_texture_destroy(own.textures[x]);
        gso_thread_sleep(GSO_NAP_NS);
    }
    self->bundle = gesso_bundle_end(mine.pass);
    self->done = true;
}

static void draw_bundled_rows(void *argument) {
    static const race_light light = {.tint = {1, 1, 1, 1}};
    const bundler *self = argument;
    const race_draw first = {.pixel = {0, (float)self->rows.first_row}};
    gesso_uniforms_set(self->rows.pass, RACE_LIGHT, GESSO_BYTES(light));
    gesso_bundle_draw(self->rows.pass, self->bundle);
    EXPECT(gesso_bundle_write(self->bundle, 0, GESSO_BYTES(first)));
    gesso_bundle_draw(self->rows.pass, self->bundle);
    gesso_bundle_destroy(self->bundle);
    EXPECT(gesso_pass_end(self->rows.pass));
}

CASE_WITH(races, bundles_are_recorded_across_frames_and_drawn_in_parts, .keep_copies = true) {
    skip_without_threads();
    gesso_shader shader = gesso_shader_create(race_shader);
    const frame shared = {
        .pipelines = {gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader}),
                      make_pipeline(race_shader)},
        .meshes = {make_mesh(GESSO_BYTES(TRIANGLES)), make_mesh(GESSO_BYTES(TRIANGLES))},
        .layout = make_mesh(GESSO_NO_BYTES),
        .corners.buffer = gesso_buffer_create(&(gesso_buffer_desc){.data = GESSO_BYTES(TRIANGLES)}),
    };
    bundler bundlers[RECORDERS];
    for (int i = 0; i < RECORDERS; i++) {
        bundlers[i] = (bundler){.rows = {{.run = record_bundled_rows, .argument = &bundlers[i]},
                                         &shared,
                                         .first_row = i * ROWS_EACH}};
        start_thread(&bundlers[i].rows.thread);
    }
    EXPECT(gesso_shader_replace(shader, race_shader));
    gesso_lose_device();
    EXPECT(gesso_recover(ignore_lost_contents, NULL));
    gesso_texture target = usual_target();
    for (int i = 0; i < RECORDERS; i++) {
        while (!bundlers[i].done) {
            EXPECT(gesso_pass_end(begin_clearing(target)) && gesso_frame_end());
        }
        gso_thread_join(&bundlers[i].rows.thread);
    }
    gesso_pass pass = begin_clearing(target);
    for (int i = 0; i < RECORDERS; i++) {
        bundlers[i].rows.pass = gesso_pass_fork(pass);
        bundlers[i].rows.thread = (gso_thread){.run = draw_bundled_rows, .argument = &bundlers[i]};
        start_thread(&bundlers[i].rows.thread);
    }
    for (int i = 0; i < RECORDERS; i++) {
        gso_thread_join(&bundlers[i].rows.thread);
    }
    picture image = end_and_read(pass, target);
    for (int x = 0; x < SIDE; x++) {
        EXPECT_AREA(image, AREA(x, 0, 1, SIDE), column_color(x, 0));
    }
}
