/*
 * A million objects, which the GPU culls and draws by itself. The program makes the same few calls
 * in every frame, and never learns what is in view.
 */
#include "shell/drawing.h"
#include "shell/maths.h"
#include "shell/shapes.h"

#include "culling.glsl.h"
#include "culling_commands.glsl.h"
#include "culling_table.glsl.h"
#include "culling_test.glsl.h"

enum { SIDE = 100, OBJECTS = SIDE * SIDE * SIDE, SPACING = 4, SKIN_SIDE = 16 };

/* As in the shaders. */
enum { SHAPES = SHAPE_FACETED_COUNT, ROOM = 16384, SKINS = 64 };

static const gesso_color HAZE = {0.02F, 0.035F, 0.07F, 1};

static gesso_buffer_range objects, lists, tallies, ranges, plan;
static gesso_mesh shapes;
static gesso_texture skins;
static gesso_pipeline test, command, shade;

static gesso_buffer_range create_storage(const char *label, size_t size, uint32_t more_usage) {
    return (gesso_buffer_range){.buffer = gesso_buffer_create(&(gesso_buffer_desc){
                                    .size = size,
                                    .usage = GESSO_BUFFER_STORAGE | more_usage,
                                    .label = label,
                                })};
}

/* Each lies somewhere in its own cell of a grid. */
static void scatter_objects(void) {
    static culling_test_object slab[SIDE * SIDE];
    objects = create_storage("objects", OBJECTS * sizeof *slab, 0);
    for (uint32_t z = 0; z < SIDE && !run_failed(); z++) {
        for (uint32_t i = 0; i < COUNT_OF(slab); i++) {
            const uint32_t cell[3] = {i % SIDE, i / SIDE, z};
            uint32_t number = z * SIDE * SIDE + i;
            for (uint32_t axis = 0; axis < 3; axis++) {
                float within = 0.2F + 0.6F * random_unit(number, axis);
                slab[i].place[axis] = ((float)cell[axis] + within - 0.5F * SIDE) * SPACING;
            }
            slab[i].look = (uint32_t)(65536 * random_unit(number, 3));
        }
        gesso_buffer_write(objects.buffer, z * sizeof slab, GESSO_BYTES(slab));
    }
}

static void group_shapes(void) {
    gesso_mesh meshes[SHAPES];
    gesso_mesh_range places[SHAPES] = {0};
    for (shape kind = 0; kind < SHAPE_FACETED_COUNT; kind++) {
        meshes[kind] = shape_create(kind);
    }
    shapes = gesso_mesh_group(&(gesso_mesh_group_desc){meshes, SHAPES, places, "shapes"});
    ranges = create_storage("ranges", sizeof places, 0);
    gesso_buffer_write(ranges.buffer, 0, GESSO_BYTES(places));
}

/* Stripes or checks, each in a colour of its own. */
static void paint_skins(bool in_table) {
    static uint8_t texels[SKINS][SKIN_SIDE * SKIN_SIDE][4];
    for (uint32_t skin = 0; skin < SKINS; skin++) {
        for (uint32_t i = 0; i < SKIN_SIDE * SKIN_SIDE; i++) {
            bool dark = (i % SKIN_SIDE / 4 + skin % 2 * (i / SKIN_SIDE / 4)) % 2;
            for (uint32_t channel = 0; channel < 3; channel++) {
                float hue = cosf(TURN * ((float)skin / SKINS + (float)channel / 3));
                texels[skin][i][channel] = to_byte((0.7F + 0.3F * hue) * (dark ? 0.75F : 1));
            }
        }
    }
    gesso_texture_desc desc = {
        .format = GESSO_FORMAT_RGBA8_SRGB,
        .width = SKIN_SIDE,
        .height = SKIN_SIDE,
        .mips = GESSO_MIPS_ALL,
        .label = "skins",
    };
    if (in_table) {
        gesso_texture each[SKINS];
        for (uint32_t skin = 0; skin < SKINS; skin++) {
            desc.data = GESSO_BYTES(texels[skin]);
            each[skin] = gesso_texture_create(&desc);
        }
        skins = gesso_texture_table(&(gesso_table_desc){each, SKINS, "skins"});
    } else {
        desc.kind = GESSO_TEXTURE_ARRAY;
        desc.layers = SKINS;
        desc.data = GESSO_BYTES(texels);
        skins = gesso_texture_create(&desc);
    }
}

