/* Animations, with their keys as floats. */
#include "asset/model/loader.h"
#include "asset/model/maths.h"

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
    if (channel->path == GESSO_PATH_VISIBLE && channel->interpolation == GESSO_INTERPOLATE_LINEAR) {
        channel->interpolation = GESSO_INTERPOLATE_STEP;
        if (!GSO_REPAIR(loader, "it fades a node's visibility, which changes only at each key")) {
            return false;
        }
    }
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

/* glTF forbids animating a node that has a matrix, but most matrices can be taken apart. */
static bool let_move(gso_loader *loader, const gesso_model_channel *channel) {
    gesso_model_node *node = &loader->nodes[channel->node];
    if (!node->matrix || channel->path > GESSO_PATH_SCALE) {
        return true;
    }
    if (!gso_matrix_decompose(node->matrix, &node->transform)) {
        return GSO_REFUSE(loader, "it moves node %u, whose matrix has a shear", channel->node);
    }
    node->matrix = NULL;
    return GSO_REPAIR(loader,
                      "it moves node %u, whose matrix is read as a translation, a rotation "
                      "and a scale",
                      channel->node);
}

/* One that is left out has no keys. */
static bool read_channel(gso_loader *loader, const cgltf_animation_sampler *sampler, gso_json *json,
                         gesso_model_channel *channel, const float **known) {
    if (!gso_read_target(loader, gso_json_at(json, "target"), channel)) {
        return false;
    }
    if (channel->width == 0) {
        return true;
    }
    if (sampler->input->count == 0) {
        return GSO_REPAIR(loader, "it has no keys, and changes nothing");
    }
    return let_move(loader, channel) && read_keys(loader, sampler, channel, known);
}

static bool read_animation(gso_loader *loader, uint32_t index, gso_json *json,
                           gesso_model_animation *animation, const float **known) {
    const cgltf_animation *source = &loader->gltf->animations[index];
    gso_loader_at(loader, "animation %u", index);
    animation->name = gso_kept_name(loader, source->name);
    gesso_model_channel *channels =
        animation->name ? gso_kept_array(loader, source->channels_count, sizeof *channels) : NULL;
    animation->channels = channels;
    yyjson_mut_arr_iter each = yyjson_mut_arr_iter_with(gso_json_at(json, "channels"));
    for (uint32_t i = 0; channels && i < source->channels_count; i++) {
        gso_loader_at(loader, "animation %u, channel %u", index, i);
        gesso_model_channel channel;
        if (!read_channel(loader, source->channels[i].sampler, yyjson_mut_arr_iter_next(&each),
                          &channel, known)) {
            return false;
        }
        if (channel.key_count > 0) {
            channels[animation->channel_count++] = channel;
            animation->duration = fmaxf(animation->duration, channel.times[channel.key_count - 1]);
        }
    }
    return channels && (source->channels_count > 0 ||
                        GSO_REPAIR(loader, "it has no channels, and changes nothing"));
}

bool gso_read_animations(gso_loader *loader) {
    gesso_model_data *data = loader->data;
    data->animation_count = (uint32_t)loader->gltf->animations_count;
    const float **known = gso_scratch_array(loader, loader->gltf->accessors_count, sizeof *known);
    gesso_model_animation *animations =
        known ? gso_kept_array(loader, data->animation_count, sizeof *animations) : NULL;
    data->animations = animations;
    bool fine = animations != NULL;
    yyjson_mut_arr_iter json = yyjson_mut_arr_iter_with(gso_json_at(loader->json, "animations"));
    for (uint32_t i = 0; fine && i < data->animation_count; i++) {
        fine = read_animation(loader, i, yyjson_mut_arr_iter_next(&json), &animations[i], known);
    }
    return fine;
}
