/* Every shape is an outline turned about the y axis. */
#include "shell/shapes.h"

#include "shell/maths.h"

enum { MAX_RINGS = 4, ROUND_SIDES = 64, ROUND_RINGS = 32 };
enum { MAX_VERTICES = (ROUND_SIDES + 1) * (ROUND_RINGS + 1), MAX_INDICES = 6 * MAX_VERTICES };

typedef struct ring {
    float radius, y;
    float twist; /* in sides */
} ring;

typedef struct outline {
    const char *name;
    int sides;
    int ring_count; /* from the bottom up */
    ring rings[MAX_RINGS];
} outline;

static const outline OUTLINES[SHAPE_COUNT] = {
    [SHAPE_CUBE] = {"cube", 4, 2, {{GLM_SQRT2f, -1, 0.5F}, {GLM_SQRT2f, 1, 0.5F}}},
    [SHAPE_TETRAHEDRON] = {"tetrahedron", 3, 2, {{1.13F, -0.6F, 0}, {0, 1, 0}}},
    [SHAPE_OCTAHEDRON] = {"octahedron", 4, 3, {{0, -1, 0}, {1, 0, 0}, {0, 1, 0}}},
    [SHAPE_ICOSAHEDRON] = {"icosahedron",
                           5,
                           4,
                           {{0, -1, 0}, {0.894F, -0.447F, 0}, {0.894F, 0.447F, 0.5F}, {0, 1, 0}}},
    [SHAPE_PYRAMID] = {"pyramid", 4, 2, {{1, -0.6F, 0}, {0, 0.8F, 0}}},
    [SHAPE_WEDGE] = {"wedge", 3, 2, {{0.85F, -0.6F, 0}, {0.85F, 0.6F, 0}}},
    [SHAPE_GEM] = {"gem", 6, 3, {{0, -1, 0}, {0.95F, 0.2F, 0}, {0.55F, 0.6F, 0}}},
    [SHAPE_HEXAGON] = {"hexagonal prism", 6, 2, {{1, -1, 0}, {1, 1, 0}}},
    [SHAPE_CYLINDER] = {"cylinder", 48, 2, {{1, -1, 0}, {1, 1, 0}}},
    [SHAPE_SPHERE] = {.name = "sphere"},
    [SHAPE_TORUS] = {.name = "torus"},
};

typedef struct vertex {
    vec3s position, normal;
    float u, v;
} vertex;

typedef struct builder {
    vertex vertices[MAX_VERTICES];
    uint16_t indices[MAX_INDICES];
    size_t vertex_count, index_count;
} builder;

static void add_triangle(builder *mesh, size_t a, size_t b, size_t c) {
    mesh->indices[mesh->index_count++] = (uint16_t)a;
    mesh->indices[mesh->index_count++] = (uint16_t)b;
    mesh->indices[mesh->index_count++] = (uint16_t)c;
}

/* A flat, convex face with its corners counter-clockwise, and the texture laid square on it. */
static void add_face(builder *mesh, const vec3s *corners, int count) {
    vec3s across = glms_normalize(glms_vec3_sub(corners[1], corners[0]));
    vec3s normal = glms_normalize(glms_cross(across, glms_vec3_sub(corners[2], corners[0])));
    vec3s down = glms_cross(across, normal);
    size_t first = mesh->vertex_count;
    for (int i = 0; i < count; i++) {
        mesh->vertices[mesh->vertex_count++] =
            (vertex){corners[i], normal, glms_dot(corners[i], across) / 2 + 0.5F,
                     glms_dot(corners[i], down) / 2 + 0.5F};
        if (i >= 2) {
            add_triangle(mesh, first, mesh->vertex_count - 2, mesh->vertex_count - 1);
        }
    }
}

static vec3s turned(float radius, float y, float angle) {
    return (vec3s){{radius * sinf(angle), y, radius * cosf(angle)}};
}

static vec3s corner(const outline *form, ring at, int side) {
    return turned(at.radius, at.y, TURN * ((float)side + at.twist) / (float)form->sides);
}

static void add_band(builder *mesh, const outline *form, ring low, ring high) {
    for (int side = 0; side < form->sides; side++) {
        vec3s a = corner(form, low, side);
        vec3s b = corner(form, low, side + 1);
        vec3s c = corner(form, high, side + 1);
        vec3s d = corner(form, high, side);
        if (low.radius > 0 && high.radius > 0 && low.twist == high.twist) {
            add_face(mesh, (vec3s[]){a, b, c, d}, 4);
            continue;
        }
        if (low.radius > 0) {
            add_face(mesh, (vec3s[]){a, b, d}, 3);
        }
        if (high.radius > 0) {
            add_face(mesh, (vec3s[]){c, d, b}, 3);
        }
    }
}

static void add_cap(builder *mesh, const outline *form, ring at, int direction) {
    vec3s corners[ROUND_SIDES] = {0};
    for (int side = 0; side < form->sides; side++) {
        corners[side] = corner(form, at, side * direction);
    }
    if (at.radius > 0) {
        add_face(mesh, corners, form->sides);
    }
}

static void add_faceted(builder *mesh, const outline *form) {
    add_cap(mesh, form, form->rings[0], -1);
    for (int i = 1; i < form->ring_count; i++) {
        add_band(mesh, form, form->rings[i - 1], form->rings[i]);
    }
    add_cap(mesh, form, form->rings[form->ring_count - 1], 1);
}

/* A smooth arc of radius `tube`, whose centre is 1 - tube from the axis. */
static void add_round(builder *mesh, float tube, float arc) {
    for (int row = 0; row <= ROUND_RINGS; row++) {
        float v = (float)row / ROUND_RINGS;
        float slope = (0.5F - v) * arc;
        for (int side = 0; side <= ROUND_SIDES; side++) {
            float u = (float)side / ROUND_SIDES;
            size_t here = mesh->vertex_count++;
            mesh->vertices[here] =
                (vertex){turned(1 - tube + tube * cosf(slope), tube * sinf(slope), u * TURN),
                         turned(cosf(slope), sinf(slope), u * TURN), u, v};
            if (row > 0 && side > 0) {
                size_t above = here - ROUND_SIDES - 1;
                add_triangle(mesh, here - 1, here, above);
                add_triangle(mesh, here - 1, above, above - 1);
            }
        }
    }
}

gesso_mesh shape_create(shape kind) {
    static builder mesh;
    mesh.vertex_count = 0;
    mesh.index_count = 0;
    if (kind == SHAPE_SPHERE) {
        add_round(&mesh, 1, TURN / 2);
    } else if (kind == SHAPE_TORUS) {
        add_round(&mesh, 0.3F, TURN);
    } else {
        add_faceted(&mesh, &OUTLINES[kind]);
    }
    return gesso_mesh_create(&(gesso_mesh_desc){
        .layout.attributes = {{.format = GESSO_VERTEX_FLOAT3},
                              {.format = GESSO_VERTEX_FLOAT3},
                              {.format = GESSO_VERTEX_FLOAT2}},
        .vertices = {mesh.vertices, mesh.vertex_count * sizeof(vertex)},
        .indices = {mesh.indices, mesh.index_count * sizeof(uint16_t)},
        .label = shape_name(kind),
    });
}

const char *shape_name(shape kind) {
    return OUTLINES[kind].name;
}
