/* The libFuzzer targets for models. `gltf` and `meshopt` differ only in their seeds. */
#include <gesso/error.h>
#include <gesso/model.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define ACCESSOR "{'type':'VEC3','componentType':5126,'count':6}"
#define ATTRIBUTES "'attributes':{'POSITION':0,'NORMAL':1,'COLOR_0':2}"

/* A few bytes can ask for much, which would only slow the search. */
enum { MOST_MEMORY = 1 << 22 };

enum { JSON_START = 20, CHUNK_HEADER = 8, DRACO_JSON_BYTES = 640 };

static const char DRACO_JSON[] =
    "{'asset':{'version':'2.0'},'buffers':[{'byteLength':%zu}],"
    "'bufferViews':[{'buffer':0,'byteLength':%zu}],'accessors':[" ACCESSOR "," ACCESSOR "," ACCESSOR
    "],'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" ATTRIBUTES
    ",'extensions':{'KHR_draco_mesh_compression':{'bufferView':0," ATTRIBUTES "}}}]}]}";

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

static void require(bool holds) {
    if (!holds) {
        abort();
    }
}

static bool is_none_or_below(uint32_t index, uint32_t count) {
    return index == GESSO_MODEL_NONE || index < count;
}

static void check_primitive(const gesso_model_data *data, const gesso_model_primitive *primitive) {
    uint64_t rows =
        primitive->influence_sets * 2 + primitive->target_count * primitive->rows_per_target;
    for (uint32_t i = 0; i < primitive->vertex_count; i++) {
        require(primitive->vertices[i].first_row + rows <= data->row_count);
    }
    for (uint32_t i = 0; i < primitive->index_count; i++) {
        require(primitive->indices[i] < primitive->vertex_count);
    }
    for (uint32_t i = 0; i <= data->variant_count; i++) {
        require(gesso_model_material_of(primitive, i) < data->material_count);
    }
}

static void check_material(const gesso_model_data *data, const gesso_model_material *material) {
    for (const gesso_model_map *map = material->maps; map < material->maps + GESSO_MAP_COUNT;
         map++) {
        require(map->sampler < data->sampler_count && map->uv < 2);
        require(is_none_or_below(map->image, data->image_count));
        require(map->image == GESSO_MODEL_NONE || data->images[map->image].data);
    }
}

static void check_indices(const gesso_model_data *data) {
    for (uint32_t i = 0; i < data->primitive_count; i++) {
        check_primitive(data, &data->primitives[i]);
    }
    for (uint32_t i = 0; i < data->material_count; i++) {
        check_material(data, &data->materials[i]);
    }
    for (uint32_t i = 0; i < data->part_count; i++) {
        gesso_model_part part = data->parts[i];
        require(part.node < data->node_count && part.primitive < data->primitive_count);
        require(data->primitives[part.primitive].target_count <=
                data->nodes[part.node].weight_count);
    }
    for (uint32_t i = 0; i < data->light_count; i++) {
        require(data->lights[i].node < data->node_count);
    }
    for (uint32_t i = 0; i < data->warning_count; i++) {
        require(data->warnings[i].count > 0 && strlen(data->warnings[i].message) > 0);
    }
}

static void play(const gesso_model_data *data) {
    gesso_model_pose *pose = gesso_model_pose_create(data);
    for (uint32_t i = 0; i < data->animation_count; i++) {
        require(gesso_model_pose_animate(pose, i, data->animations[i].duration / 3, 0.75F));
    }
    gesso_model_pose_update(pose);
    gesso_model_pose_bounds(pose);
    for (uint32_t i = 0; i < data->camera_count; i++) {
        gesso_model_pose_camera(pose, i, 0, (float[16]){0});
    }
    gesso_model_pose_destroy(pose);
}

static void count_error(const gesso_error *error, void *count) {
    (void)error;
    ++*(int *)count;
}

/* A file gives either one error, or a model in which every index holds. */
static void decode(const uint8_t *bytes, size_t size) {
    static int errors;
    errors = 0;
    gesso_set_error_handler(count_error, &errors);
    gesso_model_options options = {.max_memory = MOST_MEMORY, .threads = 1};
    gesso_model_data *data = gesso_model_data_decode((gesso_bytes){bytes, size}, &options);
    require(errors == !data);
    if (data) {
        check_indices(data);
        play(data);
        gesso_model_data_free(data);
    }
}

static void write_length(uint8_t *place, size_t length) {
    memcpy(place, &(uint32_t){(uint32_t)length}, sizeof(uint32_t));
}

/* Gives a .glb file the lengths of its two chunks, so that the fuzzer can make either longer. */
static void mend_lengths(uint8_t *file, size_t size) {
    for (size_t at = JSON_START; at + CHUNK_HEADER <= size; at++) {
        if (memcmp(file + at + 4, "BIN", 4) == 0) {
            write_length(file + 8, size);
            write_length(file + JSON_START - CHUNK_HEADER, at - JSON_START);
            write_length(file + at, size - at - CHUNK_HEADER);
            return;
        }
    }
}

/* The input is Draco's own data, so that no time goes on the file around it. */
static void decode_draco(const uint8_t *bytes, size_t size) {
    size_t start = JSON_START + DRACO_JSON_BYTES + CHUNK_HEADER;
    char *file = calloc(start + size, 1);
    require(file);
    memcpy(file, (char[]){'g', 'l', 'T', 'F', 2, [16] = 'J', 'S', 'O', 'N'}, JSON_START);
    require(snprintf(file + JSON_START, DRACO_JSON_BYTES, DRACO_JSON, size, size) <
            DRACO_JSON_BYTES);
    for (char *quote = file + JSON_START; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    memcpy(file + start - 4, "BIN", 4);
    memcpy(file + start, bytes, size);
    mend_lengths((uint8_t *)file, start + size);
    decode((uint8_t *)file, start + size);
    free(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (strcmp(FUZZ_TARGET, "draco") == 0) {
        decode_draco(bytes, size);
        return 0;
    }
    decode(bytes, size);
    if (size > JSON_START && memcmp(bytes, "glTF", 4) == 0) {
        uint8_t *mended = malloc(size);
        require(mended);
        mend_lengths(memcpy(mended, bytes, size), size);
        if (memcmp(mended, bytes, size) != 0) {
            decode(mended, size);
        }
        free(mended);
    }
    return 0;
}
