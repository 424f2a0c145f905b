/*
 * The seam: all that src/common asks of a backend, and all that a backend may ask of it.
 *
 * A backend defines every function under "Defined by the backend", and the api_ types in its own
 * api_types.h. It only translates. Whatever reaches it is valid, has its defaults filled in and
 * is in bounds, and arrives on the device thread, in the order in which it must take effect.
 *
 * A function that returns false has reported why through gso_fail, and has left nothing to
 * destroy. api_ members start zeroed. An object is destroyed only once the GPU is done with it.
 */
#ifndef GSO_BACKEND_H
#define GSO_BACKEND_H

#include "api_types.h"
#include "common/base/error.h"
#include "common/base/memory.h"
#include "common/seam/formats.h"
#include "common/seam/pane.h"

#include <gesso/gesso.h>

/* ---- Device ---- */

/* How the API differs in ways that users never see. */
typedef struct gso_traits {
    uint32_t uniform_alignment; /* of a bound uniform offset: a power of two, 16 to 256 */
    uint32_t max_multi_draw;    /* the most commands that one gso_draw_indirect takes; at least 1 */
    uint32_t max_draw_outputs;  /* a draw's colour outputs plus its storage buffers; 0 for any */
    bool vertex_id_has_base;    /* the shader's vertex id counts the base or first vertex */
    bool instance_id_has_base;  /* the shader's instance id counts the first instance */
    bool numbers_draws;         /* the shader's gl_DrawID counts a multi-draw's commands */
    uint32_t languages;         /* a bit for each gso_language that the backend can load */
    bool takes_fallback_code;   /* where a shader has it: see GSO_LANGUAGE_DXBC_FALLBACK */
    bool prefers_whole_images;  /* a write in several bands costs it more than one write */
    bool indexes_textures;      /* it can run GSO_PATH_INDEXED */
    bool indices_vary_in_draw;  /* on that path, between the instances of one draw command */
    uint32_t most_indexed_textures; /* that it should see there in all their lives; 0 for any */
    /* These allow gso_create_api_program, or _pipeline, on several other threads at any time. */
    bool builds_programs_aside, builds_pipelines_aside;
    bool draws_integer_clears; /* it clears integers only to zero, so common draws other values */
    bool draws_depth24_reads;  /* it cannot read 24-bit depth back, so common draws it as floats */
    bool draws_depth_parts;    /* it reads only whole areas of depth, so common draws the others */
    bool flattens_slices;      /* it cannot draw to a 3D texture at all, but can copy a 2D one in */
    bool zeroes_flat_images;   /* a new texture that is not 3D reads as zero by itself */
    /* Without `vertex_id_has_base`, an indirect draw may count it even so. Common tries one. */
    bool indirect_vertex_id_in_doubt;
} gso_traits;

typedef struct gso_device_info {
    gesso_caps caps; /* with multi_draw, indirect commands may also come from a ring buffer */
    gso_traits traits;
    /* What the API has as it is, with no swizzle. Common fills in generate_mips and converted. */
    gesso_format_features formats[GESSO_FORMAT_COUNT];
} gso_device_info;

enum {
    GSO_MAX_ADAPTERS = 16,
    /* Submission N is not begun until N - GSO_MAX_SUBMISSIONS has been seen to finish. */
    GSO_MAX_SUBMISSIONS = 8
};

typedef struct gso_adapter_list {
    gesso_adapter adapters[GSO_MAX_ADAPTERS];
    size_t count;
    bool left_out_hardware; /* there is a GPU that is not good enough */
} gso_adapter_list;

/* From 0, for the kind that Gesso prefers, up to that of software. */
static inline size_t gso_slowness(gesso_adapter_kind kind) {
    static const size_t slowness[] = {[GESSO_ADAPTER_DISCRETE] = 0,
                                      [GESSO_ADAPTER_UNKNOWN] = 1,
                                      [GESSO_ADAPTER_INTEGRATED] = 2,
                                      [GESSO_ADAPTER_SOFTWARE] = 3};
    return slowness[kind];
}

/* ---- Hazards ---- */

