#include "paint.h"

#include <string.h>

const layout_shape layout_shapes[LAYOUTS] = {
    [PACKED] = {"packed", {8, 0}, 0, 4},
    /* A few dozen of these fill an arena. */
    [WIDE] = {"wide", {GESSO_MAX_VERTEX_STRIDE, 0}, 0, 1024},
    [SPLIT] = {"split", {4, 8}, 1, 0},
    [INSTANCED] = {"instanced", {8, 4}, 1, 0},
};

static uint32_t least_of(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}

static uint32_t bits_of(float depth) {
    uint32_t bits = 0;
    memcpy(&bits, &depth, sizeof bits);
    return bits;
}

static uint32_t byte_of(float channel) {
    /* NaN becomes 0. */
    return channel > 0 ? (uint32_t)((channel < 1 ? channel : 1) * 255 + 0.5F) : 0;
}

static void fill(image *filled, uint32_t texel) {
    for (uint32_t i = 0; filled && i < SIDE * SIDE; i++) {
        filled->texels[i / SIDE][i % SIDE] = texel;
    }
}

void run_nothing(const work *self) {
    (void)self;
}

void run_loads(const work *self) {
    const gesso_pass_desc *desc = &self->attached->desc;
    gesso_color clear = desc->color[0].clear;
    if (desc->color[0].load == GESSO_LOAD_CLEAR) {
        fill(self->attached->color_image, byte_of(clear.r) | byte_of(clear.g) << 8 |
                                              byte_of(clear.b) << 16 | byte_of(clear.a) << 24);
    }
    if (desc->depth.load == GESSO_LOAD_CLEAR && !desc->depth.read_only) {
        fill(self->attached->depth_image, bits_of(desc->depth.clear.value));
    }
}

/* Only clears reach a multisampled image, so the mean of its samples is any one of them. */
void run_stores(const work *self) {
    const attachments *attached = self->attached;
    if (attached->resolve_image) {
        *attached->resolve_image = *attached->color_image;
    }
    if (attached->desc.color[0].store == GESSO_STORE_DISCARD) {
        fill(attached->color_image, 0);
    }
    if (attached->desc.depth.store == GESSO_STORE_DISCARD && !attached->desc.depth.read_only) {
        fill(attached->depth_image, 0);
    }
}

/* Which of `size` pixels or texels holds the centre of a cell of the grid. */
static uint32_t scale_cell(uint32_t cell, uint32_t size) {
    return (2 * cell + 1) * size / (2 * SIDE);
}

static uint32_t wrap_cell(gesso_wrap wrap, uint32_t cell, uint32_t size) {
    uint32_t texel = scale_cell(cell, size);
    if (texel < size) {
        return texel;
    }
    if (wrap == GESSO_WRAP_CLAMP) {
        return size - 1;
    }
    return wrap == GESSO_WRAP_MIRROR ? 2 * size - 1 - texel : texel - size;
}

static uint32_t sample(const bindings *bound, uint32_t word) {
    const texture_model *texture = &bound->texture->texture;
    const image *from = texture->images[least_of(word >> 16 & 3, texture->info.mips - 1)]
                                       [least_of(word >> 20 & 7, texture->info.layers - 1)];
    uint32_t texel = from->texels[wrap_cell(bound->wrap, word >> 12 & 15, from->height)]
                                 [wrap_cell(bound->wrap, word >> 8 & 15, from->width)];
    if (texture->info.format == GESSO_FORMAT_BGRA8) {
        return (texel & 0xFF00FF00) | (texel & 0xFF) << 16 | (texel >> 16 & 0xFF);
    }
    if (texture->info.format == GESSO_FORMAT_DEPTH32F) {
        float depth = 0;
        memcpy(&depth, &texel, sizeof depth);
        return byte_of(depth) | 0xFF000000;
    }
    return texel;
}

static uint32_t shade(const work *self, uint32_t word) {
    const bindings *bound = &self->bound;
    switch (bound->pipeline->pipeline.shading) {
    case SAMPLED:
    case PER_DRAW:
    case TO_IMAGE:
        return stir(stir(word, sample(bound, word)), bound->tint);
    case LAYERED:
        return stir(word, sample(bound, word));
    case STORED:
    case TO_BUFFER:
        return stir(word, word_at(bound->source, (size_t)self->data.entry * WORD));
    case TABLED:
        return stir(word, self->data.rows[self->data.entry][1]);
    default:
        return word;
    }
}

static uint32_t add_colors(uint32_t one, uint32_t other) {
    uint32_t sum = 0;
    for (uint32_t shift = 0; shift < 32; shift += 8) {
        sum |= least_of((one >> shift & 0xFF) + (other >> shift & 0xFF), 0xFF) << shift;
    }
    return sum;
}

static bool contains(gesso_rect area, int32_t x, int32_t y) {
    return x >= area.x && x - area.x < area.width && y >= area.y && y - area.y < area.height;
}

