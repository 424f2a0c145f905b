#include "common/pass/exclusive.h"

#include "common/texture/images.h"

static gso_subresources images_bound(const gso_storage_binding *binding) {
    gso_subresources range = binding->image->sampled->range;
    range.first_level += binding->level;
    range.levels = 1;
    return range;
}

static bool same_images(const gso_storage_binding *one, const gso_storage_binding *other) {
    return one->image->owner == other->image->owner &&
           gso_images_overlap(images_bound(one), images_bound(other));
}

static bool image_is_shared(const gso_pass *pass, const gso_shader *shader, uint32_t slot) {
    const gso_storage_binding *binding = &pass->wanted.storage[slot];
    bool shared = gso_draws_to(&pass->root->attachments, binding->image);
    GSO_EACH_SLOT (other, shader->storage_slots & ~(1U << slot)) {
        const gso_storage_binding *with = &pass->wanted.storage[other];
        shared |= with->image && same_images(binding, with);
    }
    GSO_EACH_SLOT (other, shader->texture_slots) {
        const gso_texture_object *with = pass->wanted.textures[other].texture;
        shared |= gso_texture_shows(with, binding->image->owner, images_bound(binding));
    }
    return shared;
}

static bool buffer_is_shared(const gso_pass *pass, const gso_shader *shader, uint32_t slot,
                             const gso_supply *supply) {
    const gso_buffer_object *buffer = pass->wanted.storage[slot].part.buffer;
    bool shared = false;
    GSO_EACH_SLOT (other, shader->storage_slots & ~(1U << slot)) {
        shared |= pass->wanted.storage[other].part.buffer == buffer;
    }
    GSO_EACH_SLOT (part, supply->given) {
        shared |= supply->parts[part].buffer == buffer;
    }
    return shared;
}

static bool check_unshared(const gso_pass *pass, const gso_shader *shader, uint32_t slot,
                           const gso_supply *supply) {
    const gso_storage_binding *binding = &pass->wanted.storage[slot];
    bool shared = binding->image ? image_is_shared(pass, shader, slot)
                                 : buffer_is_shared(pass, shader, slot, supply);
    return !shared || gso_fail(GESSO_ERROR_FEEDBACK,
                               "\"%s\" is \"%s\" of shader \"%s\", so the %s cannot use it again",
                               gso_label(binding->image ? &binding->image->object
                                                        : &binding->part.buffer->object),
                               gso_blob_text(shader->blob, shader->blob->storage[slot].name),
                               gso_label(&shader->object), shader->compute ? "dispatch" : "draw");
}

bool gso_check_exclusive_storage(const gso_pass *pass, const gso_supply *supply) {
    const gso_shader *shader = pass->wanted.pipeline->shader;
    if (pass->kind == GSO_RECORDING) {
        return gso_fail(GESSO_ERROR_MISMATCH,
                        "shader \"%s\" has a storage image or writes to a buffer, so bundle \"%s\" "
                        "cannot draw with it",
                        gso_label(&shader->object), gso_label(&pass->object));
    }
    uint32_t outputs = pass->root->attachments.base.formats.color_count;
    GSO_EACH_SLOT (slot, shader->exclusive_slots) {
        outputs++;
        if (!check_unshared(pass, shader, slot, supply)) {
            return false;
        }
    }
    return outputs <= GSO_FRAGMENT_OUTPUTS ||
           gso_fail(GESSO_ERROR_LIMIT,
                    "the colour attachments of pass \"%s\", with the images and written buffers of "
                    "shader \"%s\", are %u in all; the limit is %d",
                    gso_label(&pass->object), gso_label(&shader->object), outputs,
                    GSO_FRAGMENT_OUTPUTS);
}

static bool has_draws(const gso_segment *segment) {
    return segment->recorded.pipeline || segment->has_bundles;
}

/* NULL if its draws have no exclusive storage. */
static const gso_shader *writer_of(const gso_segment *segment) {
    const gso_pipeline_object *last = segment->recorded.pipeline;
    return last && last->shader->exclusive_slots ? last->shader : NULL;
}

static bool has_same_storage(const gso_segment *segment, const gso_shader *writer,
                             const gso_storage_binding *bindings) {
    const gso_shader *own = writer_of(segment);
    if (!own || !writer) {
        return own == writer;
    }
    bool same = own->exclusive_slots == writer->exclusive_slots &&
                own->written_slots == writer->written_slots;
    GSO_EACH_SLOT (slot, own->exclusive_slots) {
        same = same && gso_same_storage(&segment->recorded.storage[slot], &bindings[slot]);
    }
    return same;
}

bool gso_segment_admits(const gso_pass *pass, const gso_shader *shader) {
    const gso_shader *writer = shader && shader->exclusive_slots ? shader : NULL;
    return !has_draws(pass->segment) ||
           has_same_storage(pass->segment, writer, pass->wanted.storage);
}

bool gso_joins_stretch(const gso_segment *segment, const gso_segment **last_drawn) {
    const gso_segment *last = *last_drawn;
    if (!has_draws(segment)) {
        return true;
    }
    *last_drawn = segment;
    return !last || has_same_storage(last, writer_of(segment), segment->recorded.storage);
}