/* What was last done with a resource, or is about to be. Buffers know only the first four. */
typedef enum gso_access {
    GSO_ACCESS_NONE, /* it holds nothing worth keeping, and was never used */
    /*
     * A buffer: any read. A texture: sampled, or a read-only depth attachment. The resource's
     * `readers` say in which stages. A barrier from READ to READ tells that they have grown.
     */
    GSO_ACCESS_READ,
    GSO_ACCESS_COPY_TARGET,
    GSO_ACCESS_STORAGE, /* exclusive storage of a compute shader, or a fragment one */
    GSO_ACCESS_COPY_SOURCE,
    GSO_ACCESS_ATTACHMENT, /* colour, depth or resolve */
    GSO_ACCESS_COUNT
} gso_access;

/* ---- Buffers ---- */

/* Usage bits after the public GESSO_BUFFER_ ones. UNIFORM comes with no other. */
enum { GSO_BUFFER_UNIFORM = 16, GSO_BUFFER_STAGING = 32 };

/* Common may move one that is not in a ring, so a backend keeps no pointer to it between passes. */
typedef struct gso_buffer {
    size_t size; /* a multiple of 16 */
    uint32_t usage;
    /*
     * A ring buffer is filled from front to back by gso_fill_api_ring, never where the GPU may
     * be reading, and from offset 0 again only when the GPU is done with all of it. Shaders only
     * read it, and it gets no barriers. Any other buffer takes part in writes, copies and reads.
     */
    bool ring;
    /* The backend may set this for a ring: bytes written here need no gso_fill_api_ring. */
    uint8_t *mapped;
    uint32_t readers;      /* the GSO_IN_ bits of the stages that have ever read it as storage */
    bool storage_in_draws; /* its GSO_ACCESS_STORAGE has at some time been the fragment stage's */
    const char *label;
    api_buffer api;
} gso_buffer;

typedef struct gso_buffer_span {
    gso_buffer *buffer;
    size_t offset;
    size_t size;
} gso_buffer_span;

/* ---- Textures ---- */

typedef struct gso_texture {
    gesso_texture_kind kind;
    gesso_format format; /* one that the backend reported; views may use its sRGB twin */
    uint32_t width, height;
    uint32_t depth;  /* 1 unless 3D */
    uint32_t layers; /* 1 for 3D; six for each cube */
    uint32_t levels;
    uint32_t samples;
    uint32_t usage; /* GESSO_TEXTURE_ bits */
    /* The GSO_IN_ bits of the stages that have ever sampled it, beside the fragment stage. */
    uint32_t readers;
    bool storage_in_draws; /* as a buffer's */
    bool one_format;       /* no view of it will be in the sRGB twin */
    bool imported; /* `api` already holds the program's native texture, which stays its own */
    const char *label;
    api_texture api;
} gso_texture;

/* Whole images of a texture. A level of a 3D texture is one layer. */
typedef struct gso_subresources {
    uint32_t first_level, levels;
    uint32_t first_layer, layers;
} gso_subresources;

typedef enum gso_view_purpose {
    GSO_VIEW_SAMPLED,
    GSO_VIEW_STORAGE, /* one level; 2D, ARRAY or 3D */
    /*
     * One level. The kind is 2D for one layer, where a 3D texture's slice counts as the layer, and
     * ARRAY for several. All those of a pass have as many.
     */
    GSO_VIEW_ATTACHMENT,
    GSO_VIEW_READ_ONLY_DEPTH /* as ATTACHMENT, for a depth and stencil that are not written */
} gso_view_purpose;

/* What a view cannot do on this device. gso_create_api_view says so, and common works round it. */
typedef struct gso_view_limits {
    bool unusable;   /* it cannot be sampled or attached, so it needs no API object */
    bool only_alone; /* it can be attached only to a pass that has no other attachment */
    bool no_swizzle; /* it is unusable, and so is any other view with a swizzle */
    bool no_resolve; /* the API's resolve from it, or to it, would be wrong */
} gso_view_limits;

/* A gesso_swizzle for each channel, which is SAME wherever it can be. */
typedef struct gso_swizzles {
    uint8_t channels[4];
} gso_swizzles;

