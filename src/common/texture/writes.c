#include "common/texture/writes.h"

#include "common/device/calls.h"
#include "common/device/device.h"
#include "common/device/submissions.h"
#include "common/texture/mips.h"
#include "common/texture/transfer.h"

#include <string.h>

static gso_host_image image_of(const gso_job *job) {
    const gso_texture_object *texture = (const gso_texture_object *)job->object;
    gso_host_image image = gso_tight_image(texture->info.format, &job->box, job->data);
    image.pitch = job->pitch;
    return image;
}

/* Rows are counted through all the layers. */
static const uint8_t *row_at(const gso_host_image *image, size_t row) {
    return image->data + row / image->rows * image->pitch.layer +
           row % image->rows * image->pitch.row;
}

static bool upload_rows(const gso_job *job, size_t first, size_t end) {
    gso_texture_object *texture = (gso_texture_object *)job->object;
    const gso_host_image image = image_of(job);
    if (end - first == (size_t)image.rows * job->box.depth) {
        return gso_upload(texture, &job->box, &image);
    }
    for (size_t row = first; row < end;) {
        gso_host_image rows = image;
        rows.data = row_at(&image, row);
        rows.rows = (uint32_t)GSO_MIN(image.rows - row % image.rows, end - row);
        gso_box band = gso_band_of(texture->info.format, &job->box, (uint32_t)(row / image.rows),
                                   (uint32_t)(row % image.rows), rows.rows);
        if (!gso_upload(texture, &band, &rows)) {
            return false;
        }
        row += rows.rows;
    }
    return true;
}

static bool make_mips(const gso_job *job, size_t from, size_t to) {
    (void)from;
    gso_texture_object *texture = (gso_texture_object *)job->object;
    return to < job->size ||
           (gso_refresh_mips(texture) && gso_pace((size_t)texture->base.levels * GSO_PASS_BYTES));
}

static bool write_texels(const gso_job *job, size_t from, size_t to) {
    return upload_rows(job, from / job->step, to / job->step) &&
           (!job->generate_mips || make_mips(job, from, to));
}

static void pack_rows(gso_job *job, uint8_t *room) {
    const gso_host_image image = image_of(job);
    for (size_t row = 0; row < job->size / job->step; row++) {
        memcpy(room + row * job->step, row_at(&image, row), job->step);
    }
    job->pitch = (gesso_pitch){job->step, job->step * image.rows};
}

gso_job gso_texel_job(gso_texture_object *texture, const gso_box *box,
                      const gso_host_image *image) {
    gso_host_image tight = gso_tight_image(texture->info.format, box, NULL);
    return (gso_job){.run = write_texels,
                     .pack = pack_rows,
                     .object = &texture->object,
                     .data = image->data,
                     .size = tight.size,
                     .step = tight.pitch.row,
                     .box = *box,
                     .pitch = image->pitch};
}

static bool write_texture(gesso_texture texture, const gesso_write_desc *desc, bool generate_mips,
                          gesso_staging **staging) {
    gso_texture_object *target = gso_writable_texture(texture);
    gso_box box;
    gso_host_image image;
    if (!target || !gso_check_pointer("desc", desc) || !gso_check_unlocked(target) ||
        (generate_mips && !gso_check_makes_mips(target)) ||
        !gso_resolve_region(target, desc->region, &box) ||
        !gso_resolve_host_image(gso_texture_label(target), target->info.format, &box, desc->data,
                                desc->pitch, &image)) {
        return false;
    }
    gso_job job = gso_texel_job(target, &box, &image);
    job.generate_mips = generate_mips;
    return gso_write_or_stream(&job, staging);
}

bool gesso_texture_write(gesso_texture texture, const gesso_write_desc *desc) {
    return gso_begin_call(__func__) && gso_end_call(write_texture(texture, desc, false, NULL));
}

static bool stream_texture(gesso_texture texture, const gesso_stream_desc *desc,
                           gesso_staging **staging) {
    if (!gso_check_pointer("desc", desc)) {
        return false;
    }
    gesso_write_desc write = {.region = desc->region, .pitch = desc->pitch};
    return gso_staged_bytes(*staging, &write.data) &&
           write_texture(texture, &write, desc->generate_mips, staging);
}

bool gesso_texture_stream(gesso_texture texture, const gesso_stream_desc *desc) {
    gesso_staging *staging = desc ? desc->staging : NULL;
    bool queued =
        gso_begin_even_if_lost(__func__) && gso_end_call(stream_texture(texture, desc, &staging));
    gesso_staging_destroy(staging);
    return queued;
}

static bool is_ready(gesso_texture texture) {
    const gso_texture_object *found = gso_resolve_for_call(&gso_texture_class, texture.id);
    bool ready = found && !gso_has_jobs(&found->owner->object);
    for (size_t face = 0; ready && face < GESSO_CUBE_FACES && found->owner->faces[face]; face++) {
        ready = !gso_has_jobs(&found->owner->faces[face]->object);
    }
    return ready;
}

bool gesso_texture_ready(gesso_texture texture) {
    return gso_begin_call(__func__) && gso_end_call(is_ready(texture));
}

static bool generate_mips(gesso_texture texture) {
    gso_texture_object *found = gso_whole_texture(texture);
    return found && gso_check_makes_mips(found) &&
           gso_do_job(&(gso_job){.run = make_mips, .object = &found->object});
}

bool gesso_texture_generate_mips(gesso_texture texture) {
    return gso_begin_call(__func__) && gso_end_call(generate_mips(texture));
}
