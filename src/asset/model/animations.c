/* Animations, with their keys as floats. */
#include "asset/model/loader.h"

#include <math.h>

/* Channels often share their times, so each accessor is read once, into `known`. */
static const float *read_once(gso_loader *loader, const cgltf_accessor *accessor,
                              const float **known) {
    const float **entry = &known[accessor - loader->gltf->accessors];
    if (!*entry) {
        size_t size = cgltf_num_components(accessor->type) * sizeof(float);
        float *numbers = gso_kept_array(loader, accessor->count, size);
        *entry = numbers && gso_read_floats(loader, accessor, numbers, size) ? numbers : NULL;
    }
    return *entry;
}

static gesso_interpolation interpolation_of(cgltf_interpolation_type type) {
    if (type == cgltf_interpolation_type_step) {
        return GESSO_INTERPOLATE_STEP;
    }
    return type == cgltf_interpolation_type_cubic_spline ? GESSO_INTERPOLATE_CUBIC
                                                         : GESSO_INTERPOLATE_LINEAR;
}

static bool read_keys(gso_loader *loader, const cgltf_animation_sampler *sampler,
                      gesso_model_channel *channel, const float **known) {
    bool weights = channel->path == GESSO_PATH_WEIGHTS;
    size_t components = weights ? 1 : channel->width;
    if (!gso_check_accessor(loader, sampler->input, "times", 1, 1) ||
        !gso_check_accessor(loader, sampler->output, "its values", components, components)) {
        return false;
    }
    channel->interpolation = interpolation_of(sampler->interpolation);
    channel->key_count = (uint32_t)sampler->input->count;
    uint64_t needed = (uint64_t)channel->key_count * (weights ? channel->width : 1) *
                      (channel->interpolation == GESSO_INTERPOLATE_CUBIC ? 3 : 1);
    if (sampler->output->count != needed) {
        return GSO_REFUSE(loader, "its %u keys need %llu values, but it has %u", channel->key_count,
                          (unsigned long long)needed, (uint32_t)sampler->output->count);
    }
    bool checked = known[sampler->input - loader->gltf->accessors] != NULL;
    channel->times = read_once(loader, sampler->input, known);
    for (uint32_t i = 1; !checked && channel->times && i < channel->key_count; i++) {
        if (channel->times[i] < channel->times[i - 1]) {
            return GSO_REFUSE(loader, "its times go backwards at key %u", i);
        }
    }
    channel->values = channel->times ? read_once(loader, sampler->output, known) : NULL;
    return channel->values != NULL;
}

/* One that drives nothing here, such as an extension's property, has a width of 0. */
static gesso_model_channel target_of(const gso_loader *loader,
                                     const cgltf_animation_channel *source) {
    uint32_t node = GSO_INDEX_IN(loader->gltf->nodes, source->target_node);
    switch (source->target_node ? source->target_path : cgltf_animation_path_type_invalid) {
    case cgltf_animation_path_type_translation:
        return (gesso_model_channel){.node = node, .path = GESSO_PATH_TRANSLATION, .width = 3};
    case cgltf_animation_path_type_rotation:
        return (gesso_model_channel){.node = node, .path = GESSO_PATH_ROTATION, .width = 4};
    case cgltf_animation_path_type_scale:
        return (gesso_model_channel){.node = node, .path = GESSO_PATH_SCALE, .width = 3};
    case cgltf_animation_path_type_weights:
        return (gesso_model_channel){
            .node = node, .path = GESSO_PATH_WEIGHTS, .width = loader->nodes[node].weight_count};
    default:
        return (gesso_model_channel){0};
    }
}

static bool read_animation(gso_loader *loader, uint32_t index, gesso_model_animation *animation,
                           const float **known) {
    const cgltf_animation *source = &loader->gltf->animations[index];
    animation->name = gso_kept_name(loader, source->name);
    gesso_model_channel *channels =
        animation->name ? gso_kept_array(loader, source->channels_count, sizeof *channels) : NULL;
    animation->channels = channels;
    for (uint32_t i = 0; channels && i < source->channels_count; i++) {
        gso_loader_at(loader, "animation %u, channel %u", index, i);
        gesso_model_channel channel = target_of(loader, &source->channels[i]);
        if (channel.width == 0) {
            continue;
        }
        if (channel.path != GESSO_PATH_WEIGHTS && loader->nodes[channel.node].matrix) {
            return GSO_REFUSE(loader, "it moves node %u, which has a matrix", channel.node);
        }
        if (!read_keys(loader, source->channels[i].sampler, &channel, known)) {
            return false;
        }
        channels[animation->channel_count++] = channel;
        animation->duration = fmaxf(animation->duration, channel.times[channel.key_count - 1]);
    }
    return channels != NULL;
}

bool gso_read_animations(gso_loader *loader) {
    gesso_model_data *data = loader->data;
    data->animation_count = (uint32_t)loader->gltf->animations_count;
    const float **known = gso_scratch_array(loader, loader->gltf->accessors_count, sizeof *known);
    gesso_model_animation *animations =
        known ? gso_kept_array(loader, data->animation_count, sizeof *animations) : NULL;
    data->animations = animations;
    bool fine = animations != NULL;
    for (uint32_t i = 0; fine && i < data->animation_count; i++) {
        fine = read_animation(loader, i, &animations[i], known);
    }
    return fine;
}
