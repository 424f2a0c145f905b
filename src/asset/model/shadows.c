/*
 * Cascaded shadow maps. The view is cut into slices by depth, and each gets a cube, square to the
 * sun, that holds the sphere around it. A sphere keeps its size as the camera turns, and the cube
 * moves by whole texels, so the edges of shadows hold still. The cascades are tiles of one texture,
 * which every device can sample, and which one pass can fill from several threads.
 */
#include "asset/model/maths.h"
#include "asset/model/renderer.h"

#include "gso_surface.glsl.h"

#include <float.h>

enum { USUAL_SIZE = 2048 };

static const double USUAL_DISTANCE = 100;
/* How far each split goes from an even spacing toward one in even ratios. */
static const double SPLIT_BY_RATIO = 0.75;
/* The depth of a map, in half sides of its cube. A caster that is further off is pressed onto it.
 */
static const double DEPTH = 256;
/* As gesso/shadows.glsl has them: the share of a cascade that does not fade, and its rim. */
static const double SOLID = 0.9;
static const double RIM_TEXELS = 6;

static const gesso_sampler_desc COMPARISON = {
    .wrap_u = GESSO_WRAP_CLAMP,
    .wrap_v = GESSO_WRAP_CLAMP,
    .compare = GESSO_LESS_EQUAL,
    .label = "shadows",
};

struct gesso_shadows {
    gesso_shadows_info info;
    gesso_sampler sampler;
    uint32_t size;
    float distance; /* 0 for the default */
    double reach[GESSO_MAX_CASCADES];
    gso_surface_gesso_shadows block;
};

/* The edges of the view, as lines from its near plane. */
typedef struct view_edges {
    double corners[4][3];
    double steps[4][3];       /* for each unit of depth */
    double nearest, farthest; /* from the eye; without one, from the near plane */
    bool perspective;
} view_edges;

static bool resolve_desc(gesso_shadows_desc *desc, const char *call) {
    desc->cascades = desc->cascades ? desc->cascades : GESSO_MAX_CASCADES;
    if (desc->cascades > GESSO_MAX_CASCADES) {
        return gesso_report(GESSO_ERROR_LIMIT, call, "there are %u cascades; the limit is %d",
                            desc->cascades, GESSO_MAX_CASCADES);
    }
    float distance = desc->distance.value;
    desc->distance.set = desc->distance.set || distance != 0;
    if (desc->distance.set && !(distance > 0 && distance <= FLT_MAX)) {
        return gesso_report(GESSO_ERROR_ARGUMENT, call,
                            "the distance is %g; it must be finite, and above 0", (double)distance);
    }
    desc->size = desc->size ? desc->size : USUAL_SIZE;
    if (desc->size < GESSO_MIN_SHADOW_SIZE) {
        return gesso_report(GESSO_ERROR_LIMIT, call, "the size is %u; the least is %d", desc->size,
                            GESSO_MIN_SHADOW_SIZE);
    }
    uint32_t most = gesso_get_caps()->max_texture_size / (desc->cascades > 1 ? 2 : 1);
    /* Without a device there is no limit, and making the texture says why it fails. */
    desc->size = most > 0 && desc->size > most ? most : desc->size;
    return true;
}

gesso_shadows *gesso_shadows_create(const gesso_shadows_desc *desc) {
    gesso_shadows_desc own = desc ? *desc : (gesso_shadows_desc){0};
    if (!resolve_desc(&own, __func__)) {
        return NULL;
    }
    gesso_shadows *shadows = gesso_allocate(1, sizeof *shadows);
    if (!shadows) {
        gesso_report(GESSO_ERROR_MEMORY, __func__, "out of memory");
        return NULL;
    }
    uint32_t width = own.size * (own.cascades > 1 ? 2 : 1);
    uint32_t height = own.size * (own.cascades > 2 ? 2 : 1);
    shadows->info.texture = gesso_texture_create(&(gesso_texture_desc){
        .format = GSO_SHADOW_FORMAT, .width = width, .height = height, .label = "shadows"});
    if (shadows->info.texture.id) {
        shadows->sampler = gesso_sampler_create(&COMPARISON);
    }
    if (!shadows->sampler.id) {
        gesso_shadows_destroy(shadows);
        return NULL;
    }
    shadows->size = own.size;
    shadows->distance = own.distance.value;
    shadows->info.cascade_count = own.cascades;
    for (uint32_t i = 0; i < own.cascades; i++) {
        int32_t size = (int32_t)own.size;
        shadows->info.cascades[i].viewport = (gesso_viewport){.x = (int32_t)(i % 2) * size,
                                                              .y = (int32_t)(i / 2) * size,
                                                              .width = size,
                                                              .height = size};
    }
    shadows->block = (gso_surface_gesso_shadows){
        .texel = {1 / (float)width, 1 / (float)height},
        .size = (float)own.size,
        .depth_step = (float)(1 / DEPTH),
    };
    return shadows;
}

