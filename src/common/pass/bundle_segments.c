/* Making a bundle's segments from its script, and keeping their rows and draws on the device. */
#include "common/device/calls.h"
#include "common/pass/batch.h"
#include "common/pass/bundle.h"
#include "common/pass/record.h"
#include "common/pass/sheet_choice.h"
#include "common/texture/stand_ins.h"

#include <string.h>

/* Rewritten rows go to the device in pages, so that scattered writes become few, ordered copies. */
enum { PAGE_BYTES = 4 << 10 };

typedef struct kept_segment {
    gso_segment *segment;
    gso_buffer_object *rows, *draws; /* each may be NULL */
    uint32_t stale_from, stale_to;   /* the pages between which some are stale */
    bool stale[GSO_SEGMENT_BYTES / PAGE_BYTES];
} kept_segment;

typedef struct data_place {
    uint32_t segment; /* its number plus 1, or 0 if no shader gets the data */
    gso_segment_array array;
    uint32_t offset;
} data_place;

static uint64_t last_stamp;

static kept_segment *kept_segments(const gso_bundle *bundle) {
    return (kept_segment *)bundle->kept.data;
}

static uint32_t segment_count(const gso_bundle *bundle) {
    return (uint32_t)(bundle->kept.size / sizeof(kept_segment));
}

static void release_buffer(gso_buffer_object **buffer) {
    if (*buffer) {
        gso_release(&(*buffer)->object);
        *buffer = NULL;
    }
}

static void release_buffers(kept_segment *kept) {
    release_buffer(&kept->rows);
    release_buffer(&kept->draws);
    kept->segment->rows_are = GSO_ROWS_ON_HOST;
}

void gso_free_bundle_segments(gso_bundle *bundle) {
    for (uint32_t i = 0; i < segment_count(bundle); i++) {
        release_buffers(&kept_segments(bundle)[i]);
    }
    gso_array_free(&bundle->kept);
    gso_array_free(&bundle->places);
    gso_segments_free(&bundle->first_segment);
    bundle->current = false;
}

/* ---- Making the segments ---- */

static bool keep_segment(gso_bundle *bundle, gso_segment *segment) {
    uint32_t count = segment_count(bundle);
    if (count > 0 && kept_segments(bundle)[count - 1].segment == segment) {
        return true;
    }
    kept_segment *kept = gso_array_push(&bundle->kept, sizeof *kept);
    if (kept) {
        *kept = (kept_segment){.segment = segment};
    }
    return kept != NULL;
}

/* The data is the last that the draw put in its array. */
static data_place place_of_data(const gso_bundle *bundle, const gso_pass *pass, bool merged,
                                size_t size) {
    const gso_shader *shader = pass->wanted.pipeline->shader;
    if (!shader->reads_data) {
        return (data_place){0};
    }
    gso_segment_array array = merged ? gso_rows_for(shader) : GSO_UNIFORMS;
    size_t room = merged ? shader->row_stride : gso_uniform_room(size);
    return (data_place){segment_count(bundle), array,
                        (uint32_t)(pass->segment->arrays[array].size - room)};
}

/* The draws were valid when the bundle was drawn, whatever has been written since. */
static bool record_draw(gso_bundle *bundle, gso_player *player, size_t draw) {
    gso_pass *pass = &player->pass;
    data_place *place = (data_place *)bundle->places.data + draw;
    *place = (data_place){0};
    if (!gso_play_draw(&bundle->script, draw, false, player)) {
        return false;
    }
    if (gso_draws_nothing(&player->plan)) {
        return true;
    }
    if (!gso_reserve_commands(pass) || !keep_segment(bundle, pass->segment)) {
        return false;
    }
    bool merged = gso_record_draw(pass, &player->plan, player->data);
    gso_close_run(pass);
    *place = place_of_data(bundle, pass, merged, player->data.size);
    return true;
}

