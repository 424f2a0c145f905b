/* Steps that make textures, views and samplers. */
#include "steps.h"

enum { SAMPLES = 4 };

static const char *const shape_names[] = {"", "2D", "array", "cube", "cube array", "3D"};

static uint32_t size_at(uint32_t size, uint32_t level) {
    return size >> level ? size >> level : 1;
}

static gesso_texture_kind kind_for(uint32_t traits) {
    static const gesso_texture_kind kinds[] = {GESSO_TEXTURE_2D,   GESSO_TEXTURE_2D,
                                               GESSO_TEXTURE_2D,   GESSO_TEXTURE_ARRAY,
                                               GESSO_TEXTURE_CUBE, GESSO_TEXTURE_3D};
    if (traits & (FLAT | CANVAS)) {
        return GESSO_TEXTURE_2D;
    }
    return traits & ARRAY ? GESSO_TEXTURE_ARRAY : kinds[below(COUNT_OF(kinds))];
}

/* Few sizes, so that textures often share an array or fit one pass. */
static void choose_size(gesso_texture_info *info) {
    static const uint32_t sizes[][2] = {{SIDE, SIDE}, {SIDE, SIDE}, {4, 4}, {4, 4}, {7, 3}};
    const uint32_t *size = sizes[below(COUNT_OF(sizes) - (device.oddity != ODD_SIZES))];
    info->width = size[0];
    info->height = size[1];
}

static void choose_shape(uint32_t traits, gesso_texture_info *info) {
    if (info->width == 0) {
        choose_size(info);
    }
    info->kind = kind_for(traits);
    if ((info->kind == GESSO_TEXTURE_CUBE && info->width != info->height) ||
        (info->kind == GESSO_TEXTURE_3D && traits & DEPTH)) {
        info->kind = GESSO_TEXTURE_ARRAY;
    }
    info->layers = info->kind == GESSO_TEXTURE_2D ? 1 : between(1, 4);
    info->layers = info->kind == GESSO_TEXTURE_CUBE ? GESSO_CUBE_FACES : info->layers;
    bool has_mips = info->width >= 4 && (traits & MAKES_MIPS || one_in(3));
    info->mips = has_mips ? between(2, LEVELS) : 1;
    info->samples = 1;
}

static void choose_use(uint32_t traits, gesso_texture_info *info) {
    gesso_format_features can = gesso_format_query(GESSO_FORMAT_RGBA8);
    bool only_sampled =
        traits & ONLY_SAMPLED || (!(traits & (TARGET | CANVAS | DEPTH)) && one_in(2));
    bool stored = traits & CANVAS || (!only_sampled && !(traits & DEPTH) && can.storage &&
                                      info->kind == GESSO_TEXTURE_2D && one_in(3));
    bool target = traits & (TARGET | DEPTH) || (!only_sampled && (!stored || one_in(2)));
    info->usage = (target ? GESSO_TEXTURE_TARGET : 0U) | (stored ? GESSO_TEXTURE_STORAGE : 0U);
    info->format = only_sampled && device.oddity == SWAPPED_CHANNELS && one_in(3)
                       ? GESSO_FORMAT_BGRA8
                       : GESSO_FORMAT_RGBA8;
    info->format = traits & DEPTH ? GESSO_FORMAT_DEPTH32F : info->format;
    if (traits == (TARGET | COLOR) && can.sample_counts & SAMPLES && one_in(2)) {
        *info = (gesso_texture_info){
            GESSO_TEXTURE_2D, GESSO_FORMAT_RGBA8,  info->width, info->height, 1, 1,
            SAMPLES,          GESSO_TEXTURE_TARGET};
    }
}

static uint32_t traits_of(const gesso_texture_info *info) {
    return (info->samples == 1 ? ONE_SAMPLE : 0U) | (info->usage ? 0U : ONLY_SAMPLED) |
           (info->format == GESSO_FORMAT_DEPTH32F ? DEPTH : COLOR) |
           (info->usage & GESSO_TEXTURE_TARGET ? TARGET : 0U) |
           (info->usage & GESSO_TEXTURE_STORAGE && info->kind == GESSO_TEXTURE_2D ? CANVAS : 0U) |
           (info->kind == GESSO_TEXTURE_2D ? FLAT : 0U) |
           (info->kind == GESSO_TEXTURE_ARRAY ? ARRAY : 0U);
}

static object *add_texture(const gesso_texture_info *info) {
    object *made = add_object(TEXTURE, traits_of(info) | WHOLE | ARRIVED);
    made->texture.info = *info;
    for (uint32_t level = 0; level < info->mips; level++) {
        for (uint32_t layer = 0; layer < layers_in(made, level); layer++) {
            image *added = made->texture.images[level][layer] = allocate(sizeof *added);
            added->width = size_at(info->width, level);
            added->height = size_at(info->height, level);
        }
    }
    return made;
}

static gesso_bytes first_texels(object *texture) {
    if (has(texture, MAKES_MIPS)) {
        contents top = top_level_for(texture);
        set_top_level(texture, top.bytes);
        return (gesso_bytes){top.bytes, top.size};
    }
    size_t room = sizeof(image) * LEVELS * LAYERS;
    uint8_t *bytes = allocate(room);
    fill_with_words(bytes, room, UINT32_MAX);
    size_t size = 0;
    for (uint32_t level = 0; level < texture->texture.info.mips; level++) {
        gesso_region region = whole_level(texture, level);
        scatter(texture, region, bytes + size);
        size += (size_t)region.width * region.height * region.layers * WORD;
    }
    return (gesso_bytes){bytes, size};
}