void gesso_shadows_destroy(gesso_shadows *shadows) {
    if (shadows) {
        gesso_texture_destroy(shadows->info.texture);
        gesso_sampler_destroy(shadows->sampler);
        gesso_free(shadows);
    }
}

static double dot(const double a[3], const double b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static double distance_between(const double a[3], const double b[3]) {
    const double gap[3] = {a[0] - b[0], a[1] - b[1], a[2] - b[2]};
    return sqrt(dot(gap, gap));
}

/*
 * Column 2 of the inverse is the eye, or without perspective the way that depth grows. The w of a
 * point that the inverse gives is 1 / its clip w, and so tells its depth.
 */
static view_edges edges_of(const gesso_model_view *view, const double inverse[16]) {
    const float *matrix = view->view_projection;
    double near_z = view->reversed_depth ? 1 : 0;
    const double *back = inverse + 8;
    view_edges edges = {.perspective = gso_matrix_has_perspective(matrix)};
    if (edges.perspective) {
        const double ahead[3] = {matrix[3], matrix[7], matrix[11]};
        double rate = sqrt(dot(ahead, ahead));
        double far_w = inverse[15] + back[3] * (1 - near_z);
        edges.nearest = 1 / (rate * (inverse[15] + back[3] * near_z));
        edges.farthest = far_w > 0 ? 1 / (rate * far_w) : DBL_MAX;
    } else {
        edges.farthest = sqrt(dot(back, back)) / inverse[15];
    }
    for (int i = 0; i < 4; i++) {
        double point[4];
        for (int row = 0; row < 4; row++) {
            point[row] = inverse[row] * (i % 2 ? 1 : -1) + inverse[4 + row] * (i / 2 ? 1 : -1) +
                         back[row] * near_z + inverse[12 + row];
        }
        for (int axis = 0; axis < 3; axis++) {
            double corner = edges.corners[i][axis] = point[axis] / point[3];
            edges.steps[i][axis] = edges.perspective
                                       ? (corner - back[axis] / back[3]) / edges.nearest
                                       : back[axis] * (1 - 2 * near_z) / sqrt(dot(back, back));
        }
    }
    return edges;
}

/* The depth at which a share of the cascades has been used. */
static double split_depth(const view_edges *edges, double share) {
    double even = edges->nearest + (edges->farthest - edges->nearest) * share;
    if (!edges->perspective) {
        return even;
    }
    return even +
           (edges->nearest * pow(edges->farthest / edges->nearest, share) - even) * SPLIT_BY_RATIO;
}

/* Returns the radius of a sphere around a slice, whose middle is on the line between its ends. */
static double enclose_slice(const view_edges *edges, const double depths[2], double middle[3]) {
    double corners[2][4][3];
    double ends[2][3] = {{0}};
    double widths[2] = {0};
    for (int end = 0; end < 2; end++) {
        for (int i = 0; i < 12; i++) {
            corners[end][i / 3][i % 3] =
                edges->corners[i / 3][i % 3] +
                edges->steps[i / 3][i % 3] * (depths[end] - edges->nearest);
            ends[end][i % 3] += corners[end][i / 3][i % 3] / 4;
        }
        widths[end] = distance_between(ends[end], corners[end][0]);
    }
    double length = distance_between(ends[0], ends[1]);
    double share = 0.5 + (widths[1] * widths[1] - widths[0] * widths[0]) / (2 * length * length);
    share = fmin(fmax(share, 0), 1);
    for (int axis = 0; axis < 3; axis++) {
        middle[axis] = ends[0][axis] + (ends[1][axis] - ends[0][axis]) * share;
    }
    double radius = 0;
    for (int i = 0; i < 8; i++) {
        radius = fmax(radius, distance_between(middle, corners[i / 4][i % 4]));
    }
    return radius;
}

/* Right, up, and the way that the light goes. A sun that climbs leaves the first as it is. */
static void aim_at_sun(const gesso_light *sun, double axes[3][3]) {
    const double way[3] = {sun->direction[0], sun->direction[1], sun->direction[2]};
    double length = sqrt(dot(way, way));
    double level = hypot(way[0], way[2]);
    double *right = axes[0];
    right[0] = level > 0 ? -way[2] / level : 1;
    right[1] = 0;
    right[2] = level > 0 ? way[0] / level : 0;
    for (int axis = 0; axis < 3; axis++) {
        int next = (axis + 1) % 3;
        int last = (axis + 2) % 3;
        axes[1][axis] = (right[next] * way[last] - right[last] * way[next]) / length;
        axes[2][axis] = way[axis] / length;
    }
}

static void place_cascade(gesso_shadows *shadows, uint32_t index, double axes[3][3],
                          const double middle[3], double radius) {
    /* The camera's matrix is rounded anew in each frame, which must not change a texel's size. */
    double needed = radius / (SOLID - 2 * (RIM_TEXELS + 1) / shadows->size);
    double *reach = &shadows->reach[index];
    if (!(*reach >= needed && *reach <= needed * 1.1)) {
        *reach = needed * 1.03;
    }
    double texel = 2 * *reach / shadows->size;
    gso_surface_gesso_shadows *block = &shadows->block;
    float *const middles[3] = {block->middle_x, block->middle_y, block->middle_z};
    float *matrix = shadows->info.cascades[index].view_projection;
    for (int row = 0; row < 3; row++) {
        double snapped = round(dot(axes[row], middle) / texel) * texel;
        double scale = 1 / (*reach * (row == 2 ? DEPTH : 1));
        middles[row][index] = (float)snapped;
        for (int axis = 0; axis < 3; axis++) {
            matrix[4 * axis + row] = (float)(axes[row][axis] * scale);
            block->to_sun[4 * axis + row] = (float)axes[row][axis];
        }
        matrix[12 + row] = (float)((row == 2 ? 1 - 1 / DEPTH : 0) - snapped * scale);
    }
    matrix[15] = 1;
    block->scale[index] = (float)(1 / *reach);
    block->used[index] = 1;
}

static bool fit_cascades(gesso_shadows *shadows, const gesso_model_view *view,
                         const double inverse[16], const gesso_light *sun) {
    view_edges edges = edges_of(view, inverse);
    if (!(edges.nearest >= 0 && edges.farthest > edges.nearest && edges.nearest <= FLT_MAX)) {
        return false;
    }
    if (shadows->distance > 0 || edges.perspective) {
        double distance = shadows->distance > 0 ? shadows->distance : USUAL_DISTANCE;
        edges.farthest = fmin(edges.farthest, edges.nearest + distance);
    }
    double axes[3][3];
    aim_at_sun(sun, axes);
    double count = shadows->info.cascade_count;
    for (uint32_t i = 0; i < shadows->info.cascade_count; i++) {
        const double depths[2] = {split_depth(&edges, i / count),
                                  split_depth(&edges, (i + 1) / count)};
        double middle[3];
        double radius = enclose_slice(&edges, depths, middle);
        place_cascade(shadows, i, axes, middle, radius);
    }
    return true;
}

bool gso_check_shadows(const gesso_shadows *shadows, const char *call) {
    if (!shadows) {
        gesso_report(GESSO_ERROR_ARGUMENT, call, "the shadows are NULL");
    }
    return shadows != NULL;
}

gesso_pass gesso_shadows_begin(gesso_shadows *shadows, const gesso_model_view *view) {
    double inverse[16];
    if (!gso_check_shadows(shadows, __func__) || !gso_check_view(view, inverse, __func__)) {
        return (gesso_pass){0};
    }
    const gesso_light *sun = gso_sun_of(view);
    if (!sun || !fit_cascades(shadows, view, inverse, sun)) {
        gesso_report(GESSO_ERROR_ARGUMENT, __func__, "%s",
                     sun ? "view_projection has its far plane first; is reversed_depth right?"
                         : "the view has no directional light");
        return (gesso_pass){0};
    }
    return gesso_pass_begin(
        &(gesso_pass_desc){.depth.texture = shadows->info.texture, .label = "shadows"});
}

const gesso_shadows_info *gesso_shadows_describe(const gesso_shadows *shadows) {
    return gso_check_shadows(shadows, __func__) ? &shadows->info : NULL;
}

void gesso_shadows_activate(gesso_pass pass, const gesso_shadows *shadows) {
    if (gso_check_shadows(shadows, __func__)) {
        gesso_uniforms_set(pass, GSO_SURFACE_GESSO_SHADOWS, GESSO_BYTES(shadows->block));
        gesso_texture_activate(pass, GSO_SURFACE_GESSO_SHADOW_MAP, shadows->info.texture,
                               shadows->sampler);
    }
}
