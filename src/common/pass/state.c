/* The calls that set a pass's state. Setting what is already set leaves the open run alone. */
#include "common/pass/awaits.h"
#include "common/pass/fast_paths.h"
#include "common/pass/run.h"
#include "common/pass/script.h"

#include <string.h>

static void mark_dirty(gso_pass *pass, uint32_t *dirty, uint32_t bits) {
    *dirty |= bits;
    gso_pause_run(pass);
}

static void mark_dynamic(gso_pass *pass, uint32_t state) {
    pass->wanted.dynamic.version++;
    mark_dirty(pass, &pass->dirty.dynamic, state);
}

static void activate_pipeline(gso_pass *pass, gso_pipeline_object *wanted) {
    if (!wanted || wanted == pass->wanted.pipeline) {
        return;
    }
    if (wanted->shader->compute != (pass->kind == GSO_COMPUTE)) {
        gso_report(GESSO_ERROR_MISMATCH, "pipeline \"%s\" is for %s, but pass \"%s\" is not",
                   gso_label(&wanted->object), wanted->shader->compute ? "compute" : "drawing",
                   gso_label(&pass->object));
        return;
    }
    pass->wanted.pipeline = wanted;
    gso_pause_run(pass);
}

void gso_activate_pipeline_checked(gesso_pass pass, gesso_pipeline pipeline) {
    GSO_WITH_PASS (found, gso_enter_pass("gesso_pipeline_activate", pass, GSO_ANY_PASS)) {
        if (gso_hold_for(found, GSO_PIPELINE, pipeline.id)) {
            activate_pipeline(found, gso_pipeline_of(pipeline));
        }
    }
}

static bool check_uniforms(uint32_t slot, gesso_bytes data) {
    return gso_check_slot("uniform", slot, GESSO_MAX_UNIFORM_SLOTS) &&
           gso_check_bytes("data", data) &&
           ((data.size > 0 && data.size <= GESSO_MAX_UNIFORM_BYTES) ||
            gso_fail(GESSO_ERROR_LIMIT, "a uniform block has %zu bytes; it must have from 1 to %d",
                     data.size, GESSO_MAX_UNIFORM_BYTES));
}

static void set_uniforms(gso_pass *pass, uint32_t slot, gesso_bytes data) {
    gso_array *set = &pass->memory->uniforms[slot];
    if ((set->size == data.size && memcmp(set->data, data.data, data.size) == 0) ||
        (data.size > set->size && !gso_array_reserve(set, data.size - set->size))) {
        return;
    }
    memcpy(set->data, data.data, data.size);
    set->size = data.size;
    pass->wanted.uniform_versions[slot]++;
    mark_dirty(pass, &pass->dirty.uniforms, 1U << slot);
}

void gesso_uniforms_set(gesso_pass pass, uint32_t slot, gesso_bytes data) {
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_ANY_PASS)) {
        if (check_uniforms(slot, data)) {
            set_uniforms(found, slot, data);
        }
    }
}

static uint32_t offers_of(const gso_pass *pass, const gso_texture_object *texture,
                          const gso_sampler_object *sampler) {
    bool attached = gso_may_be_attached(texture) && gso_draws_to(&pass->root->attachments, texture);
    bool filter_fits = texture->offers & GSO_TRAIT_FILTERABLE || !sampler->filters;
    return texture->offers | (attached ? 0U : GSO_TRAIT_NOT_ATTACHED) |
           (filter_fits ? GSO_TRAIT_FILTER_FITS : 0U) |
           (sampler->base->desc.compare ? GSO_TRAIT_COMPARED : GSO_TRAIT_NOT_COMPARED);
}

/* Whether the run can go on with this texture, by a change to its texture row alone. */
static bool change_in_run(gso_pass *pass, uint32_t slot, gso_texture_object *texture,
                          gso_sampler *sampler) {
    const gso_table_entry *entry =
        gso_is_held(&texture->owner->object)
            ? NULL
            : gso_table_entry_of(pass->segment->table, texture, sampler, pass->epoch);
    if (!entry || !gso_can_serve_run(pass, slot, entry)) {
        return false;
    }
    gso_set_texture_index(pass, slot, entry);
    return true;
}

static void activate_texture(gso_pass *pass, uint32_t slot, gso_texture_object *wanted,
                             gesso_sampler sampler) {
    gso_sampler_object *with = sampler.id
                                   ? gso_resolve(GSO_SAMPLER, sizeof *with, sampler.id)
                                   : gso_default_sampler(wanted->offers & GSO_TRAIT_FILTERABLE);
    gso_texture_binding *binding = &pass->wanted.textures[slot];
    if (!with || (binding->texture == wanted && binding->sampler == with)) {
        return;
    }
    uint32_t offers = offers_of(pass, wanted, with);
    bool fits = !(binding->offers & ~offers);
    *binding = (gso_texture_binding){wanted, with, offers, sampler.id == 0};
    pass->dirty.textures |= 1U << slot;
    if (!(pass->run.per_draw_slots >> slot & 1)) {
        gso_pause_run(pass);
    } else if (!fits || !change_in_run(pass, slot, wanted, with->base)) {
        gso_close_run(pass);
    }
}

