#include "canvas/atlas.h"

#include <gesso/gesso.h>
#include <math.h>
#include <string.h>

enum { WIDTH = GSO_LARGEST_BITMAP, FIRST_HEIGHT = 64, GREATEST_HEIGHT = 16384 };

gesso_error_code gso_bitmap_create(gso_bitmap *bitmap, float left, float top, float right,
                                   float bottom) {
    float width = ceilf(right) - floorf(left) + 2;
    float height = ceilf(bottom) - floorf(top) + 2;
    if (fmaxf(width, height) > GSO_LARGEST_BITMAP || fmaxf(fabsf(left), fabsf(top)) > INT16_MAX) {
        return GESSO_ERROR_LIMIT;
    }
    *bitmap = (gso_bitmap){(int32_t)floorf(left) - 1, (int32_t)floorf(top) - 1, (int32_t)width,
                           (int32_t)height, gesso_allocate((size_t)width, (size_t)height)};
    return bitmap->coverage ? GESSO_OK : GESSO_ERROR_MEMORY;
}

static uint32_t greatest_height(void) {
    uint32_t most = gesso_get_caps()->max_texture_size;
    return most < GREATEST_HEIGHT ? most : GREATEST_HEIGHT;
}

/* The entry with this key, or the empty one where it belongs. */
static gso_atlas_entry *slot_for(gso_atlas_entry *entries, size_t capacity, gso_glyph_key key) {
    uint64_t packed = key.serial << 42 ^ (uint64_t)key.index << 18 ^ (uint64_t)key.eighths << 2;
    for (size_t i = (size_t)((packed ^ key.quarters) * 0x9E3779B97F4A7C15U >> 40);; i++) {
        gso_atlas_entry *entry = &entries[i & (capacity - 1)];
        if (entry->key.eighths == 0 || memcmp(&entry->key, &key, sizeof key) == 0) {
            return entry;
        }
    }
}

static bool reserve_entry(gso_atlas *atlas) {
    if (2 * atlas->count < atlas->capacity) {
        return true;
    }
    size_t capacity = atlas->capacity ? 2 * atlas->capacity : 256;
    gso_atlas_entry *entries = gesso_allocate(capacity, sizeof *entries);
    if (!entries) {
        return false;
    }
    for (size_t i = 0; i < atlas->capacity; i++) {
        if (atlas->entries[i].key.eighths) {
            *slot_for(entries, capacity, atlas->entries[i].key) = atlas->entries[i];
        }
    }
    gesso_free(atlas->entries);
    atlas->entries = entries;
    atlas->capacity = capacity;
    return true;
}

static gesso_error_code reserve_rows(gso_atlas *atlas, uint32_t rows) {
    uint32_t height = atlas->height ? atlas->height : FIRST_HEIGHT;
    while (height < rows) {
        height *= 2;
    }
    if (height == atlas->height) {
        return GESSO_OK;
    }
    if (height > greatest_height()) {
        return GESSO_ERROR_LIMIT;
    }
    uint8_t *texels = gesso_reallocate(atlas->texels, (size_t)height * WIDTH);
    if (!texels) {
        return GESSO_ERROR_MEMORY;
    }
    memset(texels + (size_t)atlas->height * WIDTH, 0, (size_t)(height - atlas->height) * WIDTH);
    atlas->texels = texels;
    atlas->height = height;
    return GESSO_OK;
}

static gesso_error_code shelve(gso_atlas *atlas, const gso_bitmap *bitmap, gesso_area *place) {
    uint32_t width = (uint32_t)bitmap->width;
    uint32_t height = (uint32_t)bitmap->height;
    uint32_t steps = (height + GSO_SHELF_STEP - 1) / GSO_SHELF_STEP;
    if (atlas->shelves[steps].room < width) {
        gesso_error_code code = reserve_rows(atlas, atlas->used_rows + steps * GSO_SHELF_STEP);
        if (code != GESSO_OK) {
            return code;
        }
        atlas->shelves[steps].y = atlas->used_rows;
        atlas->shelves[steps].room = WIDTH;
        atlas->used_rows += steps * GSO_SHELF_STEP;
    }
    uint32_t x = WIDTH - atlas->shelves[steps].room;
    uint32_t y = atlas->shelves[steps].y;
    atlas->shelves[steps].room -= width;
    for (size_t row = 0; row < height; row++) {
        memcpy(atlas->texels + (y + row) * WIDTH + x, bitmap->coverage + row * width, width);
    }
    if (atlas->end_changed == 0 || y < atlas->first_changed) {
        atlas->first_changed = y;
    }
    if (y + height > atlas->end_changed) {
        atlas->end_changed = y + height;
    }
    *place = (gesso_area){(float)x, (float)y, (float)width, (float)height};
    return GESSO_OK;
}

