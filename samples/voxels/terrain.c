#include "terrain.h"

#include "shell/maths.h"

enum { SEA_LEVEL = 7, TREE_LINE = 15, SNOW_LINE = 22, MOST_QUADS = 3 * CHUNK * CHUNK + 10 };

/* These follow voxels.glsl. */
typedef enum material { WATER, SAND, GRASS, ROCK, SNOW, EARTH, TRUNK, LEAVES } material;
typedef enum axis { ALONG_X, ALONG_Y, ALONG_Z } axis;

typedef struct corner {
    uint8_t position[3];
    uint8_t look; /* the material, the axis that the face is across, and whether it faces back */
} corner;

typedef struct builder {
    uint8_t heights[CHUNK + 1][CHUNK + 1]; /* by z and x */
    corner corners[4 * MOST_QUADS];
    uint16_t indices[6 * MOST_QUADS];
    size_t quads;
} builder;

static float lattice(int32_t x, int32_t z) {
    return random_unit((uint32_t)x * 0x2F0B4C47U, (uint32_t)z);
}

/* Smooth noise from 0 to 1, with a feature about every 2 to the `scale` blocks. */
static float noise(int32_t x, int32_t z, int scale) {
    int32_t size = 1 << scale;
    int32_t within_x = x & (size - 1);
    int32_t within_z = z & (size - 1);
    int32_t left = (x - within_x) / size + 1000 * scale;
    int32_t top = (z - within_z) / size;
    float u = glm_smooth((float)within_x / (float)size);
    float v = glm_smooth((float)within_z / (float)size);
    return glm_lerp(glm_lerp(lattice(left, top), lattice(left + 1, top), u),
                    glm_lerp(lattice(left, top + 1), lattice(left + 1, top + 1), u), v);
}

static uint8_t height_at(int32_t x, int32_t z) {
    float land = 0.62F * noise(x, z, 6) + 0.29F * noise(x, z, 5) + 0.09F * noise(x, z, 3);
    return (uint8_t)fmaxf(SEA_LEVEL, 34 * land * land);
}

static material top_of(uint8_t height) {
    if (height <= SEA_LEVEL + 1) {
        return height == SEA_LEVEL ? WATER : SAND;
    }
    return height <= TREE_LINE ? GRASS : height < SNOW_LINE ? ROCK : SNOW;
}

/* One face of the box between two corners. */
static void add_face(builder *mesh, const int low[3], const int high[3], axis across, bool back,
                     material made_of) {
    static const uint16_t FRONT[6] = {0, 1, 2, 2, 1, 3};
    uint32_t u = (across + 1) % 3;
    uint32_t v = (across + 2) % 3;
    for (size_t i = 0; i < 4; i++) {
        corner *next = &mesh->corners[4 * mesh->quads + i];
        next->position[across] = (uint8_t)(back ? low : high)[across];
        next->position[u] = (uint8_t)(i & 1 ? high : low)[u];
        next->position[v] = (uint8_t)(i & 2 ? high : low)[v];
        next->look = (uint8_t)(made_of << 3 | across << 1 | back);
    }
    for (size_t i = 0; i < 6; i++) {
        mesh->indices[6 * mesh->quads + i] = (uint16_t)(4 * mesh->quads + FRONT[back ? 5 - i : i]);
    }
    mesh->quads++;
}

/* Neighbours of one height share a face. */
static void add_tops(builder *mesh, int z) {
    const uint8_t *row = mesh->heights[z];
    for (int start = 0, end = 1; end <= CHUNK; end++) {
        if (end == CHUNK || row[end] != row[start]) {
            add_face(mesh, (int[]){start, 0, z}, (int[]){end, row[start], z + 1}, ALONG_Y, false,
                     top_of(row[start]));
            start = end;
        }
    }
}

/* The step between a column and the next one along an axis. */
static void add_step(builder *mesh, int x, int z, axis across) {
    int next_x = x + (across == ALONG_X);
    int next_z = z + (across == ALONG_Z);
    uint8_t here = mesh->heights[z][x];
    uint8_t there = mesh->heights[next_z][next_x];
    material top = top_of(here > there ? here : there);
    material side = top == GRASS ? EARTH : top;
    if (here > there) {
        add_face(mesh, (int[]){x, there, z}, (int[]){x + 1, here, z + 1}, across, false, side);
    } else if (there > here) {
        add_face(mesh, (int[]){next_x, here, next_z}, (int[]){next_x + 1, there, next_z + 1},
                 across, true, side);
    }
}

static void add_box(builder *mesh, const int low[3], const int high[3], material made_of) {
    add_face(mesh, low, high, ALONG_Y, false, made_of);
    for (int side = 0; side < 4; side++) {
        add_face(mesh, low, high, side < 2 ? ALONG_X : ALONG_Z, side % 2, made_of);
    }
}

static void add_tree(builder *mesh, uint32_t seed) {
    int x = 1 + (int)((CHUNK - 2) * random_unit(seed, 0));
    int z = 1 + (int)((CHUNK - 2) * random_unit(seed, 1));
    int ground = mesh->heights[z][x];
    int crown = ground + 4 + (int)(3 * random_unit(seed, 2));
    if (top_of((uint8_t)ground) == GRASS && random_unit(seed, 3) < 0.7F) {
        add_box(mesh, (int[]){x, ground, z}, (int[]){x + 1, ground + 2, z + 1}, TRUNK);
        add_box(mesh, (int[]){x - 1, ground + 2, z - 1}, (int[]){x + 2, crown, z + 2}, LEAVES);
    }
}

gesso_mesh terrain_create_chunk(int32_t x, int32_t z) {
    builder mesh = {0};
    for (int row = 0; row <= CHUNK; row++) {
        for (int column = 0; column <= CHUNK; column++) {
            mesh.heights[row][column] = height_at(x * CHUNK + column, z * CHUNK + row);
        }
    }
    for (int row = 0; row < CHUNK; row++) {
        add_tops(&mesh, row);
        for (int column = 0; column < CHUNK; column++) {
            add_step(&mesh, column, row, ALONG_X);
            add_step(&mesh, column, row, ALONG_Z);
        }
    }
    add_tree(&mesh, (uint32_t)x * 7919 + (uint32_t)z * 104729);
    return gesso_mesh_create(&(gesso_mesh_desc){
        .layout.attributes[0].format = GESSO_VERTEX_UINT8X4,
        .vertices = {mesh.corners, 4 * mesh.quads * sizeof(corner)},
        .indices = {mesh.indices, 6 * mesh.quads * sizeof(uint16_t)},
        .label = "chunk",
    });
}
