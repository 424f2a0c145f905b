#include "common/texture/readback.h"

#include "common/device/calls.h"
#include "common/device/convert.h"
#include "common/device/device.h"
#include "common/device/jobs.h"
#include "common/device/submissions.h"
#include "common/texture/cover.h"
#include "common/texture/images.h"
#include "common/texture/scratch.h"
#include "common/texture/transfer.h"

#include <string.h>

/* A program that reads every frame finds its room among the spare downloads. */
enum { MAX_SPARES = 8 };
/* Until the next collection there can be any number, so a search is cut short. */
enum { SEARCHED_SPARES = 64 };

typedef struct download {
    gso_download base;
    uint64_t submission; /* that last read into it */
    struct download *next;
} download;

/* A read that has been started. */
typedef struct pending_read {
    download *room;      /* NULL once its device is gone */
    gesso_format format; /* the user's, or NONE for a buffer */
    gso_box box;
    size_t size; /* tightly packed */
} pending_read;

typedef struct readback_object {
    gso_object object;
    pending_read read;
} readback_object;

static download *spares; /* the most recently used first */

static void destroy_downloads(download **list) {
    while (*list) {
        download *room = *list;
        *list = room->next;
        gso_destroy_api_download(&room->base);
        gesso_free(room);
    }
}

void gso_readbacks_collect(uint64_t finished) {
    download **link = &spares;
    for (size_t kept = 0; *link && kept < MAX_SPARES; kept++) {
        if (finished > (*link)->submission + GSO_IDLE_SUBMISSIONS) {
            break;
        }
        link = &(*link)->next;
    }
    destroy_downloads(link);
}

static bool same_shape(const gso_download *one, const gso_download *other) {
    return one->format == other->format && one->volume == other->volume &&
           one->width == other->width && one->height == other->height &&
           one->depth == other->depth && one->size == other->size;
}

static download *take_download(const gso_download *shape, size_t size) {
    download **link = &spares;
    for (size_t tried = 0; *link && tried < SEARCHED_SPARES; tried++, link = &(*link)->next) {
        download *room = *link;
        if (same_shape(&room->base, shape)) {
            *link = room->next;
            return room;
        }
    }
    download *room = gso_allocate(sizeof *room);
    if (!room) {
        return NULL;
    }
    room->base = *shape;
    if (!gso_allow_device_memory(size, "gesso readback") || !gso_create_api_download(&room->base)) {
        gesso_free(room);
        return NULL;
    }
    return room;
}

/* Once the GPU is done with it. */
static void give_download(pending_read *read) {
    if (read->room) {
        read->room->next = spares;
        spares = read->room;
        read->room = NULL;
    }
}

static bool start_buffer_read(gso_buffer_part source, pending_read *read) {
    *read = (pending_read){.size = source.span.size};
    if (!gso_order_transfer(NULL, &source.buffer->object)) {
        return false;
    }
    read->room = take_download(&(gso_download){.size = read->size}, read->size);
    if (!read->room) {
        return false;
    }
    gso_buffer_use(source.span.buffer, GSO_ACCESS_READ);
    gso_read_api_buffer(&read->room->base, source.span);
    read->room->submission = gso_current_submission();
    gso_device.stats.bytes_read += read->size;
    return true;
}

static bool is_read_by_drawing(const gso_texture_object *texture, const gso_box *box) {
    gesso_format format = texture->base.format;
    gso_box whole = gso_whole_level(&texture->info, box->level);
    bool is_part = box->width < whole.width || box->height < whole.height;
    return gesso_format_describe(format)->depth &&
           (!gso_device.caps.depth_copies || (is_part && gso_device.traits.draws_depth_parts) ||
            (format == GESSO_FORMAT_DEPTH24_STENCIL8 && gso_device.traits.draws_depth24_reads));
}

static bool draw_depth_layer(gso_view *target, gso_texture_object *texture, const gso_box *box,
                             uint32_t layer) {
    gso_view wanted = {.purpose = GSO_VIEW_SAMPLED,
                       .kind = GESSO_TEXTURE_ARRAY,
                       .format = texture->base.format,
                       .range = {box->level, 1, layer, 1}};
    uint32_t side = gso_whole_level(&texture->info, box->level).width;
    gso_cover cover = {.kind = GSO_COVER_LAYER,
                       .target = target,
                       .source = gso_find_view(texture, &wanted),
                       .value.uints = {layer, box->x, box->y, side}};
    if (cover.source && cover.source->limits.unusable) {
        wanted.kind = GESSO_TEXTURE_CUBE;
        wanted.range = (gso_subresources){box->level, 1, 0, GESSO_CUBE_FACES};
        cover.kind = GSO_COVER_FACE;
        cover.source = gso_find_view(texture, &wanted);
    }
    return cover.source && gso_draw_cover(&cover);
}