/* A glyph that is too large is painted smaller and then enlarged, and a damaged one is a box. */
static gesso_error_code add_glyph(gso_atlas *atlas, gesso_font *font, gso_atlas_entry *entry) {
    float em = (float)entry->key.eighths / 8;
    uint32_t index = entry->key.index;
    for (float zoom = 1;;) {
        gso_bitmap bitmap = {0};
        gesso_error_code code =
            font->paint(font, index, em / zoom, (float)entry->key.quarters / 4, &bitmap);
        if (code == GESSO_OK && bitmap.coverage) {
            entry->pixels = (gesso_area){zoom * (float)bitmap.left, zoom * (float)bitmap.top,
                                         zoom * (float)bitmap.width, zoom * (float)bitmap.height};
            code = shelve(atlas, &bitmap, &entry->texels);
            gesso_free(bitmap.coverage);
            return code;
        }
        gesso_free(bitmap.coverage);
        if (code == GESSO_OK || code == GESSO_ERROR_MEMORY) {
            return code;
        }
        if (code == GESSO_ERROR_LIMIT && em / zoom > 16) {
            zoom *= 2;
        } else {
            font = &gso_built_in_font;
            index = 0;
            zoom = 1;
        }
    }
}

const gso_atlas_entry *gso_atlas_find(const char *call, gso_atlas *atlas, gesso_font *font,
                                      gso_glyph_key key) {
    gesso_error_code code = GESSO_ERROR_MEMORY;
    if (reserve_entry(atlas)) {
        gso_atlas_entry *entry = slot_for(atlas->entries, atlas->capacity, key);
        if (entry->key.eighths) {
            return entry;
        }
        gso_atlas_entry added = {.key = key};
        code = add_glyph(atlas, font, &added);
        if (code == GESSO_OK) {
            *entry = added;
            atlas->count++;
            return entry;
        }
    }
    if (code == GESSO_ERROR_LIMIT) {
        gesso_report(code, call, "the picture's glyphs do not fit an atlas of %d by %u texels",
                     WIDTH, greatest_height());
    } else {
        gesso_report(code, call, "out of memory for a glyph");
    }
    return NULL;
}

static bool replace_texture(gso_atlas *atlas) {
    gesso_texture texture = gesso_texture_create(&(gesso_texture_desc){
        .format = GESSO_FORMAT_R8,
        .width = atlas->texels ? WIDTH : 1,
        .height = atlas->texels ? atlas->height : 1,
        .data = {atlas->texels, (size_t)atlas->height * WIDTH},
        .texels = GESSO_TEXELS_KEEP,
        .label = "canvas glyphs",
    });
    if (texture.id) {
        gesso_texture_destroy(atlas->texture);
        atlas->texture = texture;
        atlas->texture_height = atlas->height;
    }
    return texture.id != 0;
}

static bool write_changes(gso_atlas *atlas) {
    uint32_t rows = atlas->end_changed - atlas->first_changed;
    return gesso_texture_write(
        atlas->texture,
        &(gesso_write_desc){
            .region = GESSO_REGION(0, atlas->first_changed, WIDTH, rows),
            .data = {atlas->texels + (size_t)atlas->first_changed * WIDTH, (size_t)rows * WIDTH},
        });
}

bool gso_atlas_send(gso_atlas *atlas, gesso_pass pass) {
    bool changed = atlas->end_changed > 0;
    bool would_split = changed && pass.id == atlas->reader.id;
    bool sent = !atlas->texture.id || atlas->texture_height != atlas->height || would_split
                    ? replace_texture(atlas)
                    : !changed || write_changes(atlas);
    if (sent) {
        atlas->end_changed = 0;
        atlas->reader = pass;
    }
    return sent;
}

void gso_atlas_make_room(gso_atlas *atlas) {
    if (atlas->used_rows > greatest_height() / 2) {
        gso_atlas_clear(atlas);
    }
}

void gso_atlas_clear(gso_atlas *atlas) {
    gesso_texture_destroy(atlas->texture);
    gesso_free(atlas->entries);
    gesso_free(atlas->texels);
    *atlas = (gso_atlas){0};
}
