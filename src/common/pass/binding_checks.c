#include "common/pass/binding_checks.h"

#include <stdio.h>

gso_pipeline_object *gso_active_pipeline(const gso_pass *pass) {
    if (!pass->wanted.pipeline) {
        gso_report(GESSO_ERROR_BINDING, "pass \"%s\" has no active pipeline",
                   gso_label(&pass->object));
    }
    return pass->wanted.pipeline;
}

static bool report_unbound(const gso_shader *shader, const char *what, gso_blob_span name,
                           uint32_t slot) {
    return gso_fail(GESSO_ERROR_BINDING, "shader \"%s\" reads \"%s\", but %s slot %u is empty",
                    gso_label(&shader->object), gso_blob_text(shader->blob, name), what, slot);
}

static bool report_uniforms(const gso_shader *shader, uint32_t slot, uint32_t size) {
    const gso_blob_block *block = &shader->blob->uniforms[slot];
    if (size == 0) {
        return report_unbound(shader, "uniform", block->name, slot);
    }
    return gso_fail(GESSO_ERROR_SIZE,
                    "uniform slot %u has %u bytes, but \"%s\" of shader \"%s\" takes %u", slot,
                    size, gso_blob_text(shader->blob, block->name), gso_label(&shader->object),
                    block->size);
}

/* What the shader asks for and the binding is not. */
static const char *describe_lack(const gso_blob_texture *needs, uint32_t lacks) {
    if (lacks & (GSO_TRAIT_ONE_SAMPLE | GSO_TRAIT_MULTISAMPLED)) {
        return needs->multisampled ? "needs a multisampled texture" : "needs one sample a texel";
    }
    if (lacks & (GSO_TRAIT_COMPARED | GSO_TRAIT_DEPTH)) {
        return "is a shadow sampler, and needs depth and a sampler that compares";
    }
    if (lacks & GSO_TRAIT_NOT_COMPARED) {
        return "is no shadow sampler, and cannot have a sampler that compares";
    }
    return "needs a sampler with only nearest filters for this format";
}

bool gso_report_attached(const gso_pass *pass, const char *reader,
                         const gso_texture_object *texture) {
    const gso_view *depth = pass->root->attachments.base.depth.view;
    if (depth && depth->purpose == GSO_VIEW_READ_ONLY_DEPTH &&
        depth->texture == &texture->owner->base) {
        return gso_fail(
            GESSO_ERROR_UNSUPPORTED,
            "%s samples texture \"%s\", the pass's read-only depth, which this device cannot do",
            reader, gso_texture_label(texture));
    }
    return gso_fail(GESSO_ERROR_FEEDBACK, "%s samples texture \"%s\" where the pass draws to it",
                    reader, gso_texture_label(texture));
}

static bool report_texture(const gso_pass *pass, const gso_shader *shader, uint32_t slot) {
    const gso_texture_binding *binding = &pass->wanted.textures[slot];
    const gso_blob_texture *needs = &shader->blob->textures[slot];
    if (!binding->texture) {
        return report_unbound(shader, "texture", needs->name, slot);
    }
    const gesso_texture_info *info = &binding->texture->info;
    const char *label = gso_texture_label(binding->texture);
    const char *name = gso_blob_text(shader->blob, needs->name);
    uint32_t lacks = shader->texture_needs[slot] & ~binding->offers;
    if (lacks & GSO_TRAIT_NOT_ATTACHED) {
        char reader[GSO_READER_BYTES];
        snprintf(reader, sizeof reader, "\"%s\" of shader \"%s\"", name,
                 gso_label(&shader->object));
        return gso_report_attached(pass, reader, binding->texture);
    }
    if (!needs->table != !binding->texture->table) {
        return gso_fail(GESSO_ERROR_MISMATCH,
                        "\"%s\" of shader \"%s\" is %s table, unlike texture \"%s\"", name,
                        gso_label(&shader->object), needs->table ? "a" : "no", label);
    }
    if (lacks & (GSO_TRAIT_ONE_SAMPLE - 1)) {
        return gso_fail(GESSO_ERROR_MISMATCH,
                        "\"%s\" of shader \"%s\" samples %s from a %s texture, but texture \"%s\" "
                        "is %s and %s",
                        name, gso_label(&shader->object), gso_scalar_name(needs->scalar),
                        gso_texture_kind_name(needs->kind), label, gso_format_name(info->format),
                        gso_texture_kind_name(info->kind));
    }
    return gso_fail(GESSO_ERROR_MISMATCH, "\"%s\" of shader \"%s\", given texture \"%s\" of %s, %s",
                    name, gso_label(&shader->object), label, gso_format_name(info->format),
                    describe_lack(needs, lacks));
}

