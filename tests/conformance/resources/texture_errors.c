/* The rules for making textures and views, on both sides of each boundary. */
#include "support/model.h"
#include "support/words.h"

#define SUBJECT(...) (&(gesso_texture_desc){__VA_ARGS__, .label = "subject"})
#define REFUSED(code, words, ...) \
    EXPECT_REFUSED(GESSO_ERROR_##code, words, gesso_texture_create(SUBJECT(__VA_ARGS__)).id)
#define ACCEPTED(...) EXPECT(gesso_texture_create(SUBJECT(__VA_ARGS__)).id != 0)

/* The last texel of the largest texture can be written and read. One more is refused. */
static void expect_limit(gesso_texture_kind kind, int axis, uint32_t limit) {
    note("kind %d, axis %d", kind, axis);
    gesso_texture_desc desc = {.kind = kind, .width = 1, .height = 1, .label = "subject"};
    gesso_region last = {.width = 1, .height = 1};
    uint32_t *const sizes[] = {&desc.width, &desc.height, &desc.layers};
    uint32_t *const corner[] = {&last.x, &last.y, &last.layer};
    *sizes[axis] = limit;
    *corner[axis] = limit - 1;
    model largest = filled_model(desc, 1);
    model_write(&largest, last, 2);
    EXPECT_BYTES(read_texels(largest.texture, last), model_get(&largest, last).data, sizeof(rgba));

    *sizes[axis] = limit + 1;
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, limit_words("subject", limit),
                   gesso_texture_create(&desc).id);
    *sizes[axis] = UINT32_MAX;
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "subject 4294967295", gesso_texture_create(&desc).id);
}

CASE(texture_errors, sizes) {
    const gesso_caps *caps = gesso_get_caps();
    REFUSED(LIMIT, "subject width", .width = 0, .height = 1);
    REFUSED(LIMIT, "subject height", .width = 1, .height = 0);
    REFUSED(LIMIT, "subject 5 4", .width = 15, .height = 3, .mips = 5);
    REFUSED(LIMIT, "subject mips", .kind = GESSO_TEXTURE_ARRAY, .width = 1, .height = 1,
            .layers = 2, .mips = 2);

    /* Where each dimension is legal, the bytes come to 2 to the 32nd and more. */
    REFUSED(LIMIT, caps->max_texture_size < 16384 ? "subject width" : "subject bytes",
            .format = GESSO_FORMAT_RGBA32F, .width = 16384, .height = 16384);
    REFUSED(LIMIT, "subject bytes", .kind = GESSO_TEXTURE_ARRAY, .width = caps->max_texture_size,
            .height = caps->max_texture_size, .layers = caps->max_texture_layers);
    REFUSED(LIMIT, caps->max_texture_size_3d < 1024 ? "subject width" : "subject bytes",
            .kind = GESSO_TEXTURE_3D, .width = 1024, .height = 1024, .layers = 257);
    if (device_has(MULTISAMPLING)) {
        REFUSED(LIMIT, caps->max_texture_size < 8193 ? "subject width" : "subject bytes",
                .width = 8193, .height = 8192, .samples = 4);
    }
    EXPECT_EQ(end_frame().texture_memory, 0);

    ACCEPTED(.width = 15, .height = 3, .mips = 4);
    ACCEPTED(.kind = GESSO_TEXTURE_3D, .width = 1, .height = 1, .layers = 2, .mips = 2);
    for (int axis = 0; axis < 3; axis++) {
        expect_limit(GESSO_TEXTURE_3D, axis, caps->max_texture_size_3d);
    }
    expect_limit(GESSO_TEXTURE_2D, 0, caps->max_texture_size);
    expect_limit(GESSO_TEXTURE_2D, 1, caps->max_texture_size);
    expect_limit(GESSO_TEXTURE_ARRAY, 2, caps->max_texture_layers);
}

#define SQUARE .width = 4, .height = 4

