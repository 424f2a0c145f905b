/* What the surfaces, the casters and the background share. */
layout(binding = 0) uniform View {
    mat4 view_projection;
    vec3 origin; /* the eye, if there is one: places are measured from it, for precision */
    float exposure;
    vec4 toward; /* from a place p to the viewer is toward.xyz - p * toward.w */
    uint keep_hdr;
    float environment_intensity;

    /* What few materials have. A change of these ends a batch, but they cost the others nothing. */
    vec4 uv_rows[20]; /* two for each map */
    float coat, coat_roughness, coat_normal_scale;
} view;

layout(binding = 5) uniform samplerCube environment;

const float LAST_LEVEL = 4;

vec3 environment_light(vec3 ray, float level) {
    return textureLod(environment, ray, level).rgb * view.environment_intensity;
}

/* Khronos's neutral tone curve, which leaves colours as they are until they near white. */
vec3 tone_map(vec3 light) {
    const float KNEE = 0.76;
    const float ROOM = 1 - KNEE;
    float darkest = min(min(light.r, light.g), min(light.b, 0.08));
    light -= darkest * (1 - 6.25 * darkest);
    float peak = max(max(light.r, light.g), max(light.b, KNEE));
    float mapped = 1 - ROOM * ROOM / (peak - KNEE + ROOM);
    return mix(vec3(mapped), light * (mapped / peak), 1 / (1 + 0.15 * (peak - mapped)));
}

vec3 expose(vec3 light) {
    light *= view.exposure;
    return view.keep_hdr != 0 ? light : tone_map(light);
}