/* The bits of floats from 0 to 1 are in the order of their values. */
static bool passes_depth_test(const work *self, blending how, int32_t x, int32_t y) {
    if (how < NEAREST) {
        return true;
    }
    uint32_t *stored = &self->attached->depth_image->texels[y][x];
    uint32_t depth = bits_of(self->data.depth);
    if (how == ADD_BEHIND || depth >= *stored) {
        return how == ADD_BEHIND && depth > *stored;
    }
    *stored = depth;
    return true;
}

static void paint_point(const work *self, uint32_t word) {
    const bindings *bound = &self->bound;
    blending how = bound->pipeline->pipeline.blending;
    image *target = self->attached->color_image;
    gesso_rect view = bound->viewport;
    int32_t x = view.x + (int32_t)scale_cell(word & 7, (uint32_t)view.width);
    int32_t y = view.y + (int32_t)scale_cell(word >> 3 & 7, (uint32_t)view.height);
    if (!contains((gesso_rect){0, 0, (int32_t)target->width, (int32_t)target->height}, x, y) ||
        !contains(bound->scissor, x, y) || !passes_depth_test(self, how, x, y)) {
        return;
    }
    if (self->query) {
        self->query->samples_passed++;
    }
    uint32_t color = shade(self, word) & self->data.mask;
    uint32_t *pixel = &target->texels[y][x];
    if (how == ADD || how == ADD_BEHIND) {
        *pixel = add_colors(*pixel, color);
    } else {
        uint32_t replaced = how == BY_CONSTANT ? bound->constant : UINT32_MAX;
        *pixel = (color & replaced) | (*pixel & ~replaced);
    }
}

static void paint_vertex(const work *self, uint32_t vertex, uint32_t instance) {
    const layout_shape *shape = &layout_shapes[self->layout];
    size_t element = self->layout == INSTANCED ? instance : vertex;
    uint32_t first = word_at(self->streams[0], (size_t)vertex * shape->strides[0]);
    uint32_t second =
        word_at(self->streams[shape->second_stream],
                element * shape->strides[shape->second_stream] + shape->second_offset);
    uint32_t word = stir(stir(first, self->data.salt), second);
    if (self->bound.pipeline->pipeline.shading == COUNTED) {
        word = stir(stir(word, vertex), instance);
    }
    paint_point(self, word);
}

static gesso_indexed_draw_command command_at(const work *self, size_t index) {
    gesso_indexed_draw_command indexed;
    gesso_draw_command plain;
    if (self->indices) {
        memcpy(&indexed, self->commands + index * sizeof indexed, sizeof indexed);
        return indexed;
    }
    memcpy(&plain, self->commands + index * sizeof plain, sizeof plain);
    return (gesso_indexed_draw_command){plain.count, plain.instances, plain.first, 0,
                                        plain.first_instance};
}

static uint32_t index_at(const work *self, uint32_t position) {
    if (!self->indices) {
        return position;
    }
    uint32_t index = 0;
    memcpy(&index, self->indices + (size_t)position * self->index_size, self->index_size);
    return index;
}

void run_draws(const work *self) {
    for (uint32_t i = 0; i < self->command_count; i++) {
        gesso_indexed_draw_command command = command_at(self, i);
        for (uint32_t point = 0; point < command.count * command.instances; point++) {
            uint32_t index = index_at(self, command.first + point % command.count);
            paint_vertex(self, index + (uint32_t)command.base_vertex,
                         command.first_instance + point / command.count);
        }
    }
}

static gesso_dispatch_command groups_of(const work *self) {
    gesso_dispatch_command groups;
    memcpy(&groups, self->commands, sizeof groups);
    return groups;
}

void run_buffer_dispatch(const work *self) {
    gesso_dispatch_command groups = groups_of(self);
    for (uint32_t index = 0; index < 64; index++) {
        if (index % 4 < groups.x && index / 4 % 4 < groups.y && index / 16 < groups.z) {
            uint8_t *place = self->target + (size_t)index * WORD;
            uint32_t word = stir(shade(self, stir(index, self->data.salt)), word_at(place, 0));
            word &= self->data.mask;
            memcpy(place, &word, sizeof word);
        }
    }
}

void run_image_dispatch(const work *self) {
    gesso_dispatch_command groups = groups_of(self);
    for (uint32_t y = 0; y < groups.y; y++) {
        for (uint32_t x = 0; x < groups.x; x++) {
            self->canvas->texels[y][x] = shade(self, stir(x + 4 * y, self->data.salt));
        }
    }
}

work *record(object *pass, void (*run)(const work *self)) {
    pass_model *recorder = &pass->pass;
    work *added = allocate(sizeof *added);
    added->run = run;
    added->attached = &recorder->root->pass.attached;
    added->bound = recorder->bound;
    added->query = recorder->query;
    if (recorder->last) {
        added->next = recorder->last->next;
        recorder->last->next = added;
    }
    recorder->last = added;
    return added;
}

void catch_up(void) {
    /* An open part can still add work before the end. */
    while (model.first_pass && model.first_pass->pass.parts == 0) {
        pass_model *first = &model.first_pass->pass;
        for (; first->done->next; first->done = first->done->next) {
            first->done->next->run(first->done->next);
        }
        if (model.first_pass->live) {
            return;
        }
        model.first_pass = first->next;
    }
}