CASE(texture_errors, fields_that_conflict) {
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_texture_create(NULL).id);
    REFUSED(ARGUMENT, "kind", SQUARE, .kind = GESSO_TEXTURE_KIND_COUNT);
    REFUSED(ARGUMENT, "format", SQUARE, .format = GESSO_FORMAT_COUNT);
    REFUSED(ARGUMENT, "texels", SQUARE, .texels = GESSO_TEXEL_POLICY_COUNT);
    REFUSED(ARGUMENT, "usage", SQUARE, .usage = 4);
    if (device_has(COMPUTE)) {
        ACCEPTED(SQUARE, .usage = GESSO_TEXTURE_TARGET | GESSO_TEXTURE_STORAGE);
    }

    REFUSED(ARGUMENT, "subject 2", SQUARE, .layers = 2);
    REFUSED(ARGUMENT, "subject 4x3", .kind = GESSO_TEXTURE_CUBE, .width = 4, .height = 3);
    REFUSED(ARGUMENT, "subject 12", SQUARE, .kind = GESSO_TEXTURE_CUBE, .layers = 12);
    REFUSED(ARGUMENT, "subject 7", SQUARE, .kind = GESSO_TEXTURE_CUBE_ARRAY, .layers = 7);
    if (device_has(CUBE_ARRAYS)) {
        ACCEPTED(SQUARE, .kind = GESSO_TEXTURE_CUBE_ARRAY, .layers = 18);
    }

    REFUSED(UNSUPPORTED, "subject 3", SQUARE, .samples = 3);
    REFUSED(UNSUPPORTED, "subject 5", SQUARE, .samples = 5);
    REFUSED(ARGUMENT, "subject samples", SQUARE, .samples = 4, .mips = 2);
    REFUSED(ARGUMENT, "subject samples", SQUARE, .samples = 4, .kind = GESSO_TEXTURE_ARRAY);
    REFUSED(ARGUMENT, "subject samples", SQUARE, .samples = 4, .usage = GESSO_TEXTURE_STORAGE);
    ACCEPTED(SQUARE, .samples = device_has(MULTISAMPLING) ? 4 : 1, .mips = 1);

    REFUSED(USAGE, "subject", SQUARE, .samples = 4, .data = noise_bytes(256, 1));
    REFUSED(USAGE, "subject", SQUARE, .format = GESSO_FORMAT_DEPTH32F, .data = noise_bytes(64, 1));
    REFUSED(ARGUMENT, "NULL", SQUARE, .data = {NULL, 64});
}

CASE(texture_errors, data_that_is_too_short) {
    REFUSED(SIZE, "subject 63 64", SQUARE, .data = noise_bytes(63, 1));
    ACCEPTED(SQUARE, .data = noise_bytes(64, 1));
    ACCEPTED(SQUARE, .data = noise_bytes(65, 1));
    REFUSED(SIZE, "subject 383 384", SQUARE, .kind = GESSO_TEXTURE_CUBE,
            .data = noise_bytes(383, 1));
    gesso_format blocks = some_block_format();
    if (blocks) {
        REFUSED(SIZE, "subject 31 32", .format = blocks, .width = 5, .height = 5,
                .data = noise_bytes(31, 1));
        ACCEPTED(.format = blocks, .width = 5, .height = 5, .data = noise_bytes(32, 1));
    }

    REFUSED(SIZE, "subject", SQUARE, .mips = 3, .manual_mips = true, .data = noise_bytes(83, 1));
    REFUSED(SIZE, "subject", SQUARE, .mips = 3, .manual_mips = true, .data = noise_bytes(64, 1));
    ACCEPTED(SQUARE, .mips = 3, .manual_mips = true, .data = noise_bytes(84, 1));
    REFUSED(ARGUMENT, "subject row_pitch", SQUARE, .mips = 3, .manual_mips = true, .row_pitch = 20,
            .data = noise_bytes(200, 1));

    REFUSED(SIZE, "subject 15 16", SQUARE, .row_pitch = 15, .data = noise_bytes(64, 1));
    ACCEPTED(SQUARE, .row_pitch = 16, .data = noise_bytes(64, 1));
    REFUSED(SIZE, "subject 66 67", SQUARE, .row_pitch = 17, .data = noise_bytes(66, 1));
    ACCEPTED(SQUARE, .row_pitch = 17, .data = noise_bytes(67, 1));
    /* Three times this pitch wraps round to 2. */
    REFUSED(SIZE, "subject", SQUARE, .row_pitch = SIZE_MAX / 3 + 1, .data = noise_bytes(64, 1));
}

static gesso_texture_desc cube_with_last_face(gesso_texture_desc last) {
    gesso_texture_desc cube = {.label = "sky"};
    for (int face = 0; face < GESSO_CUBE_FACES - 1; face++) {
        cube.faces[face] = gesso_texture_create(SUBJECT(SQUARE));
    }
    last.label = "odd";
    cube.faces[GESSO_CUBE_FACES - 1] = gesso_texture_create(&last);
    return cube;
}

CASE(texture_errors, faces_that_do_not_fit) {
    static const gesso_texture_desc misfits[] = {
        {.width = 5, .height = 5},
        {.width = 4, .height = 3},
        {SQUARE, .format = GESSO_FORMAT_RGBA8_SRGB},
        {SQUARE, .kind = GESSO_TEXTURE_ARRAY},
        {SQUARE, .kind = GESSO_TEXTURE_CUBE},
        {SQUARE, .samples = 4},
    };
    for (size_t i = 0; i < COUNT_OF(misfits); i++) {
        note("misfit %zu", i);
        if (misfits[i].samples > 1 && !device_has(MULTISAMPLING)) {
            continue;
        }
        gesso_texture_desc cube = cube_with_last_face(misfits[i]);
        EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "sky odd", gesso_texture_create(&cube).id);
    }

    note("faces that fit");
    const gesso_texture_desc good = cube_with_last_face((gesso_texture_desc){SQUARE});
    gesso_texture_desc cube = good;
    cube.faces[2] = (gesso_texture){0};
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "", gesso_texture_create(&cube).id);
    cube.faces[2] = gesso_texture_view(&(gesso_view_desc){.texture = good.faces[2]});
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "view", gesso_texture_create(&cube).id);
    cube = good;
    cube.data = noise_bytes(384, 1);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "sky", gesso_texture_create(&cube).id);
    cube = good;
    cube.usage = GESSO_TEXTURE_TARGET;
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "sky", gesso_texture_create(&cube).id);
    cube = good;
    cube.width = 5;
    EXPECT_REFUSED(GESSO_ERROR_MISMATCH, "sky", gesso_texture_create(&cube).id);
    cube.width = 4;
    EXPECT(gesso_texture_create(&cube).id != 0);
}