static inline bool gso_swizzles_any(gso_swizzles swizzles) {
    const uint8_t *channels = swizzles.channels;
    return (channels[0] | channels[1] | channels[2] | channels[3]) != 0;
}

/* Never SAME. */
static inline gesso_swizzle gso_swizzle_of(gso_swizzles swizzles, uint32_t channel) {
    uint32_t swizzle = swizzles.channels[channel];
    return (gesso_swizzle)(swizzle ? swizzle : GESSO_SWIZZLE_R + channel);
}

/*
 * Without `native_views`, one that is used has its texture's format, and if sampled, all of it. If
 * it also has a swizzle, its texture has `one_format` and is sampled in no other way.
 */
typedef struct gso_view {
    gso_texture *texture;
    gso_view_purpose purpose;
    gesso_texture_kind kind;
    gesso_format format;
    gesso_aspect aspect;   /* of a sampled view; an attachment has every aspect */
    gso_swizzles swizzles; /* of a sampled view */
    gso_subresources range;
    gso_view_limits limits;
    struct gso_view **members; /* NULL, or a table's: a sampled 2D view for each texel */
    api_view api;
} gso_view;

/* In texels. `z` and `depth` count layers, or the slices of a 3D texture. */
typedef struct gso_box {
    uint32_t level;
    uint32_t x, y, z;
    uint32_t width, height, depth;
} gso_box;

typedef struct gso_sampler {
    gesso_sampler_desc desc; /* anisotropy is within the device's, and max_lod is set */
    api_sampler api;
} gso_sampler;

/* One entry of the texture table. The view is a sampled 2D one. */
typedef struct gso_sampled {
    gso_view *view;
    gso_sampler *sampler;
} gso_sampled;

/* ---- Reading back ---- */

/* Host-readable room for one read. Common reuses it for later reads of the same shape. */
typedef struct gso_download {
    gesso_format format;           /* NONE for a buffer */
    bool volume;                   /* it is read from a 3D texture */
    uint32_t width, height, depth; /* of a texture's box */
    size_t size;                   /* of a buffer's span */
    api_download api;
} gso_download;

typedef enum gso_depth_encoding {
    GSO_DEPTH_FLOAT,
    GSO_DEPTH_UNORM16,
    GSO_DEPTH_UNORM24,     /* the low bits of 32 */
    GSO_DEPTH_FLOAT_PADDED /* the first half of 64 bits */
} gso_depth_encoding;

/* One layer of a download, or all of a buffer's. */
typedef struct gso_mapping {
    const void *data;
    size_t row_pitch;
    gso_depth_encoding depth_encoding;
} gso_mapping;

/* ---- Shaders and pipelines ---- */

/* One path of a shader. */
typedef struct gso_program {
    const gso_blob *blob; /* for its storage, and the kinds of its textures */
    const char *label;
    gso_path path;
    gso_language language;
    gesso_bytes code[GSO_STAGE_COUNT];          /* empty where absent; text is zero-terminated */
    uint32_t uniform_stages[GSO_UNIFORM_SLOTS]; /* GSO_IN_ bits on this path; 0 if unused */
    /* A multiple of 16. Every uniform span has this much of its buffer from its offset on. */
    uint32_t uniform_sizes[GSO_UNIFORM_SLOTS];
    uint32_t texture_stages[GESSO_MAX_TEXTURE_SLOTS]; /* GSO_IN_ bits on this path */
    uint32_t table_stages; /* of those that read the texture table: GSO_PATH_INDEXED */
    uint32_t table_slots;  /* a bit for the slot that takes a program's own table, if any does */
    api_program api;
} gso_program;

/* The stream after the user's carries merged per-draw data. */
enum { GSO_STREAM_DRAW_DATA = GESSO_MAX_VERTEX_STREAMS, GSO_VERTEX_STREAMS };

/* Exactly what a program reads. Equal inputs are one object, so pointers can be compared. */
typedef struct gso_vertex_input {
    gesso_vertex_attribute attributes[GESSO_MAX_VERTEX_ATTRIBUTES];
    gesso_vertex_stream streams[GSO_VERTEX_STREAMS]; /* a stride of 0 if unused */
} gso_vertex_input;