static bool check_all_were_made(const gso_bundle *bundle) {
    for (const gso_hold *hold = bundle->script.holder.holds; hold; hold = hold->next) {
        if (hold->held->broken) {
            return gso_fail(GESSO_ERROR_HANDLE,
                            "the pass is lost, since %s \"%s\" of bundle \"%s\" could not be made",
                            gso_kind_name(hold->held->class->kind), gso_label(hold->held),
                            gso_label(&bundle->object));
        }
    }
    return true;
}

/* A program can have many thousands of small bundles. */
static void trim(gso_bundle *bundle) {
    gso_array_trim(&bundle->kept);
    gso_array_trim(&bundle->places);
    for (gso_segment *segment = bundle->first_segment; segment; segment = segment->next) {
        gso_trim_table(&segment->table);
        for (size_t i = 0; i < GSO_SEGMENT_ARRAYS; i++) {
            gso_array_trim(&segment->arrays[i]);
        }
    }
}

static bool make_segments(gso_bundle *bundle) {
    size_t length = gso_script_length(&bundle->script);
    gso_player player;
    gso_free_bundle_segments(bundle);
    bundle->made_at = gso_rearrangements;
    bool made = gso_player_open(&player) && check_all_were_made(bundle) &&
                gso_array_push(&bundle->places, length * sizeof(data_place)) &&
                gso_chain_after(&player.pass, &bundle->first_segment);
    for (size_t draw = 0; made && draw < length; draw++) {
        made = record_draw(bundle, &player, draw);
    }
    memcpy(bundle->batch_ends, player.pass.batch_ends, sizeof bundle->batch_ends);
    gso_player_close(&player);
    trim(bundle);
    bundle->current = made;
    bundle->refused_memory = false;
    return made;
}

/* ---- Per-draw textures ---- */

/* The rows hold the layers that the textures had in their sheets. */
static bool has_moved_layers(const gso_texture_table *table) {
    for (uint32_t i = 0; table && !gso_device.traits.indexes_textures && i < table->count; i++) {
        const gso_table_entry *entry = &table->entries[i];
        const gso_sheet_place *place = &entry->texture->place;
        if (entry->sheet && (entry->sheet != place->sheet || entry->index != place->layer)) {
            return true;
        }
    }
    return false;
}

/* False if the segment must be changed to run, as a pass's can be, and so is good only once. */
static bool refresh_textures(const gso_texture_table *table) {
    bool unchanged = true;
    for (uint32_t i = 0; table && unchanged && i < table->count; i++) {
        const gso_table_entry *entry = &table->entries[i];
        unchanged = gso_device.traits.indexes_textures
                        ? !gso_lacks_view(entry->texture->sampled)
                        : !entry->sheet || gso_refresh_sheet(entry->texture);
    }
    return unchanged;
}

static bool is_current(const gso_bundle *bundle) {
    bool current = bundle->current && bundle->made_at == gso_rearrangements;
    for (uint32_t i = 0; current && i < segment_count(bundle); i++) {
        current = !has_moved_layers(kept_segments(bundle)[i].segment->table);
    }
    return current;
}

/* ---- What the device keeps ---- */

static bool keep_array(gso_bundle *bundle, gso_segment *segment, gso_segment_array which,
                       uint32_t usage, gso_buffer_object **buffer) {
    static const char label[] = "gesso bundle";
    gesso_bytes bytes = {segment->arrays[which].data, segment->arrays[which].size};
    if (bytes.size == 0) {
        return true;
    }
    if (!gso_offers_device_memory(gso_device_buffer_size(bytes.size), label)) {
        return false;
    }
    *buffer = gso_spare_buffer(bytes.size, usage, label);
    if (*buffer) {
        gso_retire_handle(&(*buffer)->object);
        segment->uploads[which] = (gso_buffer_span){(*buffer)->base, 0, bytes.size};
    }
    bundle->refused_memory = !*buffer || !gso_device_buffer_write(&(*buffer)->memory, 0, bytes);
    return !bundle->refused_memory;
}

