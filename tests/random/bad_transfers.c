/* Bad transfers to and from objects that exist. */
#include "mistakes.h"

#define NO_WRITE(code, ...) REFUSED(code, gesso_texture_write(texture, DESC(write, __VA_ARGS__)))
#define NO_READ(code, ...) REFUSED(code, gesso_texture_read(texture, DESC(read, __VA_ARGS__)))
#define NO_COPY(code, ...) REFUSED(code, gesso_texture_copy(DESC(copy, __VA_ARGS__)))

static void transfer_buffers(void) {
    const object *found = some_buffer(0);
    gesso_buffer buffer = HANDLE(buffer, found);
    size_t size = found->buffer.size;
    gesso_buffer_range transient = transient_supply(8, UINT32_MAX).range;
    say("buffer = %s", found->name);
    REFUSED(GESSO_ERROR_RANGE, gesso_buffer_write(buffer, 1, BYTES(size)));
    REFUSED(GESSO_ERROR_RANGE, gesso_buffer_write(buffer, SIZE_MAX, BYTES(2)));
    REFUSED(GESSO_ERROR_RANGE, gesso_buffer_write(buffer, 256, BYTES(huge_size())));
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_buffer_write(buffer, 0, NO_DATA_OF(4)));
    REFUSED(GESSO_ERROR_USAGE, gesso_buffer_write(transient.buffer, 0, BYTES(4)));
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_buffer_fill(RANGE(buffer, 2, 4), 1));
    REFUSED(GESSO_ERROR_RANGE, gesso_buffer_copy(buffer, huge_size(), RANGE(buffer, 0, 256)));
    REFUSED(GESSO_ERROR_RANGE, gesso_buffer_copy(buffer, 0, RANGE(buffer, 256, huge_size())));
    REFUSED(GESSO_ERROR_USAGE, gesso_buffer_copy(buffer, 0, transient));
    REFUSED(GESSO_ERROR_RANGE, gesso_buffer_read(buffer, size, OUTPUT(1)));
    REFUSED(GESSO_ERROR_RANGE, gesso_buffer_read(buffer, huge_size(), OUTPUT(256)));
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_buffer_read(buffer, 0, (gesso_output){NULL, 4}));
    REFUSED(GESSO_ERROR_RANGE, gesso_buffer_request(RANGE(buffer, size, 0)).id);
    REFUSED(GESSO_ERROR_RANGE, gesso_buffer_request(RANGE(buffer, huge_size(), 256)).id);
    REFUSED(GESSO_ERROR_USAGE, gesso_buffer_request(transient).id);
    IGNORED(GESSO_ERROR_USAGE, gesso_buffer_destroy(transient.buffer));
}

static void transfer_meshes(void) {
    const object *found = some_mesh(DRAWN_WHOLE | HAS_INDICES);
    gesso_mesh mesh = HANDLE(mesh, found);
    size_t stride = layout_shapes[found->mesh.layout].strides[0];
    uint32_t vertices = found->mesh.vertex_count;
    uint32_t indices = found->mesh.index_count;
    const uint32_t zero = 0;
    const uint32_t past_last[] = {vertices};
    say("mesh = %s", found->name);
    REFUSED(GESSO_ERROR_RANGE,
            gesso_mesh_write_vertices(mesh, 0, outside(vertices), BYTES(stride)));
    REFUSED(GESSO_ERROR_RANGE, gesso_mesh_write_vertices(mesh, outside(STREAMS), 0, BYTES(8)));
    REFUSED(GESSO_ERROR_SIZE, gesso_mesh_write_vertices(mesh, 0, 0, BYTES(stride - 1)));
    REFUSED(GESSO_ERROR_LIMIT, gesso_mesh_write_vertices(mesh, 0, 0, BYTES(huge_size())));
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_mesh_write_vertices(mesh, 0, 0, NO_DATA_OF(stride)));
    REFUSED(GESSO_ERROR_RANGE, gesso_mesh_write_indices(mesh, outside(indices), GESSO_BYTES(zero)));
    REFUSED(GESSO_ERROR_RANGE, gesso_mesh_write_indices(mesh, 0, GESSO_BYTES(past_last)));
    REFUSED(GESSO_ERROR_SIZE, gesso_mesh_write_indices(mesh, 0, BYTES(3)));
    REFUSED(GESSO_ERROR_LIMIT, gesso_mesh_write_indices(mesh, 0, BYTES(huge_size())));
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_mesh_write_indices(mesh, 0, NO_DATA_OF(4)));
}

static gesso_region bad_region(const object *texture) {
    gesso_region whole = whole_level(texture, 0);
    uint32_t huge = huge_count();
    const gesso_region regions[] = {
        {.level = outside(texture->texture.info.mips)},
        {.x = 1, .width = whole.width, .height = 1},
        {.x = huge, .width = 2, .height = 1},
        {.y = 2, .width = 1, .height = huge},
        {.width = 1},
        {.layer = whole.layers},
        {.layer = 2, .layers = huge},
    };
    gesso_region region = regions[below(COUNT_OF(regions))];
    say("outside = %ux%ux%u at %u,%u,%u of level %u", region.width, region.height, region.layers,
        region.x, region.y, region.layer, region.level);
    return region;
}

