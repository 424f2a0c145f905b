/* Steps that write, copy, lock and read textures. */
#include "steps.h"

#include <string.h>

#define REGION "%ux%ux%u at %u,%u,%u of level %u"
#define FIELDS_OF(r) (r).width, (r).height, (r).layers, (r).x, (r).y, (r).layer, (r).level

enum { TRANSFERS = WHOLE | ONE_SAMPLE, TAKES_TEXELS = TRANSFERS | COLOR | UNLOCKED | WRITABLE };

gesso_region whole_level(const object *texture, uint32_t level) {
    const image *first = texture->texture.images[level][0];
    return (gesso_region){level, 0, 0, first->width, first->height, 0, layers_in(texture, level),
                          false};
}

static uint32_t *row_of(const object *texture, gesso_region region, uint32_t row) {
    image *holder = texture->texture.images[region.level][region.layer + row / region.height];
    return &holder->texels[region.y + row % region.height][region.x];
}

contents gather(const object *texture, gesso_region region) {
    size_t row_size = (size_t)region.width * WORD;
    uint32_t rows = region.height * region.layers;
    contents gathered = {allocate(rows * row_size), rows * row_size};
    for (uint32_t row = 0; row < rows; row++) {
        memcpy(gathered.bytes + row * row_size, row_of(texture, region, row), row_size);
    }
    return gathered;
}

void scatter(object *texture, gesso_region region, const uint8_t *bytes) {
    size_t row_size = (size_t)region.width * WORD;
    for (uint32_t row = 0; row < region.height * region.layers; row++) {
        memcpy(row_of(texture, region, row), bytes + row * row_size, row_size);
    }
}

static contents random_texels(const object *texture, gesso_region region) {
    contents texels = gather(texture, region);
    fill_with_words(texels.bytes, texels.size, UINT32_MAX);
    return texels;
}

contents top_level_for(const object *texture) {
    contents texels = random_texels(texture, whole_level(texture, 0));
    for (size_t i = WORD; i < texels.size && has(texture, MAKES_MIPS); i++) {
        texels.bytes[i] = texels.bytes[i - WORD];
    }
    return texels;
}

void set_top_level(object *texture, const uint8_t *bytes) {
    uint32_t levels = has(texture, MAKES_MIPS) ? texture->texture.info.mips : 1;
    for (uint32_t level = 0; level < levels; level++) {
        scatter(texture, whole_level(texture, level), bytes);
    }
}

static void narrow(uint32_t *first, uint32_t *count) {
    *first = below(*count);
    *count = between(1, *count - *first);
}

static gesso_region some_region(const object *texture, bool whole_area) {
    gesso_region region = whole_level(texture, below(texture->texture.info.mips));
    if (!whole_area && one_in(2)) {
        narrow(&region.x, &region.width);
        narrow(&region.y, &region.height);
    }
    if (one_in(2)) {
        narrow(&region.layer, &region.layers);
    }
    return region;
}

static gesso_pitch some_pitch(gesso_region region) {
    gesso_pitch pitch = {.row = (size_t)region.width * WORD + (one_in(2) ? 0 : below(9))};
    pitch.layer = pitch.row * region.height + (one_in(2) ? 0 : below(9));
    return pitch;
}

/* Lays tightly packed texels out at a pitch, with zeros between. */
static contents spread(contents tight, gesso_region region, gesso_pitch pitch) {
    size_t row_size = (size_t)region.width * WORD;
    size_t size = (region.layers - 1) * pitch.layer + (region.height - 1) * pitch.row + row_size;
    contents padded = {allocate(size), size};
    for (uint32_t row = 0; row < region.height * region.layers; row++) {
        memcpy(padded.bytes + row / region.height * pitch.layer + row % region.height * pitch.row,
               tight.bytes + row * row_size, row_size);
    }
    return padded;
}

static void write_region(object *target, gesso_region region, contents texels) {
    gesso_pitch pitch = some_pitch(region);
    contents data = spread(texels, region, pitch);
    say("gesso_texture_write(%s, " REGION ", pitches %zu and %zu)", target->name, FIELDS_OF(region),
        pitch.row, pitch.layer);
    succeeded(gesso_texture_write(HANDLE(texture, target),
                                  &(gesso_write_desc){region, {data.bytes, data.size}, pitch}));
    catch_up();
    scatter(target, region, texels.bytes);
}

void write_texture(void) {
    perhaps_end_parts();
    object *target = to_write(some_texture(TAKES_TEXELS));
    gesso_region region = some_region(target, false);
    write_region(target, region, random_texels(target, region));
}

void generate_mips(void) {
    perhaps_end_parts();
    object *target = to_write(some_texture(TAKES_TEXELS | MAKES_MIPS));
    contents texels = top_level_for(target);
    write_region(target, whole_level(target, 0), texels);
    say("gesso_texture_generate_mips(%s)", target->name);
    succeeded(gesso_texture_generate_mips(HANDLE(texture, target)));
    set_top_level(target, texels.bytes);
}