/* A texture that holds just the box's depth, as floats. `box` is moved to there. */
static gso_texture_object *draw_depth(gso_texture_object *texture, gso_box *box) {
    gso_texture_object *floats =
        gso_scratch_texture(GESSO_TEXTURE_ARRAY, GESSO_FORMAT_R32F, GESSO_TEXTURE_TARGET, box);
    for (uint32_t layer = 0; floats && layer < box->depth; layer++) {
        gso_view *target = gso_attachment_view(floats, GESSO_FORMAT_R32F, 0, layer);
        if (!target || !draw_depth_layer(target, texture, box, box->z + layer)) {
            return NULL;
        }
    }
    box->level = box->x = box->y = box->z = 0;
    return floats;
}

static bool start_texture_read(gso_texture_object *texture, const gso_box *box,
                               pending_read *read) {
    gesso_format format = texture->info.format;
    *read = (pending_read){NULL, format, *box, gso_tight_image(format, box, NULL).size};
    gso_box copied = *box;
    if (is_read_by_drawing(texture, box)) {
        texture = draw_depth(texture, &copied);
    }
    if (!texture ||
        !gso_images_use(texture, gso_images_of(texture, copied.level, copied.z, copied.depth),
                        GSO_ACCESS_COPY_SOURCE)) {
        return false;
    }
    read->room = take_download(&(gso_download){.format = texture->base.format,
                                               .volume = texture->base.kind == GESSO_TEXTURE_3D,
                                               .width = copied.width,
                                               .height = copied.height,
                                               .depth = copied.depth},
                               gso_tight_image(texture->base.format, &copied, NULL).size);
    if (!read->room) {
        return false;
    }
    gso_read_api_texture(&read->room->base, &texture->base, &copied);
    read->room->submission = gso_current_submission();
    gso_device.stats.bytes_read += read->size;
    return true;
}

static void copy_layer_out(const pending_read *read, const gso_mapping *mapping, uint8_t *output,
                           const gso_host_image *image) {
    const uint8_t *from = mapping->data;
    if (read->format == GESSO_FORMAT_NONE) {
        memcpy(output, from, read->size);
        return;
    }
    gso_rows_from_device(read->format, mapping->depth_encoding,
                         &(gso_rows){output, image->pitch.row, from, mapping->row_pitch,
                                     image->columns, image->rows});
}

static bool copy_out(const pending_read *read, uint8_t *output, const gso_host_image *image) {
    if (!read->room) {
        return gso_fail_for_loss("the readback went with a device that was lost");
    }
    if (!gso_wait_for_submission(read->room->submission)) {
        return false;
    }
    for (uint32_t layer = 0; layer < GSO_MAX(read->box.depth, 1); layer++) {
        gso_mapping mapping = {0};
        if (!gso_map_api_download(&read->room->base, layer, &mapping)) {
            return false;
        }
        copy_layer_out(read, &mapping, output + layer * image->pitch.layer, image);
        gso_unmap_api_download(&read->room->base, layer);
    }
    return true;
}

static bool finish_read(pending_read *read, uint8_t *output, const gso_host_image *image) {
    bool copied = copy_out(read, output, image);
    give_download(read);
    return copied;
}

bool gso_read_texels(gso_texture_object *texture, const gso_box *box, uint8_t *output,
                     const gso_host_image *image) {
    pending_read read;
    return start_texture_read(texture, box, &read) && finish_read(&read, output, image);
}

bool gso_read_bytes(gso_buffer_part source, uint8_t *output) {
    pending_read read;
    return start_buffer_read(source, &read) && finish_read(&read, output, &(gso_host_image){0});
}