static void transfer_texels(void) {
    const object *found = some_texture(WHOLE | ONE_SAMPLE | COLOR | UNLOCKED);
    gesso_texture texture = HANDLE(texture, found);
    say("texture = %s", found->name);
    gesso_region outside = bad_region(found);
    const gesso_region texel = {.width = 1, .height = 1};
    NO_WRITE(GESSO_ERROR_RANGE, outside, .data = BYTES(SPARE_BYTES));
    NO_WRITE(GESSO_ERROR_SIZE, texel, .data = BYTES(3));
    NO_WRITE(GESSO_ERROR_SIZE, texel, BYTES(4), .pitch.row = 3);
    NO_WRITE(GESSO_ERROR_SIZE, texel, BYTES(4), .pitch.layer = 3);
    NO_WRITE(GESSO_ERROR_ARGUMENT, texel, .data = NO_DATA_OF(4));
    NO_READ(GESSO_ERROR_RANGE, outside, .output = OUTPUT(SPARE_BYTES));
    NO_READ(GESSO_ERROR_SIZE, texel, .output = OUTPUT(3));
    NO_READ(GESSO_ERROR_ARGUMENT, texel, .output.size = 4);
    if (found->texture.info.height > 1) {
        NO_WRITE(GESSO_ERROR_SIZE, .data = BYTES(SPARE_BYTES), .pitch.row = huge_size());
        NO_READ(GESSO_ERROR_SIZE, .output = OUTPUT(SPARE_BYTES), .pitch.row = huge_size());
    }
    NO_COPY(GESSO_ERROR_RANGE, texture, outside, .target = texture);
    NO_COPY(GESSO_ERROR_RANGE, texture, texel, texture, .x = huge_count());
    NO_COPY(GESSO_ERROR_RANGE, texture, texel, texture, .level = huge_count());
    REFUSED(GESSO_ERROR_RANGE, gesso_texture_request(texture, outside).id);
    REFUSED(
        GESSO_ERROR_RANGE,
        gesso_texture_stream(texture, DESC(stream, outside, .staging = gesso_staging_create(4))));
    REFUSED(GESSO_ERROR_SIZE,
            gesso_texture_stream(texture, DESC(stream, texel, .staging = gesso_staging_create(3))));
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_texture_stream(texture, DESC(stream, .staging = NULL)));
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_texture_stream(texture, NULL));
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_texture_write(texture, NULL));
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_texture_read(texture, NULL));
    REFUSED(GESSO_ERROR_ARGUMENT, gesso_texture_copy(NULL));
    REFUSED(GESSO_ERROR_STATE, gesso_texture_finalize(texture));
}

static void transfer_against_usage(void) {
    const object *found = some_texture(0);
    gesso_texture texture = HANDLE(texture, found);
    gesso_texture plain = HANDLE(texture, some_texture(WHOLE | ONE_SAMPLE | COLOR | UNLOCKED));
    say("texture = %s", found->name);
    if (!has(found, WHOLE | ONE_SAMPLE)) {
        NO_READ(GESSO_ERROR_USAGE, .output = OUTPUT(SPARE_BYTES));
        NO_COPY(GESSO_ERROR_USAGE, .source = texture, .target = plain);
        NO_COPY(GESSO_ERROR_USAGE, .source = plain, .target = texture);
    } else if (has(found, DEPTH)) {
        NO_COPY(GESSO_ERROR_MISMATCH, .source = texture, .target = plain);
    }
    if (!has(found, WHOLE | ONE_SAMPLE | COLOR)) {
        NO_WRITE(GESSO_ERROR_USAGE, .data = BYTES(SPARE_BYTES));
    }
    if (!has(found, LOCKABLE)) {
        REFUSED(GESSO_ERROR_USAGE, gesso_texture_lock(texture).data);
    }
    if (!has(found, MAKES_MIPS)) {
        REFUSED(GESSO_ERROR_USAGE, gesso_texture_generate_mips(texture));
    }
    if (has(found, LOCKED)) {
        NO_WRITE(GESSO_ERROR_STATE, .data = BYTES(SPARE_BYTES));
        NO_COPY(GESSO_ERROR_STATE, .source = plain, .target = texture);
    }
}

static void take_results(void) {
    const object *readback = pick(READBACK, 0);
    const object *query = pick(QUERY, 0);
    if (readback) {
        gesso_readback handle = HANDLE(readback, readback);
        REFUSED(GESSO_ERROR_SIZE, gesso_readback_take(handle, OUTPUT(readback->readback.size - 1)));
        REFUSED(GESSO_ERROR_ARGUMENT, gesso_readback_take(handle, (gesso_output){NULL, SIZE_MAX}));
    }
    if (query) {
        REFUSED(GESSO_ERROR_ARGUMENT, gesso_query_result(HANDLE(query, query), NULL));
        IGNORED(model.first_pass ? GESSO_ERROR_STATE : GESSO_ERROR_USAGE,
                gesso_timestamp(HANDLE(query, query)));
    }
}

void transfer_badly(void) {
    static void (*const lists[])(void) = {transfer_buffers, transfer_meshes, transfer_texels,
                                          transfer_against_usage, take_results};
    lists[below(COUNT_OF(lists))]();
}
