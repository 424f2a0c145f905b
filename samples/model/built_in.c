#include "model/built_in.h"

#include "shell/maths.h"

#include <stdio.h>

enum { AROUND = 96, ALONG = 24, POINTS = (AROUND + 1) * (ALONG + 1), CORNERS = AROUND * ALONG * 6 };
enum { SPHERE, RING, SHAPES, KEYS = 5, JSON_BYTES = 4096 };

typedef struct buffer {
    float vertices[SHAPES][POINTS][2][3]; /* a position and a normal */
    uint32_t indices[CORNERS];
    float times[KEYS];
    float turns[2][KEYS][4]; /* about x and about y */
} buffer;

typedef struct glb {
    uint32_t header[3], json_header[2];
    char json[JSON_BYTES];
    uint32_t buffer_header[2];
    buffer buffer;
} glb;

/* With ' for ". */
static const char SCENE[] =
    "{'asset':{'version':'2.0'},'nodes':["
    "{'mesh':0,'scale':[0.42,0.42,0.42]},"
    "{'mesh':1,'scale':[0.62,0.62,0.62]},"
    "{'mesh':2,'scale':[0.8,0.8,0.8]},"
    "{'mesh':3,'children':[7,8]},"
    "{'children':[1]},{'children':[2,4]},{'children':[3,5]},"
    "{'mesh':4,'translation':[1,0,0],'scale':[0.13,0.13,0.13]},"
    "{'mesh':5,'translation':[-1,0,0],'scale':[0.13,0.13,0.13]}],"
    "'meshes':["
    "{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},'indices':4,'material':0}]},"
    "{'primitives':[{'attributes':{'POSITION':2,'NORMAL':3},'indices':4,'material':1}]},"
    "{'primitives':[{'attributes':{'POSITION':2,'NORMAL':3},'indices':4,'material':2}]},"
    "{'primitives':[{'attributes':{'POSITION':2,'NORMAL':3},'indices':4,'material':3}]},"
    "{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},'indices':4,'material':4}]},"
    "{'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},'indices':4,'material':5}]}],"
    "'materials':["
    "{'pbrMetallicRoughness':{'baseColorFactor':[1,0.72,0.29,1],'roughnessFactor':0.18}},"
    "{'pbrMetallicRoughness':{'baseColorFactor':[0.95,0.5,0.36,1],'roughnessFactor':0.4}},"
    "{'pbrMetallicRoughness':{'baseColorFactor':[0.02,0.16,0.6,1],'roughnessFactor':0.2,"
    "'metallicFactor':0}},"
    "{'pbrMetallicRoughness':{'baseColorFactor':[0.9,0.92,0.95,1],'roughnessFactor':0.25}},"
    "{'pbrMetallicRoughness':{'baseColorFactor':[0.7,0.02,0.03,1],'roughnessFactor':0.1,"
    "'metallicFactor':0}},"
    "{'pbrMetallicRoughness':{'baseColorFactor':[0.02,0.45,0.2,1],'roughnessFactor':0.7,"
    "'metallicFactor':0}}],"
    "'animations':[{'name':'spin','samplers':[{'input':5,'output':6},{'input':5,'output':7}],"
    "'channels':[{'sampler':1,'target':{'node':4,'path':'rotation'}},"
    "{'sampler':0,'target':{'node':5,'path':'rotation'}},"
    "{'sampler':1,'target':{'node':6,'path':'rotation'}}]}],"
    "'accessors':[";

/* Sweeps part of a circle about the z axis. */
static void sweep(float (*vertex)[2][3], float reach, float radius, float arc) {
    for (int i = 0; i <= AROUND; i++) {
        float around = TURN * (float)i / AROUND;
        vec3s out = {{cosf(around), sinf(around), 0}};
        for (int j = 0; j <= ALONG; j++, vertex++) {
            float along = arc * ((float)j / ALONG - 0.5F);
            vec3s normal = {{out.x * cosf(along), out.y * cosf(along), sinf(along)}};
            for (int axis = 0; axis < 3; axis++) {
                (*vertex)[0][axis] = out.raw[axis] * reach + normal.raw[axis] * radius;
                (*vertex)[1][axis] = normal.raw[axis];
            }
        }
    }
}

static void fill(buffer *data) {
    static const uint32_t QUAD[6] = {0, ALONG + 1, ALONG + 2, 0, ALONG + 2, 1};
    sweep(data->vertices[SPHERE], 0, 1, TURN / 2);
    sweep(data->vertices[RING], 1, 0.07F, TURN);
    for (uint32_t i = 0; i < CORNERS; i++) {
        data->indices[i] = i / 6 + i / 6 / ALONG + QUAD[i % 6];
    }
    for (int key = 0; key < KEYS; key++) {
        float angle = TURN * (float)key / (KEYS - 1);
        data->times[key] = 4 * (float)key;
        store_rotation(data->turns[0][key], GLMS_XUP, angle + 1.0F);
        store_rotation(data->turns[1][key], GLMS_YUP, angle + 0.8F);
    }
}

static void describe(char json[JSON_BYTES]) {
    static const struct {
        const char *type;
        size_t offset;
        int count, view, component;
    } ACCESSORS[] = {
        {"VEC3", offsetof(buffer, vertices[SPHERE][0][0]), POINTS, 0, 5126},
        {"VEC3", offsetof(buffer, vertices[SPHERE][0][1]), POINTS, 0, 5126},
        {"VEC3", offsetof(buffer, vertices[RING][0][0]), POINTS, 0, 5126},
        {"VEC3", offsetof(buffer, vertices[RING][0][1]), POINTS, 0, 5126},
        {"SCALAR", offsetof(buffer, indices), CORNERS, 1, 5125},
        {"SCALAR", offsetof(buffer, times), KEYS, 1, 5126},
        {"VEC4", offsetof(buffer, turns[0]), KEYS, 1, 5126},
        {"VEC4", offsetof(buffer, turns[1]), KEYS, 1, 5126},
    };
    size_t used = (size_t)snprintf(json, JSON_BYTES, "%s", SCENE);
    for (size_t i = 0; i < COUNT_OF(ACCESSORS); i++) {
        used += (size_t)snprintf(
            json + used, JSON_BYTES - used,
            "%s{'type':'%s','byteOffset':%u,'count':%d,'bufferView':%d,'componentType':%d}",
            i ? "," : "", ACCESSORS[i].type, (unsigned)ACCESSORS[i].offset, ACCESSORS[i].count,
            ACCESSORS[i].view, ACCESSORS[i].component);
    }
    unsigned size = sizeof(buffer);
    used += (size_t)snprintf(json + used, JSON_BYTES - used,
                             "],'bufferViews':[{'buffer':0,'byteLength':%u,'byteStride':24},"
                             "{'buffer':0,'byteLength':%u}],'buffers':[{'byteLength':%u}]}",
                             size, size, size);
    for (char *quote = strchr(json, '\''); quote; quote = strchr(quote, '\'')) {
        *quote = '"';
    }
    memset(json + used, ' ', JSON_BYTES - used);
}

gesso_model_data *load_built_in(const gesso_model_options *options) {
    static glb file;
    memcpy(file.header, (uint32_t[]){0x46546C67, 2, sizeof file}, sizeof file.header);
    memcpy(file.json_header, (uint32_t[]){JSON_BYTES, 0x4E4F534A}, sizeof file.json_header);
    memcpy(file.buffer_header, (uint32_t[]){sizeof(buffer), 0x004E4942}, sizeof file.buffer_header);
    describe(file.json);
    fill(&file.buffer);
    return gesso_model_data_decode(GESSO_BYTES(file), options);
}