typedef struct gso_target_formats {
    uint32_t color_count;
    gesso_format color[GESSO_MAX_COLOR_TARGETS];
    gesso_format depth;
    uint32_t samples;
} gso_target_formats;

typedef struct gso_color_state {
    bool blended;
    gesso_blend blend; /* no DEFAULT factor, and no _COLOR factor for alpha */
    uint32_t write_mask;
} gso_color_state;

/* Everything that a draw needs fixed. For compute, only `program` and `label` count. */
typedef struct gso_pipeline {
    gso_program *program;
    const gso_vertex_input *input;
    gso_target_formats target;
    gesso_topology topology; /* strips restart at an index of all ones; lists never do */
    gesso_cull cull;
    bool clockwise; /* as seen on screen */
    bool wireframe;
    bool alpha_to_coverage;
    gso_color_state color[GESSO_MAX_COLOR_TARGETS];
    gesso_depth_state depth;     /* a test of NONE is off, and then nothing is written */
    gesso_stencil_state stencil; /* both faces have a test, or both have NONE and it is off */
    const char *label;
    api_pipeline api;
} gso_pipeline;

/* ---- Passes ---- */

/* The member that fits the format's type, within the format's range. */
typedef union gso_clear_color {
    float floats[4];
    uint32_t uints[4];
    int32_t sints[4];
} gso_clear_color;

typedef struct gso_color_target {
    gso_view *view;
    gso_view *resolve; /* or NULL */
    gesso_load load;
    gesso_store store;
    gso_clear_color clear;
} gso_color_target;

typedef struct gso_depth_target {
    gso_view *view; /* or NULL. Its purpose tells whether it is read-only. */
    gesso_load load, stencil_load;
    gesso_store store;
    float clear;
    uint8_t stencil_clear;
    bool unchanged; /* it is kept, and no draw writes it, so there is nothing to store */
} gso_depth_target;

typedef struct gso_render_pass {
    uint32_t width, height;
    gso_target_formats formats;
    gso_color_target color[GESSO_MAX_COLOR_TARGETS];
    gso_depth_target depth;
} gso_render_pass;

/* Laid out so that an array of them is also an indirect buffer, of either kind. */
typedef union gso_draw {
    gesso_indexed_draw_command indexed;
    gesso_draw_command plain;
} gso_draw;

/* A batch of a bundle. Whenever `stamp` and `draws` are the same again, so are the draws. */
typedef struct gso_lasting_draws {
    uint64_t stamp;
    const gso_draw *draws;
    uint32_t count;
    bool indexed;
} gso_lasting_draws;

/* One measurement. Common reuses it once its result has been fetched. */
typedef struct gso_query {
    gesso_query_kind kind;
    api_query api;
} gso_query;

/* ---- Surfaces ---- */

typedef struct gso_surface {
    gso_pane pane;    /* which has just been looked at, whenever the backend is given the surface */
    bool srgb;        /* the encoding of every picture that it will show */
    bool low_latency; /* with vsync, a present should last until its picture is on the screen */
    /*
     * What to show: a texture in the format of the pane's mode, ready as a COPY_SOURCE, with its
     * values unchanged and row 0 at the top. Its size and `vsync` can differ from one present to
     * the next, and the window may have changed size again since; the backend remakes its swap
     * chain as needed.
     */
    gso_view *view; /* an attachment view without sRGB, which is set only during gso_present */
    bool vsync;
    bool paces;  /* of those with vsync, only this one need wait for it; none of them may tear */
    bool missed; /* the backend sets this if it could not show the picture, and has no error */
    api_surface api;
} gso_surface;

/* ==== Defined by the backend ==== */

extern const char gso_backend_name[];

/* Loads the driver and lists its adapters, at least one, for `desc`'s display and debug. */
bool gso_open_api(const gesso_desc *desc, gso_adapter_list *list);
void gso_close_api(void);
/*
 * Starts the driver of a listed adapter, in place of any other. It reports nothing, and returns
 * NULL or why the adapter will not do, in words that can follow its name.
 */
const char *gso_start_api_adapter(const gesso_desc *desc, size_t adapter);
/* On the adapter that started. `info` starts zeroed. Submission 1 is then being recorded. */
bool gso_create_api_device(const gesso_desc *desc, gso_device_info *info);
void gso_destroy_api_device(void);