static void make_resident(gso_bundle *bundle, kept_segment *kept) {
    gso_segment *segment = kept->segment;
    bool multi_draws = gso_device.caps.multi_draw && segment->has_multi_draw;
    bool resident = keep_array(bundle, segment, GSO_DRAW_DATA, GESSO_BUFFER_VERTEX, &kept->rows) &&
                    (!multi_draws ||
                     keep_array(bundle, segment, GSO_DRAWS, GESSO_BUFFER_INDIRECT, &kept->draws));
    segment->rows_are = GSO_ROWS_RESIDENT;
    segment->stamp = ++last_stamp;
    if (!resident) {
        release_buffers(kept);
    }
}

static bool send_stale_pages(kept_segment *kept) {
    const gso_array *rows = &kept->segment->arrays[GSO_DRAW_DATA];
    for (uint32_t page = kept->stale_from, end = page; page < kept->stale_to; page = ++end) {
        while (end < kept->stale_to && kept->stale[end]) {
            end++;
        }
        size_t from = (size_t)page * PAGE_BYTES;
        gesso_bytes bytes = {rows->data + from,
                             GSO_MIN((size_t)end * PAGE_BYTES, rows->size) - from};
        if (end > page && !gso_device_buffer_write(&kept->rows->memory, from, bytes)) {
            return false;
        }
        memset(&kept->stale[page], 0, end - page);
    }
    kept->stale_from = kept->stale_to = 0;
    return true;
}

static bool refresh_segment(gso_bundle *bundle, kept_segment *kept) {
    if (!refresh_textures(kept->segment->table)) {
        bundle->current = false;
        release_buffers(kept);
        return gso_choose_sheets(kept->segment);
    }
    if (kept->segment->rows_are == GSO_ROWS_RESIDENT) {
        return send_stale_pages(kept);
    }
    if (!bundle->refused_memory) {
        make_resident(bundle, kept);
    }
    return true;
}

bool gso_refresh_bundle(gso_bundle *bundle) {
    bool ready = is_current(bundle) || make_segments(bundle);
    for (uint32_t i = 0; ready && i < segment_count(bundle); i++) {
        ready = refresh_segment(bundle, &kept_segments(bundle)[i]);
    }
    return ready;
}

void gso_prepare_bundle(const gso_bundle *bundle) {
    for (uint32_t i = 0; i < segment_count(bundle); i++) {
        const kept_segment *kept = &kept_segments(bundle)[i];
        if (kept->rows) {
            gso_buffer_use(kept->rows->base, GSO_ACCESS_READ);
        }
        if (kept->draws) {
            gso_buffer_use(kept->draws->base, GSO_ACCESS_READ);
        }
    }
}

static void mark_stale(kept_segment *kept, uint32_t offset, size_t size) {
    uint32_t first = offset / PAGE_BYTES;
    uint32_t last = (uint32_t)((offset + size - 1) / PAGE_BYTES);
    kept->stale[first] = kept->stale[last] = true;
    kept->stale_from = kept->stale_to ? GSO_MIN(kept->stale_from, first) : first;
    kept->stale_to = GSO_MAX(kept->stale_to, last + 1);
}

_Static_assert(GESSO_MAX_DRAW_DATA_BYTES <= (int)PAGE_BYTES,
               "a draw's data lies in one or two pages");

void gso_follow_script(gso_bundle *bundle, size_t first, size_t end) {
    const gso_script *script = &bundle->script;
    for (size_t draw = first; bundle->current && draw < end; draw++) {
        const data_place *place = (const data_place *)bundle->places.data + draw;
        if (place->segment == 0) {
            continue;
        }
        kept_segment *kept = &kept_segments(bundle)[place->segment - 1];
        size_t start = gso_script_data_at(script, draw);
        size_t size = gso_script_data_at(script, draw + 1) - start;
        memcpy(kept->segment->arrays[place->array].data + place->offset, script->data.data + start,
               size);
        if (place->array == GSO_DRAW_DATA && kept->rows) {
            mark_stale(kept, place->offset, size);
        }
    }
}