object *new_texture(uint32_t traits, uint32_t width, uint32_t height) {
    gesso_texture_info info = {.width = width, .height = height};
    choose_shape(traits, &info);
    choose_use(traits, &info);
    object *made = add_texture(&info);
    bool writable = has(made, COLOR | ONE_SAMPLE);
    bool given = writable && !one_in(4);
    made->traits |=
        writable && info.mips > 1 && (traits & MAKES_MIPS || one_in(4)) ? MAKES_MIPS : 0U;
    made->texture.set_only = one_in(3) && !(given && traits & LOCKABLE);
    made->traits |= writable && !(given && made->texture.set_only) ? LOCKABLE : 0U;
    gesso_texture_desc desc = {
        .kind = info.kind,
        .format = info.format,
        .width = info.width,
        .height = info.height,
        .layers = info.layers,
        .mips = info.mips,
        .samples = info.samples,
        .usage = info.usage,
        .manual_mips = !has(made, MAKES_MIPS),
        .texels = made->texture.set_only ? GESSO_TEXELS_SET_ONLY : GESSO_TEXELS_KEEP,
        .no_copy = one_in(8),
        .label = made->name,
    };
    desc.data = given ? first_texels(made) : GESSO_NO_BYTES;
    say("%s = gesso_texture_create(%s %s, %ux%ux%u, %u%s mips, %u samples, usage %u%s%s%s)",
        made->name, shape_names[info.kind], gesso_format_describe(info.format)->name, info.width,
        info.height, info.layers, info.mips, desc.manual_mips ? " manual" : "", info.samples,
        info.usage, given ? ", data" : "", made->texture.set_only ? ", set-only" : "",
        desc.no_copy ? ", no_copy" : "");
    set_id(made, gesso_texture_create(&desc).id);
    return made;
}

object *some_texture(uint32_t traits) {
    object *found = pick(TEXTURE, traits);
    return found ? found : new_texture(traits, 0, 0);
}

void create_texture(void) {
    static const uint32_t choices[] = {0, 0, FLAT, FLAT, TARGET | COLOR, DEPTH};
    new_texture(choices[below(COUNT_OF(choices))], 0, 0);
}

void create_view(void) {
    object *viewed = some_texture(ONE_SAMPLE);
    gesso_texture_info info = viewed->texture.info;
    bool depth_cube = info.kind == GESSO_TEXTURE_CUBE && has(viewed, DEPTH);
    if (info.kind == GESSO_TEXTURE_3D || (depth_cube && !gesso_get_caps()->depth_copies)) {
        return;
    }
    gesso_view_desc desc = {.texture = HANDLE(texture, viewed), .first_level = below(info.mips)};
    desc.first_layer = below(info.layers);
    desc.levels = info.mips = between(1, info.mips - desc.first_level);
    desc.layers = info.layers = between(1, info.layers - desc.first_layer);
    desc.kind = info.kind = has(viewed, FLAT) && one_in(2) ? GESSO_TEXTURE_2D : GESSO_TEXTURE_ARRAY;
    info.width = size_at(info.width, desc.first_level);
    info.height = size_at(info.height, desc.first_level);
    object *made = add_object(TEXTURE, traits_of(&info));
    made->owner = viewed->owner;
    made->texture.info = info;
    for (uint32_t level = 0; level < info.mips; level++) {
        for (uint32_t layer = 0; layer < info.layers; layer++) {
            made->texture.images[level][layer] =
                viewed->texture.images[desc.first_level + level][desc.first_layer + layer];
        }
    }
    say("%s = gesso_texture_view(%s, %s, %u levels from %u, %u layers from %u)", made->name,
        viewed->name, shape_names[info.kind], desc.levels, desc.first_level, desc.layers,
        desc.first_layer);
    set_id(made, gesso_texture_view(&desc).id);
    gesso_texture_info told = gesso_texture_describe(HANDLE(texture, made));
    compare_bytes("the view's description", &told, &info, sizeof info);
}

object *some_sampler(void) {
    static const char *const names[] = {"REPEAT", "CLAMP", "MIRROR"};
    object *found = pick(SAMPLER, 0);
    if (found && !one_in(model.made[SAMPLER] < 3 ? 2 : 12)) {
        return found;
    }
    object *made = add_object(SAMPLER, 0);
    gesso_wrap other = device.oddity == MIRRORS ? GESSO_WRAP_MIRROR : GESSO_WRAP_CLAMP;
    made->wrap = one_in(2) ? GESSO_WRAP_REPEAT : other;
    say("%s = gesso_sampler_create(nearest, GESSO_WRAP_%s)", made->name, names[made->wrap]);
    gesso_sampler_desc desc = {.min_filter = GESSO_FILTER_NEAREST,
                               .mag_filter = GESSO_FILTER_NEAREST,
                               .mip_filter = GESSO_FILTER_NEAREST,
                               .wrap_u = made->wrap,
                               .wrap_v = made->wrap,
                               .label = made->name};
    set_id(made, gesso_sampler_create(&desc).id);
    return made;
}