bool gesso_texture_read(gesso_texture texture, const gesso_read_desc *desc) {
    gso_texture_object *source =
        gso_enter_caught_up(__func__) ? gso_readable_texture(texture) : NULL;
    gso_box box;
    gso_host_image image;
    return source && gso_check_pointer("desc", desc) &&
           gso_resolve_region(source, desc->region, &box) &&
           gso_resolve_host_image(gso_texture_label(source), source->info.format, &box,
                                  (gesso_bytes){desc->output.data, desc->output.size}, desc->pitch,
                                  &image) &&
           (gso_is_empty_box(&box) || (gso_order_texture_transfer(NULL, source) &&
                                       gso_read_texels(source, &box, desc->output.data, &image)));
}

bool gesso_buffer_read(gesso_buffer buffer, size_t offset, gesso_output output) {
    gso_buffer_object *source = gso_enter_caught_up(__func__) ? gso_plain_buffer(buffer) : NULL;
    if (!source || !gso_check_output(output) || !gso_check_inside(source, offset, output.size)) {
        return false;
    }
    return output.size == 0 ||
           gso_read_bytes((gso_buffer_part){source, {source->base, offset, output.size}},
                          output.data);
}

static void free_readback(gso_object *object) {
    give_download(&((readback_object *)object)->read);
}

static size_t unpaced_bytes(const gso_object *object) {
    return ((const readback_object *)object)->read.size;
}

static const gso_class readback_class = {.kind = GSO_READBACK,
                                         .size = sizeof(readback_object),
                                         .free = free_readback,
                                         .unpaced_bytes = unpaced_bytes};

static gesso_readback handle_if_started(readback_object *made, bool started) {
    if (made && !started) {
        gso_object_destroy(&made->object);
    }
    return (gesso_readback){started ? gso_id(&made->object) : 0};
}

gesso_readback gesso_texture_request(gesso_texture texture, gesso_region region) {
    gso_texture_object *source =
        gso_enter_caught_up(__func__) ? gso_readable_texture(texture) : NULL;
    gso_box box;
    if (!source || !gso_resolve_region(source, region, &box) ||
        !gso_check_not_empty(source, &box) || !gso_order_texture_transfer(NULL, source)) {
        return (gesso_readback){0};
    }
    readback_object *made = gso_object_create(&readback_class, source->object.label);
    return handle_if_started(made, made && start_texture_read(source, &box, &made->read));
}

gesso_readback gesso_buffer_request(gesso_buffer_range range) {
    gso_buffer_part source;
    if (!gso_enter_caught_up(__func__) || !gso_resolve_range(range, 0, 1, &source)) {
        return (gesso_readback){0};
    }
    if (source.span.size == 0) {
        gso_report(GESSO_ERROR_RANGE, "the range of buffer \"%s\" is empty",
                   gso_label(&source.buffer->object));
        return (gesso_readback){0};
    }
    readback_object *made = gso_object_create(&readback_class, source.buffer->object.label);
    return handle_if_started(made, made && start_buffer_read(source, &made->read));
}

static readback_object *enter_readback(const char *call, gesso_readback handle) {
    return gso_enter(call) ? gso_resolve(GSO_READBACK, sizeof(readback_object), handle.id) : NULL;
}

bool gesso_readback_ready(gesso_readback readback) {
    const readback_object *found = enter_readback(__func__, readback);
    bool finished = false;
    if (!found || !found->read.room) {
        return found != NULL;
    }
    return gso_poll_submission(found->read.room->submission, &finished) && finished;
}

bool gesso_readback_take(gesso_readback readback, gesso_output output) {
    readback_object *found = enter_readback(__func__, readback);
    if (!found || !gso_check_output(output)) {
        return false;
    }
    if (output.size < found->read.size) {
        return gso_fail(GESSO_ERROR_SIZE,
                        "the readback of \"%s\" has %zu bytes, but the output %zu",
                        gso_label(&found->object), found->read.size, output.size);
    }
    gso_host_image image = gso_tight_image(found->read.format, &found->read.box, NULL);
    bool copied = finish_read(&found->read, output.data, &image);
    if (gso_retire_handle(&found->object)) {
        gso_object_free(&found->object);
    }
    return copied;
}

void gesso_readback_destroy(gesso_readback readback) {
    gso_destroy(__func__, &readback_class, readback.id);
}

void gso_readbacks_close(void) {
    GSO_EACH_OBJECT (readback_object, readback, GSO_READBACK) {
        give_download(&readback->read);
    }
    destroy_downloads(&spares);
}
