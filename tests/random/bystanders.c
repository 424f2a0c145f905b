/*
 * Threads that create, write, stream and destroy objects of their own while a sequence runs. They
 * share its pools and arenas, and what they are left with is checked when it ends.
 */
#include "os/os.h"
#include "steps.h"

#include "random_point.glsl.h"

#include <stdatomic.h>
#include <string.h>

enum { MOST_BYSTANDERS = 8, ACTS = 400, KEPT = 3, TEXELS = SIDE * SIDE, BYTES = TEXELS * WORD };

typedef struct belongings {
    gesso_buffer buffer;
    gesso_texture texture, view;
    gesso_mesh mesh;
    gesso_sampler sampler;
    uint32_t in_buffer[TEXELS], in_texture[TEXELS];
} belongings;

typedef struct bystander {
    gso_thread thread;
    uint32_t dice;
    belongings kept[KEPT];
} bystander;

uint32_t bystander_count;

static const char label[] = "bystander";
static bystander bystanders[MOST_BYSTANDERS];
static uint32_t started;
static atomic_bool stopping;
static bool lost_contents;

static uint32_t throw(bystander * self, uint32_t limit) {
    self->dice = stir(self->dice, limit);
    return self->dice % limit;
}

static gesso_bytes change_words(bystander *self, uint32_t *words, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        words[i] = throw(self, UINT32_MAX);
    }
    return (gesso_bytes){words, (size_t)count * WORD};
}

static gesso_staging *staged(gesso_bytes data) {
    gesso_staging *staging = gesso_staging_create(data.size);
    memcpy(gesso_staging_data(staging), data.data, data.size);
    return staging;
}

static void destroy_belongings(belongings *own) {
    gesso_buffer_destroy(own->buffer);
    gesso_texture_destroy(own->texture);
    gesso_texture_destroy(own->view);
    gesso_mesh_destroy(own->mesh);
    gesso_sampler_destroy(own->sampler);
}

static void renew(bystander *self, belongings *own) {
    destroy_belongings(own);
    own->buffer = gesso_buffer_create(
        &(gesso_buffer_desc){.data = change_words(self, own->in_buffer, TEXELS), .label = label});
    own->texture = gesso_texture_create(
        &(gesso_texture_desc){.width = SIDE,
                              .height = SIDE,
                              .data = change_words(self, own->in_texture, TEXELS),
                              .label = label});
    own->view = gesso_texture_view(
        &(gesso_view_desc){.texture = own->texture, .kind = GESSO_TEXTURE_ARRAY});
    own->mesh = gesso_mesh_create(
        &(gesso_mesh_desc){.layout = vertex_layout_of(device.layouts[throw(self, 2)]),
                           .vertex_count = GESSO_SET(1 + throw(self, 400)),
                           .index_count = GESSO_SET(1 + throw(self, 400)),
                           .label = label});
    own->sampler = gesso_sampler_create(&(gesso_sampler_desc){.wrap_u = throw(self, 3)});
}

static void change_buffer(bystander *self, belongings *own) {
    uint32_t first = throw(self, TEXELS);
    gesso_bytes data = change_words(self, own->in_buffer + first, throw(self, TEXELS - first + 1));
    size_t offset = (size_t)first * WORD;
    succeeded(throw(self, 2) ? gesso_buffer_write(own->buffer, offset, data)
                             : gesso_buffer_stream(own->buffer, offset, staged(data)));
}

static void change_texture(bystander *self, belongings *own) {
    uint32_t top = throw(self, SIDE);
    gesso_region rows = {.y = top, .width = SIDE, .height = 1 + throw(self, SIDE - top)};
    gesso_bytes data = change_words(self, own->in_texture + (size_t)top * SIDE, rows.height * SIDE);
    succeeded(
        throw(self, 2)
            ? gesso_texture_write(own->texture, &(gesso_write_desc){.region = rows, .data = data})
            : gesso_texture_stream(own->texture,
                                   &(gesso_stream_desc){.region = rows, .staging = staged(data)}));
    gesso_texture_ready(own->view);
}

static void change_geometry(bystander *self, belongings *own) {
    static const uint16_t index = 0;
    succeeded(throw(self, 2) ? gesso_mesh_write_indices(own->mesh, 0, GESSO_BYTES(index))
                             : gesso_mesh_stream_indices(own->mesh, 0, staged(GESSO_BYTES(index))));
    succeeded(gesso_transient((gesso_bytes){own->in_buffer, throw(self, BYTES)}).buffer.id != 0);
}

/* Few, since each costs a software driver much time. */
static void warm_a_pipeline(bystander *self, belongings *own) {
    gesso_shader shader = gesso_shader_create(random_point_shader);
    gesso_pipeline pipeline =
        gesso_pipeline_create(&(gesso_pipeline_desc){.shader = shader, .topology = GESSO_POINTS});
    gesso_shader_destroy(shader);
    gesso_warm_desc desc = {.mesh = own->mesh, .color = {GESSO_FORMAT_RGBA8}};
    succeeded(throw(self, 32) || gesso_pipeline_warm(pipeline, &desc));
    gso_thread_sleep(GSO_NAP_NS);
    gesso_pipeline_ready(pipeline);
    gesso_pipeline_destroy(pipeline);
}

static void stand_by(void *argument) {
    static void (*const acts[])(bystander *, belongings *) = {renew, change_buffer, change_texture,
                                                              change_geometry, warm_a_pipeline};
    bystander *self = argument;
    for (size_t i = 0; i < KEPT; i++) {
        renew(self, &self->kept[i]);
    }
    for (uint32_t left = ACTS; left > 0 && !stopping; left--) {
        acts[throw(self, COUNT_OF(acts))](self, &self->kept[throw(self, KEPT)]);
        gso_thread_sleep(GSO_NAP_NS);
    }
}

void start_bystanders(void) {
    stopping = false;
    for (; started < bystander_count && started < MOST_BYSTANDERS; started++) {
        bystander *next = &bystanders[started];
        *next = (bystander){.thread = {.run = stand_by, .argument = next},
                            .dice = stir(started, calls_said())};
        if (!gso_thread_start(&next->thread)) {
            fail("cannot start a thread");
            return;
        }
    }
}

bool is_a_bystanders_loss(const gesso_lost_contents *lost) {
    bool theirs = lost->label && strcmp(lost->label, label) == 0;
    lost_contents |= theirs;
    return theirs;
}

static void check_belongings(const belongings *own) {
    uint32_t words[TEXELS];
    const gesso_output output = {words, sizeof words};
    succeeded(gesso_buffer_read(own->buffer, 0, output));
    compare_read_bytes("a bystander's buffer", words, own->in_buffer, sizeof words);
    succeeded(gesso_texture_read(own->texture, &(gesso_read_desc){.output = output}));
    compare_read_bytes("a bystander's texture", words, own->in_texture, sizeof words);
}

void stop_bystanders(void) {
    stopping = true;
    for (uint32_t i = 0; i < started; i++) {
        gso_thread_join(&bystanders[i].thread);
        for (size_t kept = 0; kept < KEPT; kept++) {
            if (!lost_contents && !first_failure()) {
                check_belongings(&bystanders[i].kept[kept]);
            }
            destroy_belongings(&bystanders[i].kept[kept]);
        }
    }
    started = 0;
    lost_contents = false;
}