/* Only sampling could tell that the texels are still on their way, so that waits for them. */
void stream_texture(void) {
    end_all_passes();
    object *target = some_texture(TAKES_TEXELS);
    gesso_stream_desc desc = {.region = some_region(target, false)};
    contents texels = random_texels(target, desc.region);
    desc.pitch = some_pitch(desc.region);
    contents data = spread(texels, desc.region, desc.pitch);
    desc.staging = gesso_staging_create(data.size);
    if (desc.staging) {
        memcpy(gesso_staging_data(desc.staging), data.bytes, data.size);
    }
    say("gesso_texture_stream(%s, " REGION ")", target->name, FIELDS_OF(desc.region));
    succeeded(gesso_texture_stream(HANDLE(texture, target), &desc));
    scatter(target, desc.region, texels.bytes);
    target->traits &= ~(uint32_t)ARRIVED;
}

static void fit_into(uint32_t *count, uint32_t *place, uint32_t room) {
    *count = *count < room ? *count : room;
    *place = below(room - *count + 1);
}

static bool can_copy(const object *target, gesso_region to, const object *source,
                     gesso_region from) {
    const image *from_image = source->texture.images[from.level][0];
    const image *to_image = target->texture.images[to.level][0];
    bool same_area = from_image->width == to_image->width && from_image->height == to_image->height;
    bool share_layers = target->texture.info.kind == GESSO_TEXTURE_3D ||
                        (from.layer < to.layer + to.layers && to.layer < from.layer + from.layers);
    return source->texture.info.format == target->texture.info.format &&
           (has(source, COLOR) || (same_area && gesso_get_caps()->depth_copies)) &&
           !(source == target && from.level == to.level && share_layers);
}

void copy_texture(void) {
    perhaps_end_parts();
    object *source = some_texture(TRANSFERS | READABLE);
    object *target =
        some_texture(TRANSFERS | UNLOCKED | WRITABLE | (source->traits & (COLOR | DEPTH)));
    gesso_region from = some_region(source, has(source, DEPTH));
    gesso_region to = whole_level(target, below(target->texture.info.mips));
    fit_into(&from.width, &to.x, to.width);
    fit_into(&from.height, &to.y, to.height);
    fit_into(&from.layers, &to.layer, to.layers);
    to.width = from.width;
    to.height = from.height;
    to.layers = from.layers;
    if (!can_copy(target, to, source, from)) {
        return;
    }
    say("gesso_texture_copy(%s, " REGION ", to %s at %u,%u,%u of level %u)", source->name,
        FIELDS_OF(from), target->name, to.x, to.y, to.layer, to.level);
    succeeded(gesso_texture_copy(&(gesso_copy_desc){
        HANDLE(texture, source), from, HANDLE(texture, target), to.level, to.x, to.y, to.layer}));
    catch_up();
    scatter(target, to, gather(source, from).bytes);
}

static void request_region(const object *texture, gesso_region region) {
    catch_up();
    contents expected = gather(texture, region);
    object *made = add_readback(expected.bytes, expected.size);
    say("%s = gesso_texture_request(%s, " REGION ")", made->name, texture->name, FIELDS_OF(region));
    set_id(made, gesso_texture_request(HANDLE(texture, texture), region).id);
}

void request_all_of(const object *texture) {
    bool can_read = texture->live && has(texture, TRANSFERS | READABLE);
    for (uint32_t level = 0; can_read && level < texture->texture.info.mips; level++) {
        request_region(texture, whole_level(texture, level));
    }
}

void read_texture(void) {
    const object *source = some_texture(TRANSFERS | READABLE);
    gesso_region region = some_region(source, false);
    if (one_in(2)) {
        request_region(source, region);
        return;
    }
    catch_up();
    gesso_pitch pitch = some_pitch(region);
    contents expected = spread(gather(source, region), region, pitch);
    gesso_read_desc desc = {region, {allocate(expected.size), expected.size}, pitch};
    say("gesso_texture_read(%s, " REGION ", pitches %zu and %zu)", source->name, FIELDS_OF(region),
        pitch.row, pitch.layer);
    succeeded(gesso_texture_read(HANDLE(texture, source), &desc));
    compare_read_bytes("what was read", desc.output.data, expected.bytes, expected.size);
}

void lock_texture(void) {
    object *locked = some_texture(TRANSFERS | COLOR | LOCKABLE | READABLE);
    texture_model *texture = &locked->texture;
    catch_up();
    contents expected = texture->locks ? texture->edited : gather(locked, whole_level(locked, 0));
    say("gesso_texture_lock(%s), and edit it", locked->name);
    gesso_texels texels = gesso_texture_lock(HANDLE(texture, locked));
    succeeded(texels.data && texels.size == expected.size);
    if (!texels.data || texels.size != expected.size) {
        return;
    }
    compare_read_bytes("the locked texels", texels.data, expected.bytes, expected.size);
    size_t edited = has(locked, MAKES_MIPS) ? texels.size : below((uint32_t)texels.size);
    memcpy(expected.bytes, top_level_for(locked).bytes, edited);
    memcpy(texels.data, expected.bytes, edited);
    texture->edited = expected;
    texture->locks++;
}

void finalize_texture(void) {
    perhaps_end_parts();
    if (!pick(TEXTURE, LOCKED | WRITABLE)) {
        lock_texture();
    }
    object *locked = pick(TEXTURE, LOCKED | WRITABLE);
    if (!locked) {
        return;
    }
    say("gesso_texture_finalize(%s)", locked->name);
    succeeded(gesso_texture_finalize(HANDLE(texture, locked)));
    if (--locked->texture.locks == 0) {
        catch_up();
        set_top_level(locked, locked->texture.edited.bytes);
        locked->traits &= ~(locked->texture.set_only ? LOCKABLE : 0U);
    }
}
