/*
 * OpenGL ES takes flat varyings from a primitive's last vertex, and Gesso from its first. So a draw
 * that could tell the difference gets new indices, which the host works out from the real ones.
 */
#include "es_internal.h"

#include "common/seam/uploads.h"

/* An indirect command can ask for any number. */
enum { MAX_ROTATED_VERTICES = 1 << 26, CORNERS = 3 };

/* A larger list is freed after its draw, beside whose work a new one costs little. */
enum { KEPT_LIST_BYTES = 4 << 20 };

static gso_array list;

void gso_es_release_rotated_indices(void) {
    gso_array_free(&list);
}

typedef struct assembly {
    bool lines, strip;
    uint32_t seen;   /* vertices since the draw began or restarted */
    uint32_t before; /* the vertex before `last` */
    uint32_t last;
    uint32_t *output;
} assembly;

static void add_vertex(assembly *so_far, uint32_t vertex) {
    uint32_t corners = so_far->lines ? 2 : CORNERS;
    so_far->seen++;
    bool completes = so_far->strip ? so_far->seen >= corners : so_far->seen % corners == 0;
    if (completes && so_far->lines) {
        *so_far->output++ = vertex;
        *so_far->output++ = so_far->last;
    } else if (completes) {
        /* Every other triangle of a strip winds the other way. */
        bool turned = so_far->strip && so_far->seen % 2 == 0;
        *so_far->output++ = turned ? vertex : so_far->last;
        *so_far->output++ = turned ? so_far->last : vertex;
        *so_far->output++ = so_far->before;
    }
    so_far->before = so_far->last;
    so_far->last = vertex;
}

static bool add_indexed(assembly *so_far, const gesso_indexed_draw_command *draw) {
    gso_buffer *buffer = gso_gl_drawing.indices;
    size_t size = gso_gl_drawing.index_size;
    size_t available = buffer->size / size;
    if (draw->first >= available) {
        return false;
    }
    size_t count = GSO_MIN(draw->count, available - draw->first);
    const void *indices =
        gso_es_begin_reading((gso_buffer_span){buffer, draw->first * size, count * size});
    if (!indices) {
        return false;
    }
    bool wide = size == sizeof(uint32_t);
    for (size_t i = 0; i < count; i++) {
        uint32_t index = wide ? ((const uint32_t *)indices)[i] : ((const uint16_t *)indices)[i];
        if (so_far->strip && index == (wide ? UINT32_MAX : UINT16_MAX)) {
            so_far->seen = 0;
        } else {
            add_vertex(so_far, index + (uint32_t)draw->base_vertex);
        }
    }
    return gso_es_end_reading(buffer);
}

static bool stage_rotated(const gso_draw *draw, bool indexed, gso_buffer_span *rotated) {
    uint32_t count = draw->plain.count;
    if (count > MAX_ROTATED_VERTICES) {
        return gso_fail(GESSO_ERROR_LIMIT,
                        "a draw with flat varyings has %u vertices; this device's limit is %d",
                        count, MAX_ROTATED_VERTICES);
    }
    if (count == 0 || !gso_array_reserve(&list, sizeof(uint32_t) * CORNERS * count)) {
        return false;
    }
    GLenum mode = gso_gl_drawing.mode;
    assembly so_far = {
        .lines = mode == GL_LINES || mode == GL_LINE_STRIP,
        .strip = mode == GL_TRIANGLE_STRIP || mode == GL_LINE_STRIP,
        .output = (uint32_t *)list.data,
    };
    if (indexed && !add_indexed(&so_far, &draw->indexed)) {
        return false;
    }
    for (uint32_t i = 0; !indexed && i < count; i++) {
        add_vertex(&so_far, draw->plain.first + i);
    }
    size_t size = (size_t)((uint8_t *)so_far.output - list.data);
    if (size == 0 || !gso_stage_upload((gesso_bytes){list.data, size}, rotated)) {
        return false;
    }
    rotated->size = size;
    return true;
}

bool gso_es_rotate_indices(const gso_draw *draw, bool indexed, gso_buffer_span *rotated) {
    bool staged = stage_rotated(draw, indexed, rotated);
    if (list.capacity > KEPT_LIST_BYTES) {
        gso_array_free(&list);
    }
    return staged;
}