/* Sends what was asked since the last submission, without waiting. Serials count up from 1. */
bool gso_submit(uint64_t serial);
/* Asked in order of serial, until each has finished. It fails only if the device is lost. */
bool gso_check_submission(uint64_t serial, bool wait, bool *finished);

/* Outside render passes only. Several may come before the work that needs them. */
void gso_buffer_barrier(gso_buffer *buffer, gso_access before, gso_access after);
void gso_texture_barrier(gso_texture *texture, gso_subresources range, gso_access before,
                         gso_access after);

/* Transfers, from here to the downloads, come outside passes, each after its barriers. */
bool gso_create_api_buffer(gso_buffer *buffer);
void gso_destroy_api_buffer(gso_buffer *buffer);
/* This one can also come inside a pass. */
bool gso_fill_api_ring(gso_buffer *buffer, size_t offset, gesso_bytes data);
bool gso_write_api_buffer(gso_buffer *buffer, size_t offset, gesso_bytes data);
void gso_copy_api_buffer(gso_buffer *target, size_t offset, gso_buffer_span source);
/* The span is whole words. False, unreported, if the API has no such command for it. */
bool gso_clear_api_buffer(gso_buffer_span span, uint32_t value);

/* A compressed texture can have any size, whole blocks or not. */
bool gso_create_api_texture(gso_texture *texture);
void gso_destroy_api_texture(gso_texture *texture);
bool gso_create_api_view(gso_view *view);
void gso_destroy_api_view(gso_view *view);
/* `data` is tightly packed, at any alignment. */
bool gso_write_api_texture(gso_texture *texture, const gso_box *box, gesso_bytes data);
/* The boxes have one size. Both textures are 3D, or the boxes have a depth of 1. */
void gso_copy_api_texture(gso_texture *target, const gso_box *to, gso_texture *source,
                          const gso_box *from);
/* With `native_texel_copies`, for colour. The span is the box, tightly packed, on a whole block. */
bool gso_unpack_api_texture(gso_texture *target, const gso_box *box, gso_buffer_span source);
bool gso_pack_api_texture(gso_buffer_span target, gso_texture *source, const gso_box *box);

bool gso_create_api_download(gso_download *download);
void gso_destroy_api_download(gso_download *download);
void gso_read_api_buffer(gso_download *download, gso_buffer_span source);
/* Of a depth format only depth is read. With `draws_depth_parts` that is a level's whole area. */
void gso_read_api_texture(gso_download *download, gso_texture *source, const gso_box *box);
/* After the read's submission has finished. Each layer is unmapped before the next is mapped. */
bool gso_map_api_download(gso_download *download, uint32_t layer, gso_mapping *mapping);
void gso_unmap_api_download(gso_download *download, uint32_t layer);

bool gso_create_api_sampler(gso_sampler *sampler);
void gso_destroy_api_sampler(gso_sampler *sampler);
/* Programs and pipelines can also be created inside a pass, which must not disturb it. */
bool gso_create_api_program(gso_program *program);
/*
 * Lets the driver's own threads begin on a program, if it has any. True once creating it would not
 * wait for them. After this call the program can be destroyed without having been created.
 */
bool gso_advance_api_program(gso_program *program);
void gso_destroy_api_program(gso_program *program);
bool gso_create_api_pipeline(gso_pipeline *pipeline);
void gso_destroy_api_pipeline(gso_pipeline *pipeline);

/*
 * Clears are whole, whatever state was set before. Nothing is active when a pass begins: common
 * activates all that a draw reads, and all four dynamic states, before the first draw. What is
 * active then stays so, through changes of pipeline, until the pass ends. Common leaves out
 * repeats; a backend need only skip the parts of a pipeline that equal those of the last one.
 */
bool gso_begin_render_pass(const gso_render_pass *pass);
void gso_end_render_pass(const gso_render_pass *pass);

void gso_activate_pipeline(gso_pipeline *pipeline);
/* The span's size is a multiple of 16, and its buffer has GESSO_MAX_UNIFORM_BYTES from its offset.
 */
