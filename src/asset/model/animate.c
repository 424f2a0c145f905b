/* Playing animations into a pose. */
#include "asset/model/store.h"

#include <gesso/error.h>

#include <math.h>

/* A moment between two keys, which are the same one outside the channel's times. */
typedef struct moment {
    size_t before, after;
    float share; /* of the way between them */
    float span;  /* in seconds */
} moment;

static moment find_moment(const gesso_model_channel *channel, float seconds) {
    const float *times = channel->times;
    size_t low = 0;
    size_t high = channel->key_count - 1;
    if (seconds >= times[high]) {
        return (moment){high, high, 0, 0};
    }
    if (!(seconds > times[0])) {
        return (moment){0};
    }
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(times[middle] <= seconds ? &low : &high) = middle;
    }
    float span = times[high] - times[low];
    bool steps = channel->interpolation == GESSO_INTERPOLATE_STEP;
    return (moment){low, high, steps ? 0 : (seconds - times[low]) / span, span};
}

static float number_at(const gesso_model_channel *channel, moment at, size_t component) {
    const float *values = channel->values + component;
    size_t width = channel->width;
    float t = at.share;
    float s = 1 - t;
    if (channel->interpolation != GESSO_INTERPOLATE_CUBIC) {
        return values[at.before * width] * s + values[at.after * width] * t;
    }
    const float *before = values + at.before * 3 * width;
    const float *after = values + at.after * 3 * width;
    float slopes = before[2 * width] * s - after[0] * t;
    return before[width] * s * s * (1 + 2 * t) + after[width] * t * t * (1 + 2 * s) +
           slopes * s * t * at.span;
}

static float dot(const float a[4], const float b[4]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3];
}

static void normalise(float rotation[4]) {
    float length = sqrtf(dot(rotation, rotation));
    for (int i = 0; length > 0 && i < 4; i++) {
        rotation[i] /= length;
    }
}

/* At a steady speed, by the shorter way. `result` can be `from`. */
static void turn_towards(const float from[4], const float to[4], float share, float result[4]) {
    float cosine = dot(from, to);
    float from_share = 1 - share;
    float to_share = share;
    if (fabsf(cosine) < 0.9999F) {
        float angle = acosf(fabsf(cosine));
        from_share = sinf(from_share * angle);
        to_share = sinf(to_share * angle);
    }
    for (int i = 0; i < 4; i++) {
        result[i] = from[i] * from_share + to[i] * (cosine < 0 ? -to_share : to_share);
    }
    normalise(result);
}

static void play_rotation(const gesso_model_channel *channel, moment at, float blend,
                          float rotation[4]) {
    float wanted[4];
    if (channel->interpolation == GESSO_INTERPOLATE_CUBIC) {
        for (size_t i = 0; i < 4; i++) {
            wanted[i] = number_at(channel, at, i);
        }
        normalise(wanted);
    } else {
        turn_towards(channel->values + at.before * 4, channel->values + at.after * 4, at.share,
                     wanted);
    }
    turn_towards(rotation, wanted, blend, rotation);
}

static void play(gesso_model_pose *pose, const gesso_model_channel *channel, float seconds,
                 float blend) {
    moment at = find_moment(channel, seconds);
    gesso_model_transform *transform = &pose->transforms[channel->node];
    if (channel->path == GESSO_PATH_ROTATION) {
        play_rotation(channel, at, blend, transform->rotation);
        return;
    }
    if (channel->path == GESSO_PATH_VISIBLE) {
        if (blend >= 0.5F) {
            pose->hidden[channel->node] = number_at(channel, at, 0) == 0;
        }
        return;
    }
    float *numbers = channel->path == GESSO_PATH_SCALE ? transform->scale : transform->translation;
    if (channel->path == GESSO_PATH_WEIGHTS) {
        numbers = pose->weights + gso_pose_data(pose)->nodes[channel->node].first_weight +
                  channel->first_target;
    }
    for (size_t i = 0; i < channel->width; i++) {
        numbers[i] = numbers[i] * (1 - blend) + number_at(channel, at, i) * blend;
    }
}

bool gesso_model_pose_animate(gesso_model_pose *pose, uint32_t animation, float seconds,
                              float blend) {
    if (!pose) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the pose is NULL");
    }
    const gesso_model_data *data = gso_pose_data(pose);
    if (!gso_model_has(data, __func__, "animation", animation, data->animation_count)) {
        return false;
    }
    if (!(blend >= 0 && blend <= 1)) {
        return gesso_report(GESSO_ERROR_RANGE, __func__, "blend is %g; it must be 0 to 1",
                            (double)blend);
    }
    for (uint32_t i = 0; i < data->animations[animation].channel_count; i++) {
        play(pose, &data->animations[animation].channels[i], seconds, blend);
    }
    return true;
}