void gso_activate_texture_checked(gesso_pass pass, uint32_t slot, gesso_texture texture,
                                  gesso_sampler sampler) {
    GSO_WITH_PASS (found, gso_enter_pass("gesso_texture_activate", pass, GSO_ANY_PASS)) {
        bool held = gso_check_slot("texture", slot, GESSO_MAX_TEXTURE_SLOTS) &&
                    gso_hold_for(found, GSO_TEXTURE, texture.id) &&
                    gso_hold_for(found, GSO_SAMPLER, sampler.id);
        gso_texture_object *wanted = held ? gso_texture_of(texture) : NULL;
        if (wanted) {
            activate_texture(found, slot, wanted, sampler);
        }
    }
}

static void bind_storage(gso_pass *pass, uint32_t slot, gso_storage_binding wanted) {
    gso_storage_binding *binding = &pass->wanted.storage[slot];
    if (!gso_same_storage(binding, &wanted)) {
        *binding = wanted;
        mark_dirty(pass, &pass->dirty.storage, 1U << slot);
    }
}

static bool check_storage_size(size_t size) {
    return size <= gso_device.caps.max_storage_size ||
           gso_fail(GESSO_ERROR_LIMIT, "%zu bytes of storage are past this device's limit of %zu",
                    size, gso_device.caps.max_storage_size);
}

void gesso_storage_activate(gesso_pass pass, uint32_t slot, gesso_buffer_range range) {
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_ANY_PASS)) {
        gso_buffer_part part;
        if (gso_check_slot("storage", slot, GESSO_MAX_STORAGE_SLOTS) &&
            gso_hold_for(found, GSO_BUFFER, range.buffer.id) &&
            gso_resolve_range(range, GESSO_BUFFER_STORAGE, GESSO_STORAGE_ALIGNMENT, &part) &&
            check_storage_size(part.span.size)) {
            bind_storage(found, slot, (gso_storage_binding){.part = part});
        }
    }
}

static bool check_elements(gesso_bytes elements, size_t stride) {
    return gso_check_bytes("elements", elements) &&
           ((stride > 0 && stride % 4 == 0 && elements.size % stride == 0) ||
            gso_fail(GESSO_ERROR_SIZE,
                     "%zu bytes with a stride of %zu are not whole elements of whole 32-bit words",
                     elements.size, stride));
}

static bool append_storage(gso_pass *pass, uint32_t slot, gesso_bytes elements, size_t stride,
                           uint32_t *first) {
    gso_array *array = &pass->memory->appended[slot].elements;
    size_t index = (array->size + stride - 1) / stride;
    size_t padding = index * stride - array->size;
    if (!check_storage_size(index * stride + elements.size) ||
        !gso_array_reserve(array, padding + elements.size)) {
        return false;
    }
    if (elements.size > 0) {
        memset(array->data + array->size, 0, padding);
        memcpy(array->data + array->size + padding, elements.data, elements.size);
        array->size += padding + elements.size;
    }
    bind_storage(pass, slot, (gso_storage_binding){.appended = true});
    if (first) {
        *first = (uint32_t)index;
    }
    return true;
}

bool gesso_storage_append(gesso_pass pass, uint32_t slot, gesso_bytes elements, size_t stride,
                          uint32_t *first) {
    bool appended = false;
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_QUEUED)) {
        appended = gso_check_slot("storage", slot, GESSO_MAX_STORAGE_SLOTS) &&
                   check_elements(elements, stride) && check_storage_size(elements.size) &&
                   append_storage(found, slot, elements, stride, first);
    }
    return appended;
}

static bool check_storage_image(const gso_texture_object *texture, uint32_t level) {
    const char *label = gso_texture_label(texture);
    if (!(texture->info.usage & GESSO_TEXTURE_STORAGE)) {
        return gso_fail(GESSO_ERROR_USAGE, "texture \"%s\" was made without GESSO_TEXTURE_STORAGE",
                        label);
    }
    const gso_texture *base = &texture->owner->base;
    if (texture->info.kind == GESSO_TEXTURE_2D && base->kind != GESSO_TEXTURE_2D) {
        return gso_fail(GESSO_ERROR_MISMATCH,
                        "a 2D view of a layer of \"%s\" is no storage image; view it as an array",
                        label);
    }
    bool whole = gso_image_kind(texture->info.kind) == base->kind &&
                 texture->sampled->range.layers == base->layers;
    return gso_check_support("storage images of a cube or of only some layers",
                             whole || gso_device.caps.native_views) &&
           gso_check_level(texture, level);
}

