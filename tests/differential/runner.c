/* gesso-differential-API: runs the shaders that gesso-differential sends, through the public API.
 */
#include "harness/exit_status.h"
#include "pictures.h"
#include "protocol.h"

#include <gesso/gesso.h>
#include <stdlib.h>
#include <string.h>

enum { TARGETS = FLOAT_TARGETS + UINT_TARGETS, TEXEL_BYTES = 16 };

static struct request {
    way way;
    unsigned char shader[MAX_SHADER_BYTES];
    size_t shader_size;
    block_data blocks[RUNS][BLOCK_COUNT];
} request;

static run_results results[RUNS];
static gesso_texture targets[TARGETS], pictures[PICTURES], table;
static gesso_sampler repeating, clamping;
static char first_error[1024];

static void note_error(const gesso_error *error, void *user) {
    (void)user;
    if (!*first_error) {
        snprintf(first_error, sizeof first_error, "%s: %s", error->call, error->message);
    }
}

static bool read_request(void) {
    char line[8];
    if (!fgets(line, sizeof line, stdin)) {
        return false;
    }
    request.way = (way)(*line - '0');
    bool whole = read_hex_line(stdin, request.shader, MAX_SHADER_BYTES, &request.shader_size);
    for (size_t i = 0; i < (size_t)RUNS * BLOCK_COUNT && whole; i++) {
        block_data *data = &request.blocks[i / BLOCK_COUNT][i % BLOCK_COUNT];
        whole = read_hex_line(stdin, data->bytes, MAX_BLOCK_BYTES, &data->size);
    }
    return whole;
}

static gesso_bytes given(uint32_t run, block which) {
    return (gesso_bytes){request.blocks[run][which].bytes, request.blocks[run][which].size};
}

static gesso_buffer create_storage(gesso_bytes data) {
    return gesso_buffer_create(&(gesso_buffer_desc){.data = data, .usage = GESSO_BUFFER_STORAGE});
}

static void bind_pictures(gesso_pass pass, const gesso_reflection *reflection) {
    for (uint32_t slot = 0; reflection && slot < GESSO_MAX_TEXTURE_SLOTS; slot++) {
        const char *name = reflection->textures[slot].name;
        if (reflection->textures[slot].used) {
            const char *digit = strpbrk(name, "0123456789");
            gesso_texture_activate(pass, slot, digit ? pictures[*digit - '0'] : table,
                                   strstr(name, "clamping") ? clamping : repeating);
        }
    }
}

static gesso_mesh create_point(void) {
    float vertex[1 + ATTRIBUTE_COUNT][4] = {{0, 0, 0.5F, 1}};
    memcpy(vertex + 1, given(0, ATTRIBUTES).data, sizeof vertex - sizeof *vertex);
    gesso_mesh_desc desc = {.vertices = GESSO_BYTES(vertex)};
    for (uint32_t i = 0; i <= ATTRIBUTE_COUNT; i++) {
        desc.layout.attributes[i].format = GESSO_VERTEX_FLOAT4;
    }
    return gesso_mesh_create(&desc);
}

static gesso_pass begin_pass(void) {
    if (request.way == DISPATCHES) {
        return gesso_compute_begin(NULL);
    }
    gesso_pass_desc desc = {0};
    for (uint32_t i = 0; i < TARGETS; i++) {
        desc.color[i].texture = targets[i];
        desc.color[i].clear = (gesso_color){CLEAR_VALUE, CLEAR_VALUE, CLEAR_VALUE, CLEAR_VALUE};
    }
    return gesso_pass_begin(&desc);
}

static void read_targets(void) {
    for (size_t i = 0; i < TARGETS; i++) {
        unsigned char texels[RUNS][TEXEL_BYTES] = {0};
        gesso_texture_read(targets[i], &(gesso_read_desc){.output = GESSO_OUTPUT(texels)});
        for (uint32_t run = 0; run < RUNS; run++) {
            memcpy(results[run].targets.bytes + i * TEXEL_BYTES, texels[run], TEXEL_BYTES);
            results[run].targets.size = (i + 1) * TEXEL_BYTES;
        }
    }
}

/* Ends the pass, and fills in the results. */
static void make_runs(gesso_pass pass, gesso_mesh point) {
    bool writes = request.way >= WRITING_DRAWS;
    gesso_buffer work[RUNS] = {0};
    for (uint32_t run = 0; run < RUNS; run++) {
        if (writes) {
            work[run] = create_storage(given(run, WORK));
            gesso_storage_activate(pass, 1, (gesso_buffer_range){.buffer = work[run]});
        }
        if (request.way == DISPATCHES) {
            gesso_dispatch(pass, 1, 1, 1, given(run, DRAW));
        } else {
            gesso_draw(pass, point, given(run, DRAW));
        }
    }
    gesso_pass_end(pass);
    memset(results, 0, sizeof results);
    for (uint32_t run = 0; run < RUNS && writes; run++) {
        block_data *written = &results[run].work;
        written->size = given(run, WORK).size;
        gesso_buffer_read(work[run], 0, (gesso_output){written->bytes, written->size});
        gesso_buffer_destroy(work[run]);
    }
    if (request.way != DISPATCHES) {
        read_targets();
    }
}

static void check_merging(void) {
    static const unsigned expected[] = {
        [DIRECT_DRAWS] = RUNS, [MERGED_DRAWS] = 1, [WRITING_DRAWS] = RUNS};
    unsigned made = (unsigned)gesso_frame_stats().api_draws;
    if (request.way < DISPATCHES && made != expected[request.way]) {
        gesso_report(GESSO_ERROR_STATE, "gesso_frame_stats", "%u API draws in place of %u", made,
                     expected[request.way]);
    }
}

