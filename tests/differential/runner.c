/* gesso-differential-API: runs the shaders that gesso-differential sends, through the public API.
 */
#include "harness/exit_status.h"
#include "protocol.h"

#include <gesso/gesso.h>
#include <stdlib.h>
#include <string.h>

enum { TARGETS = FLOAT_TARGETS + UINT_TARGETS, TEXEL_BYTES = 16 };

static struct request {
    way way;
    unsigned char shader[MAX_SHADER_BYTES];
    size_t shader_size;
    block_data blocks[RUNS][BLOCK_COUNT]; /* the results replace those of WORK */
} request;

static gesso_texture targets[TARGETS];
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

static void bind(gesso_pass pass, gesso_pipeline pipeline, gesso_buffer source) {
    gesso_pipeline_activate(pass, pipeline);
    gesso_uniforms_set(pass, 0, given(0, UNIFORMS));
    gesso_storage_activate(pass, 0, (gesso_buffer_range){.buffer = source});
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

static void draw(gesso_pipeline pipeline, gesso_buffer source) {
    gesso_mesh point = create_point();
    gesso_pass_desc desc = {0};
    for (uint32_t i = 0; i < TARGETS; i++) {
        desc.color[i].texture = targets[i];
        desc.color[i].clear = (gesso_color){CLEAR_VALUE, CLEAR_VALUE, CLEAR_VALUE, CLEAR_VALUE};
    }
    gesso_pass pass = gesso_pass_begin(&desc);
    bind(pass, pipeline, source);
    for (uint32_t run = 0; run < RUNS; run++) {
        gesso_draw(pass, point, given(run, DRAW));
    }
    gesso_pass_end(pass);
    gesso_mesh_destroy(point);
    for (size_t i = 0; i < TARGETS; i++) {
        unsigned char texels[RUNS][TEXEL_BYTES] = {0};
        gesso_texture_read(targets[i], &(gesso_read_desc){.output = GESSO_OUTPUT(texels)});
        for (uint32_t run = 0; run < RUNS; run++) {
            block_data *results = &request.blocks[run][WORK];
            memcpy(results->bytes + i * TEXEL_BYTES, texels[run], TEXEL_BYTES);
            results->size = (i + 1) * TEXEL_BYTES;
        }
    }
}

static void dispatch(gesso_pipeline pipeline, gesso_buffer source) {
    gesso_buffer work[RUNS];
    gesso_pass pass = gesso_compute_begin(NULL);
    bind(pass, pipeline, source);
    for (uint32_t run = 0; run < RUNS; run++) {
        work[run] = create_storage(given(run, WORK));
        gesso_storage_activate(pass, 1, (gesso_buffer_range){.buffer = work[run]});
        gesso_dispatch(pass, 1, 1, 1, given(run, DRAW));
    }
    gesso_pass_end(pass);
    for (uint32_t run = 0; run < RUNS; run++) {
        block_data *results = &request.blocks[run][WORK];
        gesso_buffer_read(work[run], 0, (gesso_output){results->bytes, results->size});
        gesso_buffer_destroy(work[run]);
    }
}

static void check_merging(void) {
    static const unsigned expected[] = {[DIRECT_DRAWS] = RUNS, [MERGED_DRAWS] = 1};
    unsigned made = (unsigned)gesso_frame_stats().api_draws;
    if (request.way < DISPATCHES && made != expected[request.way]) {
        gesso_report(GESSO_ERROR_STATE, "gesso_frame_stats", "%u API draws in place of %u", made,
                     expected[request.way]);
    }
}

/* A specialisation constant that defaults to 0 wants the digit that ends its name. */
static gesso_pipeline create_pipeline(gesso_shader shader) {
    gesso_pipeline_desc desc = {.shader = shader, .topology = GESSO_POINTS};
    gesso_reflection *reflection = gesso_shader_reflect(shader);
    for (size_t i = 0, set = 0; reflection && i < GESSO_MAX_CONSTANTS; i++) {
        const char *name = reflection->constants[i].name;
        if (name && reflection->constants[i].value == 0) {
            desc.constants[set++] = (gesso_constant){name, name[strlen(name) - 1] - '0'};
        }
    }
    gesso_pipeline pipeline = gesso_pipeline_create(&desc);
    gesso_reflection_free(reflection);
    return pipeline;
}

static void run_request(void) {
    gesso_shader shader = gesso_shader_create((gesso_bytes){request.shader, request.shader_size});
    gesso_pipeline pipeline = create_pipeline(shader);
    gesso_buffer source = create_storage(given(0, SOURCE));
    (request.way == DISPATCHES ? dispatch : draw)(pipeline, source);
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
            write_hex_line(stdout, given(run, WORK).data, given(run, WORK).size);
        }
    }
    *first_error = '\0';
    fflush(stdout);
}

static void create_targets(void) {
    for (uint32_t i = 0; i < TARGETS; i++) {
        gesso_format format = i < FLOAT_TARGETS ? GESSO_FORMAT_RGBA32F : GESSO_FORMAT_RGBA32_UINT;
        targets[i] = gesso_texture_create(&(gesso_texture_desc){
            .format = format, .width = RUNS, .height = 1, .usage = GESSO_TEXTURE_TARGET});
    }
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
    printf(READY "%s on %s\n", gesso_backend(), gesso_get_caps()->adapter.name);
    fflush(stdout);
    while (read_request()) {
        run_request();
        answer();
    }
    gesso_shutdown();
    return EXIT_SUCCESS;
}