static bool check_image(const gso_shader *shader, const gso_blob_storage *needs,
                        const gso_texture_object *image) {
    return (gso_image_kind(image->info.kind) == needs->image_kind &&
            image->info.format == needs->image_format) ||
           gso_fail(GESSO_ERROR_MISMATCH,
                    "\"%s\" of shader \"%s\" is a %s image of %s, but texture \"%s\" is %s and %s",
                    gso_blob_text(shader->blob, needs->name), gso_label(&shader->object),
                    gso_texture_kind_name(needs->image_kind), gso_format_name(needs->image_format),
                    gso_texture_label(image), gso_texture_kind_name(image->info.kind),
                    gso_format_name(image->info.format));
}

static bool check_storage(const gso_pass *pass, const gso_shader *shader, uint32_t slot) {
    const gso_blob_storage *needs = &shader->blob->storage[slot];
    const gso_storage_binding *binding = &pass->wanted.storage[slot];
    const char *label = gso_label(&shader->object);
    const char *name = gso_blob_text(shader->blob, needs->name);
    if (!binding->part.buffer && !binding->image && !binding->appended) {
        return report_unbound(shader, "storage", needs->name, slot);
    }
    if ((binding->image != NULL) != (needs->image_kind != GESSO_TEXTURE_DEFAULT)) {
        return gso_fail(GESSO_ERROR_MISMATCH, "\"%s\" of shader \"%s\" is %s, but slot %u is not",
                        name, label, binding->image ? "a buffer" : "an image", slot);
    }
    if (binding->image) {
        return check_image(shader, needs, binding->image);
    }
    if (binding->appended && needs->written) {
        return gso_fail(GESSO_ERROR_MISMATCH,
                        "\"%s\" of shader \"%s\" is not readonly, as appended storage must be",
                        name, label);
    }
    size_t size =
        binding->appended ? pass->memory->appended[slot].elements.size : binding->part.span.size;
    uint32_t least = GSO_MAX(needs->min_size, (uint32_t)sizeof(uint32_t));
    return size >= least ||
           gso_fail(GESSO_ERROR_SIZE,
                    "storage slot %u has %zu bytes, but \"%s\" of shader \"%s\" takes at least %u",
                    slot, size, name, label, least);
}

bool gso_check_slots(const gso_pass *pass, const gso_shader *shader, gso_slots slots) {
    GSO_EACH_SLOT (slot, slots.uniforms) {
        if (!gso_uniforms_fit(pass, shader, slot)) {
            return report_uniforms(shader, slot, (uint32_t)pass->memory->uniforms[slot].size);
        }
    }
    GSO_EACH_SLOT (slot, slots.textures) {
        if (!gso_texture_fits(pass, shader, slot)) {
            return report_texture(pass, shader, slot);
        }
    }
    GSO_EACH_SLOT (slot, slots.storage) {
        if (!check_storage(pass, shader, slot)) {
            return false;
        }
    }
    return true;
}

bool gso_check_bindings(const gso_pass *pass) {
    return gso_check_slots(pass, pass->wanted.pipeline->shader, gso_unchecked_slots(pass));
}
