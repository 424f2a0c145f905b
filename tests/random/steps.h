/*
 * A step makes a few calls and keeps the model beside them. It picks what it works on from the
 * objects that there are, and makes what is missing, so any list of steps is a valid program.
 */
#ifndef RANDOM_STEPS_H
#define RANDOM_STEPS_H

#include "paint.h"

/* device.c */

typedef enum oddity { ODD_SIZES, SAMPLES_DEPTH, SWAPPED_CHANNELS, MIRRORS, ODDITIES } oddity;

/*
 * A software driver compiles a shader anew for each pipeline variant and each sort of texture,
 * which takes far longer than drawing. So one device draws in only some of the ways.
 */
typedef struct repertoire {
    gesso_desc desc;
    shading shadings[3];
    layout layouts[2];
    blending blending; /* beside ADD and those for depth */

    oddity oddity;
    bool gets_lost; /* after which they are all built again */
} repertoire;

extern repertoire device;

repertoire repertoire_of(uint32_t device_number);
/* Unless it is open. */
bool open_device(void);
void close_device(void);
object *pipeline_for(shading shade, blending blend);
gesso_shader shader_for(shading shade);
void destroy_pipeline(void);

/* bystanders.c */
extern uint32_t bystander_count;
/* Unless they are running. */
void start_bystanders(void);
bool is_a_bystanders_loss(const gesso_lost_contents *lost);
void stop_bystanders(void);

/* sequence.c: runs it on a new thread, and waits for that. */
void run_elsewhere(void (*run)(void));

/* frames.c */
void end_frame(void);
void poll_or_finish(void);
void toggle_group(void);
void destroy(object *found);
void destroy_object(void);
/* Checks all that can be read, and destroys it. */
void end_sequence(void);
/* Whatever is open or alive. */
void shut_down(void);

/* buffers.c */

/* Bytes that a draw reads, from a buffer or from transient memory. */
typedef struct supply {
    gesso_buffer_range range;
    const uint8_t *bytes;
    const char *name;
} supply;

bool has_storage(void);
uint32_t mask_of(const object *buffer);
object *new_buffer(uint32_t traits);
object *some_buffer(uint32_t traits);
supply supply_from(object *buffer, size_t offset, size_t size);
supply transient_supply(size_t size, uint32_t mask);
void create_buffer(void);
void write_buffer(void);
void copy_buffer(void);
void read_buffer(void);
void request_buffer(const object *buffer, size_t offset, size_t size);
object *add_readback(const void *expected, size_t size);
void take_readback(object *readback);
void settle_readback(void);

/* meshes.c */
gesso_vertex_layout vertex_layout_of(layout of);
object *some_mesh(uint32_t traits);
void create_mesh(void);
void write_vertices(void);
void write_indices(void);

/* textures.c */

/* A width of 0 is any size. */
object *new_texture(uint32_t traits, uint32_t width, uint32_t height);
object *some_texture(uint32_t traits);
object *some_sampler(void);
void create_texture(void);
void create_view(void);

/* transfers.c */

/* Moves a region of the model to or from tightly packed memory. */
contents gather(const object *texture, gesso_region region);
void scatter(object *texture, gesso_region region, const uint8_t *bytes);
gesso_region whole_level(const object *texture, uint32_t level);
/* Random texels. Where Gesso will make mips of them they are all alike, so that means are exact. */
contents top_level_for(const object *texture);
void set_top_level(object *texture, const uint8_t *bytes);
void write_texture(void);
void stream_texture(void);
void copy_texture(void);
void read_texture(void);
void request_all_of(const object *texture);
void lock_texture(void);
void finalize_texture(void);
void generate_mips(void);

/* passes.c */

/* NULL if the device cannot compute. */
object *some_pass(uint32_t traits);
void begin_pass(void);
void fork_pass(void);
/* Ends its query and its groups. */
void close_markers(object *pass);
void end_pass(void);
void end_parts(void);
void perhaps_end_parts(void);
void end_all_passes(void);
void toggle_pass_group(void);
void toggle_query(void);
void check_queries(void);

/* bindings.c */
void activate_pipeline(object *pass, shading shade, blending blend);
/* Binds what the pipeline reads, and has not got or must not share with `written`. */
void bind_missing(object *pass, const object *written);
void mark_bindings_used(object *pass);
/* Whether the pass could sample the texture that a draw of a bundle has bound, if it reads one. */
bool could_sample(object *pass, const bindings *bundled);
/* Binds in the pass what that draw leaves to it, and completes its bindings from the pass's. */
void bind_for_bundle(object *pass, const bindings *bundled);
void inherit_bindings(object *pass, bindings *bundled);
/* Makes the state one that a draw can be made in. */
void prepare_to_draw(object *pass);
void change_draw_state(object *pass);
void change_binding(object *pass);
void change_state(void);

/* draws.c */

/* Fills in the work's data, and returns the part of it that the shader takes. */
gesso_bytes choose_data(object *pass, work *recorded);
/* Returns per-draw data of the size that the pipeline takes. */
gesso_bytes draw_once(object *pass, object *mesh);
void draw_meshes(void);
void draw_with(void);
void draw_indirect(void);

/* These take a pass, or a bundle that is being recorded. */
void draw_meshes_in(object *pass);
void draw_with_in(object *pass);
void draw_indirect_in(object *pass);

/* bundles.c */
void record_bundle(void);
void draw_bundle(void);
void write_bundle(void);

/* dispatches.c */
void dispatch(void);

#endif