#define VIEW(...) gesso_texture_view(&(gesso_view_desc){__VA_ARGS__}).id
#define VIEW_REFUSED(code, words, ...) EXPECT_REFUSED(GESSO_ERROR_##code, words, VIEW(__VA_ARGS__))

CASE(texture_errors, views_outside_their_texture) {
    gesso_texture array = make_model(small_texture(GESSO_TEXTURE_ARRAY)).texture;
    EXPECT(VIEW(.texture = array, .first_level = 3, .first_layer = 2) != 0);
    EXPECT(VIEW(.texture = array, .first_level = 1, .levels = 3, .first_layer = 1, .layers = 2) !=
           0);
    VIEW_REFUSED(RANGE, "subject levels 4", .texture = array, .first_level = 4);
    VIEW_REFUSED(RANGE, "subject levels", .texture = array, .first_level = 1, .levels = 4);
    VIEW_REFUSED(RANGE, "subject levels", .texture = array, .first_level = 2,
                 .levels = UINT32_MAX - 1);
    VIEW_REFUSED(RANGE, "subject layers 3", .texture = array, .first_layer = 3);
    VIEW_REFUSED(RANGE, "subject layers", .texture = array, .first_layer = 1, .layers = 3);
    VIEW_REFUSED(RANGE, "subject layers", .texture = array, .first_layer = UINT32_MAX, .layers = 2);

    gesso_texture part = {VIEW(.texture = array, .first_level = 1, .levels = 2)};
    EXPECT(VIEW(.texture = part, .first_level = 1) != 0);
    VIEW_REFUSED(RANGE, "levels", .texture = part, .first_level = 2);

    if (device_has(CUBE_ARRAYS)) {
        gesso_texture cubes = make_model(small_texture(GESSO_TEXTURE_CUBE_ARRAY)).texture;
        VIEW_REFUSED(RANGE, "subject 6", .texture = cubes, .kind = GESSO_TEXTURE_CUBE,
                     .first_layer = 6);
        VIEW_REFUSED(ARGUMENT, "subject 5", .texture = cubes, .layers = 5);
    }
    VIEW_REFUSED(RANGE, "subject", .texture = make_model(small_texture(GESSO_TEXTURE_3D)).texture,
                 .first_layer = 1);

    VIEW_REFUSED(MISMATCH, "subject BGRA8", .texture = array, .format = GESSO_FORMAT_BGRA8);
    VIEW_REFUSED(MISMATCH, "subject stencil", .texture = array, .aspect = GESSO_ASPECT_STENCIL);
    VIEW_REFUSED(MISMATCH, "stencil", .texture = make_target(GESSO_FORMAT_DEPTH32F, 1, 1),
                 .aspect = GESSO_ASPECT_STENCIL);
    VIEW_REFUSED(ARGUMENT, "kind", .texture = array, .kind = GESSO_TEXTURE_KIND_COUNT);
    VIEW_REFUSED(ARGUMENT, "format", .texture = array, .format = GESSO_FORMAT_COUNT);
    VIEW_REFUSED(ARGUMENT, "aspect", .texture = array, .aspect = GESSO_ASPECT_COUNT);
    VIEW_REFUSED(HANDLE, "", .levels = 1);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_texture_view(NULL).id);
}

CASE(texture_errors, views_of_the_wrong_kind) {
    /* A row for each kind of texture, and a column for each kind of view. */
    static const char *const allowed[] = {"yy---", "yy---", "yyyy-", "yyyy-", "----y"};
    for (gesso_texture_kind of = GESSO_TEXTURE_2D; of < GESSO_TEXTURE_KIND_COUNT;
         of = next_kind(of)) {
        gesso_texture texture = make_model(small_texture(of)).texture;
        for (gesso_texture_kind as = GESSO_TEXTURE_2D; as < GESSO_TEXTURE_KIND_COUNT;
             as = next_kind(as)) {
            note("kind %d as kind %d", of, as);
            if (allowed[of - GESSO_TEXTURE_2D][as - GESSO_TEXTURE_2D] == 'y') {
                EXPECT(VIEW(.texture = texture, .kind = as) != 0);
            } else {
                VIEW_REFUSED(MISMATCH, "subject", .texture = texture, .kind = as);
            }
        }
    }
}

CASE_NEEDING(texture_errors, views_of_samples_are_flat, MULTISAMPLING) {
    gesso_texture sampled = gesso_texture_create(SUBJECT(SQUARE, .samples = 4));
    EXPECT(VIEW(.texture = sampled, .kind = GESSO_TEXTURE_2D) != 0);
    VIEW_REFUSED(MISMATCH, "subject", .texture = sampled, .kind = GESSO_TEXTURE_ARRAY);
}