static void start(sample_context *context) {
    (void)context;
    const gesso_caps *caps = gesso_get_caps();
    if (!caps->compute || !caps->indirect || !caps->vertex_storage) {
        gesso_report(GESSO_ERROR_UNSUPPORTED, "",
                     "culling needs compute shaders, indirect draws and storage buffers in the "
                     "vertex stage, which this device lacks");
        return;
    }
    scatter_objects();
    group_shapes();
    bool has_tables = caps->max_table_textures >= SKINS;
    paint_skins(has_tables);
    lists = create_storage("lists", (size_t)SHAPES * ROOM * sizeof(culling_test_object), 0);
    tallies = create_storage("tallies", SHAPES * sizeof(uint32_t), 0);
    plan = create_storage("plan", sizeof(uint32_t) + SHAPES * sizeof(gesso_indexed_draw_command),
                          GESSO_BUFFER_INDIRECT);

    test = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(culling_test_shader),
    });
    command = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(culling_commands_shader),
    });
    shade = gesso_pipeline_create(&(gesso_pipeline_desc){
        .shader = gesso_shader_create(has_tables ? culling_table_shader : culling_shader),
        .cull = GESSO_CULL_BACK,
        .depth = {.test = GESSO_LESS, .write = true},
    });
}

static void cull(const sample_view *view) {
    gesso_buffer_fill(tallies, 0);
    gesso_pass pass = gesso_compute_begin("cull");
    gesso_pipeline_activate(pass, test);
    gesso_uniforms_set(pass, CULLING_TEST_CAMERA, GESSO_BYTES(view->camera));
    gesso_storage_activate(pass, CULLING_TEST_OBJECTS, objects);
    gesso_storage_activate(pass, CULLING_TEST_LISTS, lists);
    gesso_storage_activate(pass, CULLING_TEST_TALLIES, tallies);
    gesso_dispatch(pass, OBJECTS / CULLING_TEST_GROUP_SIZE_X, 1, 1, GESSO_NO_BYTES);

    gesso_pipeline_activate(pass, command);
    gesso_storage_activate(pass, CULLING_COMMANDS_RANGES, ranges);
    gesso_storage_activate(pass, CULLING_COMMANDS_PLAN, plan);
    gesso_storage_activate(pass, CULLING_COMMANDS_TALLIES, tallies);
    gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
    gesso_pass_end(pass);
}

static void draw(const sample_context *context, const sample_view *view) {
    (void)context;
    cull(view);
    gesso_pass pass = begin_multisampled(view, HAZE);
    gesso_pipeline_activate(pass, shade);
    gesso_uniforms_set(pass, CULLING_CAMERA, GESSO_BYTES(view->camera));
    gesso_storage_activate(pass, CULLING_LISTS, lists);
    gesso_texture_activate(pass, CULLING_SKINS, skins, GESSO_DEFAULT_SAMPLER);
    gesso_draw_indirect(pass, &(gesso_indirect_desc){
                                  .geometry.mesh = shapes,
                                  .commands = {.buffer = plan.buffer, .offset = sizeof(uint32_t)},
                                  .counter = plan,
                                  .data = GESSO_BYTES(HAZE),
                              });
    gesso_pass_end(pass);
}

REGISTER_SAMPLE(
    culling, .summary = "a million objects, culled by the GPU and shown by one draw",
    .camera = {.distance = 40, .yaw = 0.5F, .pitch = 0.3F, .field_of_view = 0.8F, .drift = 0.02F},
    .start = start, .draw = draw);
