/* Each creation and map that Direct3D can refuse, refused in turn. */
#include "d3d11_layer.h"

#include "d3d11_copy.glsl.h"

#include <gesso/native_d3d11.h>
#include <stdlib.h>

/* Some work, which says whether its results were right. It goes on whatever fails. */
typedef bool errand(void);

static gesso_error_code first_error;
static size_t host_blocks;

static void keep_first_error(const gesso_error *error, void *user) {
    (void)user;
    first_error = first_error ? first_error : error->code;
}

static void *count_block(void *memory, size_t size, void *user) {
    (void)user;
    host_blocks += memory == NULL;
    return realloc(memory, size);
}

static void uncount_block(void *memory, void *user) {
    (void)user;
    host_blocks--;
    free(memory);
}

static void count_host_blocks(void) {
    gesso_shutdown();
    forget_native_calls();
    gesso_set_allocator(&(gesso_allocator){.reallocate = count_block, .deallocate = uncount_block});
}

/* Every Direct3D object holds a reference to its device, which may be NULL. */
static void shut_down_and_expect_no_leak(ID3D11Device *device) {
    gesso_shutdown();
    EXPECT_EQ(device ? ID3D11Device_Release(device) : 0, 0);
    EXPECT_EQ(host_blocks, 0);
}

/* Gives the device if a call failed. Otherwise the errand must have come out right. */
static ID3D11Device *attempt(errand *run, HRESULT result, gesso_error_code code) {
    first_error = GESSO_OK;
    gesso_set_error_handler(keep_first_error, NULL);
    fail_new_native_call(result);
    bool right = run();
    ID3D11Device *failed = take_native_failure();
    watch_errors();
    EXPECT_EQ(first_error, failed ? code : GESSO_OK);
    EXPECT_EQ(right, !failed);
    return failed;
}

static void exhaust_each_call(errand *run, gesso_desc desc, uint32_t least_calls) {
    count_host_blocks();
    start_device(desc);
    uint32_t calls = 0;
    for (ID3D11Device *device; (device = attempt(run, E_OUTOFMEMORY, GESSO_ERROR_MEMORY));
         calls++) {
        note("after %u calls", calls + 1);
        ID3D11Device_Release(device);
    }
    EXPECT(calls >= least_calls);
    ID3D11Device *device = gesso_d3d11_get_device();
    ID3D11Device_AddRef(device);
    shut_down_and_expect_no_leak(device);
    gesso_set_allocator(NULL);
}

static bool first_word_is(gesso_texture texture, uint32_t layer, uint32_t expected) {
    uint32_t word = ~expected;
    gesso_read_desc desc = {.region = {.width = 1, .height = 1, .layer = layer},
                            .output = GESSO_OUTPUT(word)};
    return gesso_texture_read(texture, &desc) && word == expected;
}

static gesso_texture one_texel(gesso_texture_kind kind, gesso_format format, uint32_t usage) {
    return gesso_texture_create(&(gesso_texture_desc){
        .kind = kind, .format = format, .width = 1, .height = 1, .usage = usage});
}

static bool draw_a_square(void) {
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    solid shape = solid_at(WHOLE, WHITE, 0);
    gesso_draw(pass, square_mesh(), GESSO_BYTES(shape));
    return gesso_pass_end(pass) && first_word_is(target, 0, WHITE);
}

static bool clear_integers(void) {
    gesso_texture target = one_texel(GESSO_TEXTURE_3D, GESSO_FORMAT_R32_UINT, GESSO_TEXTURE_TARGET);
    gesso_pass_desc desc = {.color[0] = {.texture = target, .clear.r = 7}};
    return gesso_pass_end(gesso_pass_begin(&desc)) && first_word_is(target, 0, 7);
}

static bool read_depth_of_a_cube(void) {
    enum { FACE = 3, ONE_AS_A_FLOAT = 0x3F800000 };
    gesso_texture depth = one_texel(GESSO_TEXTURE_CUBE, GESSO_FORMAT_DEPTH24_STENCIL8, 0);
    gesso_pass_desc desc = {.depth = {.texture = depth, .layer = FACE}};
    return gesso_pass_end(gesso_pass_begin(&desc)) && first_word_is(depth, FACE, ONE_AS_A_FLOAT);
}

