/* The steps that turn a glTF file into a gesso_model_data. One that fails has reported why. */
#ifndef GSO_MODEL_LOADER_H
#define GSO_MODEL_LOADER_H

#include "asset/model/gltf.h"
#include "asset/model/store.h"

#include <gesso/error.h>
#include <yyjson.h>

typedef yyjson_mut_val gso_json;

typedef struct gso_loader {
    const char *call;
    gesso_model_options options; /* with the defaults filled in */
    const char *folder;          /* where URIs start from; NULL if they cannot name files */
    char place[128];             /* what is being read, for errors: "mesh 2, primitive 0" */
    atomic_size_t memory_left;
    gso_blocks scratch; /* lasts until loading ends */
    cgltf_data *gltf;
    yyjson_mut_doc *document; /* for what cgltf does not read */
    gso_json *json, *json_textures, *json_scenes, *json_scene;
    gesso_bytes binary; /* a .glb's own buffer */
    gso_model_store *store;
    gesso_model_data *data;
    gesso_model_node *nodes;
    bool *in_scene;          /* for each node */
    uint32_t *target_counts; /* for each mesh */
    struct gso_noted_warning *last_warning;
} gso_loader;

/* The index of one of cgltf's objects in its list, or GESSO_MODEL_NONE for NULL. */
#define GSO_INDEX_IN(list, object) ((object) ? (uint32_t)((object) - (list)) : GESSO_MODEL_NONE)

/* loader.c */

void gso_loader_at(gso_loader *loader, const char *format, ...) GESSO_PRINTF(2, 3);
void gso_loader_report(gso_loader *loader, gesso_error_code code, const char *format, ...)
    GESSO_PRINTF(3, 4);

/* These report, with the file and the place, and are false. */
#define GSO_REFUSE_AS(loader, ...) (gso_loader_report(loader, __VA_ARGS__), false)
#define GSO_REFUSE(loader, ...) GSO_REFUSE_AS(loader, GESSO_ERROR_FILE, __VA_ARGS__)

/* Counts memory against the limit. The first is silent, and works on any thread. */
bool gso_loader_try_reserve(gso_loader *loader, uint64_t size);
bool gso_loader_reserve(gso_loader *loader, uint64_t size);
void gso_loader_report_limit(gso_loader *loader);

/* Zeroed arrays, counted against the limit, that last as `scratch`, `structure` and `bulk` do. */
void *gso_scratch_array(gso_loader *loader, uint64_t count, size_t size);
void *gso_kept_array(gso_loader *loader, uint64_t count, size_t size);
void *gso_bulk_array(gso_loader *loader, uint64_t count, size_t size);

/* Keeps a name from cgltf, which may be NULL. */
const char *gso_kept_name(gso_loader *loader, char *name);

/* warnings.c */

/* These are true unless they run out of memory. Calls with one `format` and `extension` add up. */
bool gso_warn(gso_loader *loader, gesso_warning_kind kind, const char *extension,
              const char *format, ...) GESSO_PRINTF(4, 5);
#define GSO_REPAIR(loader, ...) gso_warn(loader, GESSO_WARNING_REPAIRED, "", __VA_ARGS__)
#define GSO_IGNORE(loader, ...) gso_warn(loader, GESSO_WARNING_IGNORED, "", __VA_ARGS__)
#define GSO_APPROXIMATE(loader, ...) gso_warn(loader, GESSO_WARNING_APPROXIMATED, "", __VA_ARGS__)

/* Adds another reader's warning, at the present place. */
bool gso_pass_on_warning(gso_loader *loader, const gesso_warning *warning);

/* A copy that has a question mark for each byte that is not UTF-8. */
char *gso_kept_text(gso_loader *loader, const char *text);

/* references.c and extensions.c, on the JSON before cgltf reads it */

bool gso_check_extensions(gso_loader *loader);
bool gso_check_references(gso_loader *loader);

/* What the keys between the slashes of `path` lead to, or NULL. `value` can be NULL. */
gso_json *gso_json_at(gso_json *value, const char *path);

/* Of a value that has been checked, or 0 for NULL. */
static inline uint32_t gso_json_index(gso_json *value) {
    return (uint32_t)yyjson_mut_get_num(value);
}

/* Names the library that this build lacks for an extension, and is false. */
bool gso_refuse_codec(gso_loader *loader, const char *name);

/* meshopt.c and draco.c, or the files that stand in where their libraries are missing */