/* A specialisation constant that defaults to 0 wants the digit that ends its name. */
static gesso_pipeline create_pipeline(gesso_shader shader, const gesso_reflection *reflection) {
    gesso_pipeline_desc desc = {.shader = shader, .topology = GESSO_POINTS};
    for (size_t i = 0, set = 0; reflection && i < GESSO_MAX_CONSTANTS; i++) {
        const char *name = reflection->constants[i].name;
        if (name && reflection->constants[i].value == 0) {
            desc.constants[set++] = (gesso_constant){name, name[strlen(name) - 1] - '0'};
        }
    }
    return gesso_pipeline_create(&desc);
}

static void run_request(void) {
    gesso_shader shader = gesso_shader_create((gesso_bytes){request.shader, request.shader_size});
    gesso_reflection *reflection = gesso_shader_reflect(shader);
    gesso_pipeline pipeline = create_pipeline(shader, reflection);
    gesso_buffer source = create_storage(given(0, SOURCE));
    gesso_mesh point = create_point();

    gesso_pass pass = begin_pass();
    gesso_pipeline_activate(pass, pipeline);
    gesso_uniforms_set(pass, 0, given(0, UNIFORMS));
    gesso_storage_activate(pass, 0, (gesso_buffer_range){.buffer = source});
    bind_pictures(pass, reflection);
    make_runs(pass, point);

    gesso_mesh_destroy(point);
    gesso_reflection_free(reflection);
    gesso_buffer_destroy(source);
    gesso_pipeline_destroy(pipeline);
    gesso_shader_destroy(shader);
    gesso_frame_end();
    check_merging();
}

static void answer(void) {
    if (*first_error) {
        printf(FAILED "%s\n", first_error);
    } else {
        puts(RESULTS);
        for (uint32_t run = 0; run < RUNS; run++) {
            write_hex_line(stdout, results[run].targets.bytes, results[run].targets.size);
            write_hex_line(stdout, results[run].work.bytes, results[run].work.size);
        }
    }
    *first_error = '\0';
    fflush(stdout);
}

static void create_targets(void) {
    for (uint32_t i = 0; i < TARGETS; i++) {
        gesso_format format = i < FLOAT_TARGETS ? GESSO_FORMAT_RGBA32F : GESSO_FORMAT_RGBA32_UINT;
        targets[i] = gesso_texture_create(&(gesso_texture_desc){
            .format = format, .width = 2, .height = RUNS / 2, .usage = GESSO_TEXTURE_TARGET});
    }
}

static gesso_texture create_picture(uint32_t picture) {
    float values[MAX_PICTURE_TEXELS * 4];
    size_t count = 0;
    picture_shape top = shape_of_picture(picture, 0);
    for (uint32_t level = 0; level < top.levels; level++) {
        picture_shape shape = shape_of_picture(picture, level);
        for (uint32_t i = 0; i < shape.width * shape.height * 4; i++) {
            values[count++] = picture_value(picture, level, i / 4, i % 4);
        }
    }
    return gesso_texture_create(&(gesso_texture_desc){.format = GESSO_FORMAT_RGBA32F,
                                                      .width = top.width,
                                                      .height = top.height,
                                                      .mips = top.levels,
                                                      .manual_mips = true,
                                                      .data = {values, count * sizeof *values}});
}

static gesso_sampler create_sampler(gesso_wrap wrap) {
    return gesso_sampler_create(&(gesso_sampler_desc){.min_filter = GESSO_FILTER_NEAREST,
                                                      .mag_filter = GESSO_FILTER_NEAREST,
                                                      .mip_filter = GESSO_FILTER_NEAREST,
                                                      .wrap_u = wrap,
                                                      .wrap_v = wrap});
}

static uint32_t features_of_device(void) {
    const gesso_caps *caps = gesso_get_caps();
    return TEXTURES | (caps->max_table_textures ? TABLES : 0) |
           (caps->fragment_writes ? FRAGMENT_WRITES : 0) |
           (caps->fine_derivatives ? FINE_DERIVATIVES : 0) | (caps->subgroup_size ? SUBGROUPS : 0) |
           (caps->half_floats ? HALF_FLOATS : 0) | (caps->clip_distances ? CLIP_DISTANCES : 0);
}

static void create_pictures(void) {
    for (uint32_t i = 0; i < PICTURES; i++) {
        pictures[i] = create_picture(i);
    }
    if (features_of_device() & TABLES) {
        table = gesso_texture_table(&(gesso_table_desc){.textures = pictures, .count = PICTURES});
    }
    repeating = create_sampler(GESSO_WRAP_REPEAT);
    clamping = create_sampler(GESSO_WRAP_CLAMP);
}

int main(int count, char **arguments) {
    bool debug = count == 2 && strcmp(arguments[1], "--debug") == 0;
    if (count != 1 && !debug) {
        fputs("usage: gesso-differential-API [--debug]\ngesso-differential starts it.\n", stderr);
        return EXIT_USAGE;
    }
    if (!gesso_init(&(gesso_desc){.debug = debug, .ignore_leaks = true})) {
        return EXIT_FAILURE;
    }
    gesso_set_error_handler(note_error, NULL);
    create_targets();
    create_pictures();
    printf(READY "%u %s on %s\n", features_of_device(), gesso_backend(),
           gesso_get_caps()->adapter.name);
    fflush(stdout);
    while (read_request()) {
        run_request();
        answer();
    }
    gesso_shutdown();
    return EXIT_SUCCESS;
}
