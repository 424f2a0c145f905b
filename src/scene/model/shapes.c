/* Each shape is made of square grids: six flat ones, six blown out to a ball, or two back to back.
 */
#include "scene/model/model.h"

#include <gesso/mesh.h>

#include <math.h>

enum {
    FACES = 6,
    SPHERE_STEPS = 8,
    MOST_VERTICES = FACES * (SPHERE_STEPS + 1) * (SPHERE_STEPS + 1),
    MOST_INDICES = FACES * SPHERE_STEPS * SPHERE_STEPS * 6
};

static const float QUARTER_TURN = 1.57079633F;

typedef struct vertex {
    float position[3], normal[3];
} vertex;

typedef struct builder {
    gso_shape shape;
    vertex vertices[MOST_VERTICES];
    uint16_t indices[MOST_INDICES];
    size_t vertex_count, index_count;
} builder;

/* `u` and `v` are from -0.5 to 0.5 across the face that looks along `sign` times `axis`. */
static vertex vertex_on(gso_shape shape, int axis, float sign, float u, float v) {
    bool ball = shape == GSO_SPHERE;
    vertex made = {0};
    made.normal[axis] = sign;
    made.position[axis] = shape == GSO_PLANE ? 0 : sign / 2;
    made.position[(axis + 1) % 3] = sign * (ball ? tanf(u * QUARTER_TURN) / 2 : u);
    made.position[(axis + 2) % 3] = ball ? tanf(v * QUARTER_TURN) / 2 : v;
    float length = hypotf(hypotf(made.position[0], made.position[1]), made.position[2]);
    for (int i = 0; ball && i < 3; i++) {
        made.normal[i] = made.position[i] / length;
        made.position[i] = made.normal[i] / 2;
    }
    return made;
}

static void add_face(builder *mesh, int axis, float sign) {
    size_t steps = mesh->shape == GSO_SPHERE ? SPHERE_STEPS : 1;
    const size_t corners[6] = {0, 1, steps + 2, 0, steps + 2, steps + 1};
    for (size_t row = 0; row <= steps; row++) {
        for (size_t column = 0; column <= steps; column++) {
            for (size_t i = 0; row < steps && column < steps && i < 6; i++) {
                mesh->indices[mesh->index_count++] = (uint16_t)(mesh->vertex_count + corners[i]);
            }
            mesh->vertices[mesh->vertex_count++] =
                vertex_on(mesh->shape, axis, sign, (float)column / (float)steps - 0.5F,
                          (float)row / (float)steps - 0.5F);
        }
    }
}

gesso_mesh gso_shape_create(gso_shape shape) {
    builder mesh = {.shape = shape};
    for (int axis = 0; axis < 3; axis++) {
        if (shape != GSO_PLANE || axis == 1) {
            add_face(&mesh, axis, 1);
            add_face(&mesh, axis, -1);
        }
    }
    return gesso_mesh_create(&(gesso_mesh_desc){
        .layout.attributes = {{.format = GESSO_VERTEX_FLOAT3}, {.format = GESSO_VERTEX_FLOAT3}},
        .vertices = {mesh.vertices, mesh.vertex_count * sizeof mesh.vertices[0]},
        .indices = {mesh.indices, mesh.index_count * sizeof mesh.indices[0]},
        .label = "built-in shape",
    });
}
