/* The controller of shaders. */
#ifndef GSO_SHADER_H
#define GSO_SHADER_H

#include "common/base/tasks.h"
#include "common/device/objects.h"
#include "common/seam/backend.h"

/* What a shader needs of a slot is a set of these, and so is what a binding offers. */
typedef enum gso_texture_trait {
    GSO_TRAIT_KIND = 1, /* shifted by gesso_texture_kind */
    GSO_TRAIT_SCALAR = GSO_TRAIT_KIND << GESSO_TEXTURE_KIND_COUNT, /* shifted by gso_scalar */
    GSO_TRAIT_TABLE = GSO_TRAIT_SCALAR << 3,                       /* in place of a kind */
    GSO_TRAIT_ONE_SAMPLE = GSO_TRAIT_TABLE << 1,
    GSO_TRAIT_MULTISAMPLED = GSO_TRAIT_ONE_SAMPLE << 1,
    GSO_TRAIT_DEPTH = GSO_TRAIT_MULTISAMPLED << 1,
    GSO_TRAIT_FILTERABLE = GSO_TRAIT_DEPTH << 1,
    /* These depend on the sampler and the pass too. */
    GSO_TRAIT_COMPARED = GSO_TRAIT_FILTERABLE << 1,
    GSO_TRAIT_NOT_COMPARED = GSO_TRAIT_COMPARED << 1,
    GSO_TRAIT_FILTER_FITS = GSO_TRAIT_NOT_COMPARED << 1,
    GSO_TRAIT_NOT_ATTACHED = GSO_TRAIT_FILTER_FITS << 1
} gso_texture_trait;

/* What the API makes of a shader's code, with one set of values for its constants. */
typedef struct gso_programs {
    const gso_blob *blob;
    gso_program of_path[GSO_PATH_COUNT];
    enum { GSO_UNBUILT, GSO_BUILDING, GSO_BUILT } states[GSO_PATH_COUNT];
    gso_task tasks[GSO_PATH_COUNT]; /* of those that are building, with `builds_programs_aside` */
} gso_programs;

/* The masks are what a draw tests; the blob has the names for when that fails. */
typedef struct gso_shader {
    gso_object object;
    /* What it was created from or last redefined with. gesso_shader_replace changes the rest. */
    gso_blob *first_blob;
    uint64_t inputs;                                      /* gso_port bits */
    uint64_t outputs;                                     /* gso_port bits */
    uint32_t uniform_slots, texture_slots, storage_slots; /* a bit for each that it reads */
    uint32_t exclusive_slots, written_slots; /* of the storage slots: see gso_is_exclusive */
    uint32_t texture_needs[GESSO_MAX_TEXTURE_SLOTS]; /* gso_texture_trait bits */
    uint32_t data_size;      /* of the per-draw data, up to the end of its last member */
    uint32_t data_stride;    /* that, in whole rows */
    uint32_t row_stride;     /* of a merged draw's data and texture row; 0 if no stage reads them */
    uint32_t uniform_bytes;  /* the most that one draw adds to a segment's uniforms */
    uint32_t per_draw_slots; /* of the texture slots */
    uint8_t per_draw_places[GESSO_MAX_TEXTURE_SLOTS]; /* of those, in the texture row */
    bool reads_data;
    bool adds_readers; /* it has storage, or samples outside the fragment stage */
    bool reads_bases[GSO_PATH_COUNT];
    bool rows_in_table;
    gso_path merged_path; /* DIRECT if it cannot be merged */
    bool compute;
    gso_blob *blob;
    gso_language language;
    gso_programs programs; /* for the pipelines that set no constant */
} gso_shader;

extern const gso_class gso_shader_class;
/* The `unpaced_bytes` of a shader or a pipeline. */
size_t gso_program_bytes(const gso_object *object);

gso_shader *gso_shader_create(gesso_bytes compiled);

/* Gives `shader` all that `from` has after its first blob. */
void gso_take_code(gso_shader *shader, const gso_shader *from);

/* Built when first asked for. NULL on failure. */
gso_program *gso_program_of(const gso_shader *shader, gso_programs *programs, gso_path path);
/* Has it built in the background. True once gso_program_of would not wait for that. */
bool gso_advance_program(const gso_shader *shader, gso_programs *programs, gso_path path);
/* Waits for those that a destroyed pipeline has left building. */
void gso_finish_programs(const gso_shader *shader, gso_programs *programs);
/* For programs that have passed to another shader. */
void gso_label_programs(const gso_shader *shader, gso_programs *programs);
/* They can be built again afterwards. */
void gso_free_programs(gso_programs *programs);
/* See modules.h. */
void gso_shaders_close(void);

#endif