void gso_activate_uniforms(uint32_t slot, gso_buffer_span span);
/*
 * A view with `members` comes only with `max_table_textures`. They take the same sampler, and stay
 * the same for as long as the view's API object lasts.
 */
void gso_activate_texture(uint32_t slot, gso_view *view, gso_sampler *sampler);
/*
 * Only with `indexes_textures`: from 1 to GSO_TEXTURE_TABLE_SIZE entries, and no draw indexes past
 * them. It comes about once for each thousand textures that a pass uses, so it may do real work.
 */
void gso_activate_texture_table(const gso_sampled *entries, uint32_t count);
/*
 * The offset is on GESSO_STORAGE_ALIGNMENT, and the size a multiple of 4. All the draws of a render
 * pass have the same images and written buffers, in the same slots.
 */
void gso_activate_storage(uint32_t slot, gso_buffer_span span, bool written);
void gso_activate_image(uint32_t slot, gso_view *view);
/* `stride` is the one in the vertex input of the pipelines that will read it. */
void gso_activate_vertices(uint32_t stream, gso_buffer *buffer, size_t offset, uint32_t stride);
void gso_activate_indices(gso_buffer *buffer, gesso_index_type type);
/* Its size is at least 1, and its max_depth is set. */
void gso_set_viewport(const gesso_viewport *viewport);
/* It lies within the target, and may be empty. */
void gso_set_scissor(const gesso_rect *scissor);
void gso_set_stencil_reference(uint8_t reference);
void gso_set_blend_constant(const gesso_color *constant);

/* One API draw for each of `draws`. */
void gso_draw_direct(const gso_draw *draws, uint32_t count, bool indexed);
/* The same, for draws that are likely to come again, and that an API may be able to keep. */
void gso_draw_lasting(const gso_lasting_draws *draws);
void gso_draw_indirect(gso_buffer *commands, size_t offset, uint32_t count, uint32_t stride,
                       bool indexed);
/* With `native_draw_counts`. It draws as many as the counter's word says, but at most `count`. */
void gso_draw_counted(gso_buffer_span commands, uint32_t count, gso_buffer_span counter,
                      bool indexed);

/*
 * Outside render passes. The pipeline and all that it reads are activated anew, after their
 * barriers, for every dispatch, and none of it is active afterwards.
 */
void gso_dispatch(gesso_dispatch_command groups);
void gso_dispatch_indirect(gso_buffer *commands, size_t offset);

/* It can also be created inside a pass. */
bool gso_create_api_query(gso_query *query);
void gso_destroy_api_query(gso_query *query);
/* Within one render pass. The count is exact, with `exact_occlusion`. */
void gso_begin_occlusion(gso_query *query);
void gso_end_occlusion(gso_query *query);
void gso_write_timestamp(gso_query *query, bool in_render_pass);
/* Once, after its submission has finished: samples or nanoseconds. False, unreported, if void. */
bool gso_fetch_api_query(gso_query *query, uint64_t *result);

/* They balance, but may span passes and submissions. */
void gso_push_group(const char *name);
void gso_pop_group(void);

bool gso_create_api_surface(gso_surface *surface);
/* Adds what it finds to `features`, which has only the 8-bit mode. */
bool gso_query_api_surface(const gso_surface *surface, gesso_surface_features *features);
void gso_destroy_api_surface(gso_surface *surface);
/* As gso_submit, and then shows each surface. */
bool gso_present(uint64_t serial, gso_surface *const *surfaces, size_t count);

/* ==== Defined by common, for backends. So is all else in seam/ and base/. ==== */

/*
 * For native_*.h, where `call` names the public function. An import makes a texture around
 * `native`, which must be ready for GSO_ACCESS_READ. An export makes the resource ready for that,
 * submits all that was asked of it, and returns NULL on failure.
 */
bool gso_enter(const char *call);
gesso_texture gso_import_texture(const char *call, const gesso_texture_desc *desc,
                                 const api_texture *native);
gso_texture *gso_export_texture(const char *call, gesso_texture texture);
gso_buffer *gso_export_buffer(const char *call, gesso_buffer buffer);

#endif