static bool view_a_cube_and_copy_it_to_a_volume(void) {
    const uint32_t faces[GESSO_CUBE_FACES] = {RED};
    gesso_texture cube = gesso_texture_create(&(gesso_texture_desc){
        .kind = GESSO_TEXTURE_CUBE, .width = 1, .height = 1, .data = GESSO_BYTES(faces)});
    gesso_texture volume = one_texel(GESSO_TEXTURE_3D, GESSO_FORMAT_RGBA8, 0);
    return gesso_texture_view(&(gesso_view_desc){.texture = cube, .kind = GESSO_TEXTURE_ARRAY})
               .id &&
           gesso_texture_copy(&(gesso_copy_desc){.source = cube, .target = volume}) &&
           first_word_is(volume, 0, RED);
}

static gesso_buffer_range words(gesso_bytes data, uint32_t usage) {
    return (gesso_buffer_range){
        .buffer = gesso_buffer_create(&(gesso_buffer_desc){.data = data, .usage = usage})};
}

static bool dispatch_indirectly(void) {
    const uint32_t source = 7;
    const gesso_dispatch_command groups = {1, 1, 1};
    uint32_t times = 0;
    gesso_buffer_range count = words(GESSO_BYTES(times), GESSO_BUFFER_STORAGE);
    gesso_buffer_range command = words(GESSO_BYTES(groups), GESSO_BUFFER_INDIRECT);
    gesso_texture image = one_texel(GESSO_TEXTURE_3D, GESSO_FORMAT_R32_UINT, GESSO_TEXTURE_STORAGE);
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, make_pipeline(d3d11_copy_shader));
    gesso_storage_append(pass, D3D11_COPY_SOURCE, GESSO_BYTES(source), sizeof source, NULL);
    gesso_storage_activate(pass, D3D11_COPY_COUNT, count);
    gesso_storage_image_activate(pass, D3D11_COPY_TARGET, image, 0);
    gesso_dispatch_indirect(pass, command, GESSO_NO_BYTES);
    return gesso_pass_end(pass) && first_word_is(image, 0, source) &&
           gesso_buffer_read(count.buffer, 0, GESSO_OUTPUT(times)) && times == 1;
}

CASE_WITHOUT_DEVICE(d3d11_failures, in_a_draw) {
    exhaust_each_call(draw_a_square, (gesso_desc){0}, 12);
}

CASE_WITHOUT_DEVICE(d3d11_failures, in_a_clear_of_integers) {
    exhaust_each_call(clear_integers, (gesso_desc){.minimum_caps = true}, 12);
}

CASE_WITHOUT_DEVICE(d3d11_failures, in_a_read_of_depth) {
    exhaust_each_call(read_depth_of_a_cube, (gesso_desc){0}, 12);
}

CASE_WITHOUT_DEVICE(d3d11_failures, in_views_and_copies) {
    exhaust_each_call(view_a_cube_and_copy_it_to_a_volume, (gesso_desc){0}, 6);
}

CASE_WITHOUT_DEVICE(d3d11_failures, in_a_dispatch) {
    exhaust_each_call(dispatch_indirectly, (gesso_desc){.feature_level = GESSO_FEATURE_LEVEL_11_0},
                      12);
}

CASE(d3d11_failures, removal_shows_in_any_call) {
    forget_native_calls();
    uint32_t calls = 0;
    for (ID3D11Device *lost;
         (lost = attempt(draw_a_square, DXGI_ERROR_DEVICE_REMOVED, GESSO_ERROR_DEVICE_LOST));
         calls++) {
        note("after %u calls", calls + 1);
        REQUIRE(gesso_is_lost() && gesso_recover(ignore_lost_contents, NULL));
        EXPECT_EQ(ID3D11Device_Release(lost), 0);
    }
    EXPECT(calls >= 12);
}

static bool start(void) {
    return gesso_init(NULL);
}

/* The layer is in place from the first device on. */
CASE(d3d11_failures, in_starting) {
    count_host_blocks();
    uint32_t calls = 0;
    for (ID3D11Device *device; (device = attempt(start, E_OUTOFMEMORY, GESSO_ERROR_MEMORY));
         calls++) {
        shut_down_and_expect_no_leak(device);
    }
    EXPECT(calls >= 4);
    shut_down_and_expect_no_leak(NULL);
    gesso_set_allocator(NULL);
}

CASE(d3d11_failures, too_many_states_are_a_limit) {
    forget_native_calls();
    fail_new_native_call(D3D11_ERROR_TOO_MANY_UNIQUE_STATE_OBJECTS);
    gesso_sampler_desc desc = {.min_lod = 3, .label = "rough"};
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "rough 4096", gesso_sampler_create(&desc).id);
    ID3D11Device_Release(take_native_failure());
}