void gesso_storage_image_activate(gesso_pass pass, uint32_t slot, gesso_texture texture,
                                  uint32_t level) {
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_QUEUED)) {
        gso_texture_object *image = gso_check_slot("storage", slot, GESSO_MAX_STORAGE_SLOTS)
                                        ? gso_texture_of(texture)
                                        : NULL;
        if (image && check_storage_image(image, level)) {
            bind_storage(found, slot, (gso_storage_binding){.image = image, .level = level});
        }
    }
}

static bool within_reach(int32_t start, int32_t size, int32_t reach) {
    return size > 0 && size <= reach && start >= -reach && start <= reach - size;
}

static bool check_viewport(const gesso_viewport *viewport) {
    int32_t reach = (int32_t)gso_device.caps.max_texture_size;
    if (!within_reach(viewport->x, viewport->width, reach) ||
        !within_reach(viewport->y, viewport->height, reach)) {
        return gso_fail(GESSO_ERROR_LIMIT,
                        "the viewport %dx%d at %d,%d is empty, or reaches past %d", viewport->width,
                        viewport->height, viewport->x, viewport->y, reach);
    }
    return gso_check_fraction("min_depth", viewport->min_depth) &&
           gso_check_fraction("max_depth", viewport->max_depth.value) &&
           (viewport->min_depth <= viewport->max_depth.value ||
            gso_fail(GESSO_ERROR_RANGE, "min_depth %g is above max_depth %g",
                     (double)viewport->min_depth, (double)viewport->max_depth.value));
}

bool gesso_viewport_set(gesso_pass pass, gesso_viewport viewport) {
    bool valid = false;
    viewport.max_depth = (gesso_optional_float){gso_float_or(viewport.max_depth, 1), true};
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_RENDER)) {
        gesso_viewport *set = &found->wanted.dynamic.viewport;
        valid = check_viewport(&viewport);
        if (valid && !gso_same_viewport(set, &viewport)) {
            *set = viewport;
            mark_dynamic(found, GSO_VIEWPORT);
        }
    }
    return valid;
}

static int32_t clamp_to(int64_t position, uint32_t size) {
    return (int32_t)GSO_MIN(GSO_MAX(position, 0), (int64_t)size);
}

static bool clip_scissor(const gso_render_pass *target, gesso_rect *scissor) {
    if (scissor->width < 0 || scissor->height < 0) {
        return gso_fail(GESSO_ERROR_LIMIT, "the scissor's size, %dx%d, is negative", scissor->width,
                        scissor->height);
    }
    int32_t right = clamp_to((int64_t)scissor->x + scissor->width, target->width);
    int32_t bottom = clamp_to((int64_t)scissor->y + scissor->height, target->height);
    scissor->x = clamp_to(scissor->x, target->width);
    scissor->y = clamp_to(scissor->y, target->height);
    scissor->width = right - scissor->x;
    scissor->height = bottom - scissor->y;
    return true;
}

/* A negative number counts as too large. */
static bool lies_inside(int32_t start, int32_t size, uint32_t whole) {
    return (uint64_t)(uint32_t)start + (uint32_t)size <= whole;
}

static void set_scissor(gso_pass *pass, gesso_rect scissor) {
    const gso_render_pass *target = &pass->root->attachments.base;
    bool inside = lies_inside(scissor.x, scissor.width, target->width) &&
                  lies_inside(scissor.y, scissor.height, target->height);
    if ((inside || clip_scissor(target, &scissor)) &&
        !gso_same_rect(pass->wanted.dynamic.scissor, scissor)) {
        pass->wanted.dynamic.scissor = scissor;
        mark_dynamic(pass, GSO_SCISSOR);
    }
}

void gesso_scissor_set(gesso_pass pass, gesso_rect scissor) {
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_RENDER)) {
        set_scissor(found, scissor);
    }
}

void gesso_stencil_reference_set(gesso_pass pass, uint8_t reference) {
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_RENDER)) {
        if (found->wanted.dynamic.stencil_reference != reference) {
            found->wanted.dynamic.stencil_reference = reference;
            mark_dynamic(found, GSO_STENCIL_REFERENCE);
        }
    }
}

static bool check_blend_constant(gesso_color constant) {
    return gso_check_fraction("red", constant.r) && gso_check_fraction("green", constant.g) &&
           gso_check_fraction("blue", constant.b) && gso_check_fraction("alpha", constant.a);
}

void gesso_blend_constant_set(gesso_pass pass, gesso_color constant) {
    GSO_WITH_PASS (found, gso_enter_pass(__func__, pass, GSO_RENDER)) {
        gesso_color *set = &found->wanted.dynamic.blend_constant;
        if (check_blend_constant(constant) && !gso_same_color(*set, constant)) {
            *set = constant;
            mark_dynamic(found, GSO_BLEND_CONSTANT);
        }
    }
}