bool gso_reads_meshopt(void);
bool gso_reads_draco(void);
bool gso_decode_meshopt(gso_loader *loader, gesso_bytes bytes, cgltf_buffer_view *view);
bool gso_decode_draco(gso_loader *loader, cgltf_primitive *primitive);

/* uris.c */

bool gso_is_data_uri(const char *uri);

/* The bytes of a data URI or a file, which last until loading ends. It changes `uri`. */
bool gso_read_uri(gso_loader *loader, char *uri, gesso_bytes *bytes);

/* buffers.c */

gesso_bytes gso_view_bytes(const cgltf_buffer_view *view);

/* accessors.c */

/* Draco's accessors lie outside the file's list, so each holds its number in a spare field. */
#define GSO_ACCESSOR_NUMBER(accessor) ((accessor)->extras.start_offset)

static inline uint32_t gso_accessor_number(const cgltf_accessor *accessor) {
    return (uint32_t)GSO_ACCESSOR_NUMBER(accessor);
}

/* `role` names it in errors. It must have from `least` to `most` components. */
bool gso_check_accessor(gso_loader *loader, const cgltf_accessor *accessor, const char *role,
                        size_t least, size_t most);

/* Writes each element as floats, `stride` bytes apart. It refuses infinities and NaNs. */
bool gso_read_floats(gso_loader *loader, const cgltf_accessor *accessor, void *output,
                     size_t stride);

/* A property of a primitive's vertices, and where its floats go. */
typedef struct gso_attribute {
    const cgltf_accessor *accessor; /* NULL leaves `output` as it is */
    const char *role;
    size_t components;
    void *output;
    size_t stride;
} gso_attribute;

/* Checks and reads any but the positions. It repairs spare components, infinities and NaNs. */
bool gso_read_attribute(gso_loader *loader, gso_attribute attribute, uint32_t vertex_count);

/* For scalars of an unsigned type. */
bool gso_read_indices(gso_loader *loader, const cgltf_accessor *accessor, uint32_t *output);
bool gso_is_index_type(cgltf_component_type type);

/* deformation.c */

/* Fills in how many rows each vertex has, and returns that. */
uint64_t gso_measure_deformation(const cgltf_primitive *source, gesso_model_primitive *primitive);

/* Fills `rows`, which start with those of the primitive's first vertex. */
bool gso_read_deformation(gso_loader *loader, const cgltf_primitive *source,
                          gesso_model_primitive *primitive, float (*rows)[4]);

/* vertices.c */

const cgltf_accessor *gso_find_attribute(const cgltf_attribute *attributes, size_t count,
                                         cgltf_attribute_type type, uint32_t set);

static inline const cgltf_accessor *gso_attribute_of(const cgltf_primitive *source,
                                                     cgltf_attribute_type type, uint32_t set) {
    return gso_find_attribute(source->attributes, source->attributes_count, type, set);
}

bool gso_read_vertices(gso_loader *loader, const cgltf_primitive *source,
                       gesso_model_primitive *primitive, gesso_model_vertex *vertices);

/* nodes.c */

/* Reports GESSO_MAX_MODEL_PARTS, and is false. */
bool gso_refuse_parts(gso_loader *loader);

/* instances.c */

uint32_t gso_count_instances(const cgltf_node *node);

/* Adds a node's instances to the model's nodes, which have room for them. */
bool gso_read_instances(gso_loader *loader, uint32_t index);

/* targets.c */

/* Gives a width of 0, and a warning, for a target that Gesso does not animate. */
bool gso_read_target(gso_loader *loader, gso_json *target, gesso_model_channel *channel);

/* variants.c */

bool gso_read_variant_materials(gso_loader *loader, const cgltf_primitive *source,
                                gesso_model_primitive *primitive);

/* The other steps, in the order in which they run. */
bool gso_parse_gltf(gso_loader *loader, gesso_bytes file);
bool gso_load_buffers(gso_loader *loader);
bool gso_check_accessors(gso_loader *loader); /* each byte that one reads is then there */
bool gso_read_materials(gso_loader *loader);
bool gso_read_variants(gso_loader *loader);
bool gso_read_meshes(gso_loader *loader);
bool gso_read_skins(gso_loader *loader);
bool gso_read_nodes(gso_loader *loader);
bool gso_read_scene(gso_loader *loader);
bool gso_read_lights(gso_loader *loader);
bool gso_read_cameras(gso_loader *loader);
bool gso_read_animations(gso_loader *loader);
bool gso_read_images(gso_loader *loader);
bool gso_measure_scene(gso_loader *loader);
bool gso_list_warnings(gso_loader *loader);

#endif
