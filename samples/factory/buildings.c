#include "factory/buildings.h"

#include <string.h>

/* As buildings.glsl has them. */
typedef enum part { END, YARD, BELT, WALL, ROOF, FIRE, STONE, BRICK, SMOKE, BAR } part;

/* A box, whose top can be smaller than its base, and moved along x. */
typedef struct block {
    part part;
    float base[3]; /* the middle of it */
    float size[3];
    float shrink[2]; /* the share of x and z that the top loses */
    float lean;
} block;

enum { MOST_OWN = 8, SHARED = 5, FACES = 5, MOST_FACES = (MOST_OWN + SHARED) * FACES };

static const block SITE[SHARED] = {
    {YARD, {0, -0.12F, 0}, {3.3F, 0.12F, 2.7F}, {0.03F, 0.04F}, 0},
    {BELT, {0, 0, 0.2F}, {3.1F, 0.1F, 0.44F}, {0, 0}, 0},
    {STONE, {-1.35F, 0.1F, 0.2F}, {0.34F, 0.26F, 0.34F}, {0.45F, 0.35F}, 0.03F},
    {BRICK, {0.4F, 0.1F, 0.2F}, {0.36F, 0.17F, 0.24F}, {0, 0}, 0},
    {BAR, {0, 0, 1.12F}, {2.6F, 0.05F, 0.12F}, {0, 0}, 0},
};

static const struct {
    const char *name;
    block blocks[MOST_OWN];
} BUILDINGS[BUILDING_COUNT] = {
    {"kiln",
     {{WALL, {0, 0, 0}, {1.4F, 0.7F, 1.4F}, {0, 0}, 0},
      {ROOF, {0, 0.7F, 0}, {1.56F, 0.6F, 1.56F}, {0.72F, 0.72F}, 0},
      {WALL, {0, 1.3F, 0}, {0.38F, 0.4F, 0.38F}, {0.15F, 0.15F}, 0},
      {FIRE, {0, 0, 0.7F}, {0.56F, 0.48F, 0.06F}, {0.3F, 0}, 0},
      {SMOKE, {0, 1.65F, 0}, {0.3F, 0.26F, 0.3F}, {0.25F, 0.25F}, 0}}},
    {"works",
     {{WALL, {0, 0, -0.1F}, {1.7F, 0.75F, 1.6F}, {0, 0}, 0},
      {ROOF, {-0.44F, 0.75F, -0.1F}, {0.88F, 0.42F, 1.7F}, {1, 0}, 0.44F},
      {ROOF, {0.44F, 0.75F, -0.1F}, {0.88F, 0.42F, 1.7F}, {1, 0}, 0.44F},
      {WALL, {-1.15F, 0, -0.75F}, {0.42F, 1.8F, 0.42F}, {0.35F, 0.35F}, 0},
      {FIRE, {0, 0.22F, 0.7F}, {1.3F, 0.28F, 0.06F}, {0, 0}, 0},
      {SMOKE, {-1.15F, 1.75F, -0.75F}, {0.3F, 0.26F, 0.3F}, {0.25F, 0.25F}, 0}}},
    {"tower",
     {{WALL, {0, 0, 0}, {1.4F, 1.5F, 1.4F}, {0.4F, 0.4F}, 0},
      {FIRE, {0, 1.5F, 0}, {0.7F, 0.22F, 0.7F}, {0, 0}, 0},
      {ROOF, {0, 1.72F, 0}, {1.1F, 0.42F, 1.1F}, {0.7F, 0.7F}, 0},
      {FIRE, {0, 0, 0.62F}, {0.46F, 0.5F, 0.2F}, {0.3F, 0}, 0},
      {SMOKE, {0, 2.1F, 0}, {0.3F, 0.26F, 0.3F}, {0.25F, 0.25F}, 0}}},
};

typedef struct vertex {
    float base[3], part;
    float offset[3];
    float normal[3]; /* of any length */
} vertex;

typedef struct builder {
    vertex vertices[MOST_FACES][4];
    uint16_t indices[MOST_FACES][6];
    size_t faces;
} builder;

/* Bits 0, 1 and 2 of `corner` are x, y and z. */
static vertex corner_of(const block *box, int corner) {
    float top = (float)(corner >> 1 & 1);
    float x = ((float)(corner & 1) - 0.5F) * box->size[0] * (1 - top * box->shrink[0]);
    float z = ((float)(corner >> 2) - 0.5F) * box->size[2] * (1 - top * box->shrink[1]);
    vertex made = {.part = (float)box->part,
                   .offset = {x + top * box->lean, top * box->size[1], z}};
    memcpy(made.base, box->base, sizeof made.base);
    return made;
}

/* The cross product of a quadrilateral's diagonals. */
static void store_normals(vertex quad[4]) {
    for (int axis = 0; axis < 3; axis++) {
        int u = (axis + 1) % 3;
        int v = (axis + 2) % 3;
        float normal =
            (quad[2].offset[u] - quad[0].offset[u]) * (quad[3].offset[v] - quad[1].offset[v]) -
            (quad[2].offset[v] - quad[0].offset[v]) * (quad[3].offset[u] - quad[1].offset[u]);
        for (int i = 0; i < 4; i++) {
            quad[i].normal[axis] = normal;
        }
    }
}

static void add_block(builder *mesh, const block *box) {
    static const int CORNERS[FACES][4] = {
        {6, 7, 3, 2}, {4, 5, 7, 6}, {1, 0, 2, 3}, {5, 1, 3, 7}, {0, 4, 6, 2}};
    static const size_t TRIANGLES[6] = {0, 1, 2, 0, 2, 3};
    bool has_top = box->shrink[0] < 1;
    for (int face = has_top ? 0 : 1; face < FACES; face++, mesh->faces++) {
        for (int i = 0; i < 4; i++) {
            mesh->vertices[mesh->faces][i] = corner_of(box, CORNERS[face][i]);
        }
        store_normals(mesh->vertices[mesh->faces]);
        for (int i = 0; i < 6; i++) {
            mesh->indices[mesh->faces][i] = (uint16_t)(4 * mesh->faces + TRIANGLES[i]);
        }
    }
}

building building_named(const char *name) {
    building kind = 0;
    while (kind < BUILDING_COUNT && strcmp(BUILDINGS[kind].name, name) != 0) {
        kind++;
    }
    return kind;
}

gesso_mesh building_create(building kind) {
    builder mesh = {0};
    for (int i = 0; i < MOST_OWN && BUILDINGS[kind].blocks[i].part != END; i++) {
        add_block(&mesh, &BUILDINGS[kind].blocks[i]);
    }
    for (int i = 0; i < SHARED; i++) {
        add_block(&mesh, &SITE[i]);
    }
    return gesso_mesh_create(&(gesso_mesh_desc){
        .layout.attributes = {{.format = GESSO_VERTEX_FLOAT4},
                              {.format = GESSO_VERTEX_FLOAT3},
                              {.format = GESSO_VERTEX_FLOAT3}},
        .vertices = {mesh.vertices, mesh.faces * sizeof mesh.vertices[0]},
        .indices = {mesh.indices, mesh.faces * sizeof mesh.indices[0]},
        .label = BUILDINGS[kind].name,
    });
}
