/* Calls that would be valid at another time. */
#include "mistakes.h"

static void act_between_passes(void) {
    const gesso_error_code code = GESSO_ERROR_STATE;
    REFUSED(code, gesso_init(NULL));
    REFUSED(code, gesso_adapters(NULL, 0));
    REFUSED(code, gesso_set_allocator(NULL));
    if (model.first_pass) {
        REFUSED(code, gesso_frame_end());
        REFUSED(code, gesso_poll());
        REFUSED(code, gesso_finish());
        IGNORED(code, gesso_group_begin("group"));
    } else {
        IGNORED(GESSO_ERROR_ARGUMENT, gesso_group_begin(NULL));
    }
    if (model.first_pass || !model.groups) {
        IGNORED(code, gesso_group_end());
    }
}

static void end_what_cannot_end(const object *found) {
    gesso_pass pass = HANDLE(pass, found);
    const pass_model *state = &found->pass;
    if (state->query || state->groups) {
        REFUSED(GESSO_ERROR_STATE, gesso_pass_end(pass));
    } else if (state->parts) {
        REFUSED(GESSO_ERROR_THREAD, gesso_pass_end(pass));
    }
    if (state->query || !has(found, ROOT)) {
        REFUSED(GESSO_ERROR_STATE, gesso_pass_fork(pass).id);
    }
    if (!state->groups) {
        IGNORED(GESSO_ERROR_STATE, gesso_pass_group_end(pass));
    }
    if (!state->query && has(found, RENDERS)) {
        IGNORED(GESSO_ERROR_STATE, gesso_occlusion_end(pass));
    } else if (state->query && state->query->live) {
        IGNORED(GESSO_ERROR_STATE, gesso_occlusion_begin(pass, HANDLE(query, state->query)));
    }
}

static bool has_forks(void) {
    const object *pass = model.first_pass;
    while (pass && !pass->pass.forked) {
        pass = pass->pass.next;
    }
    return pass != NULL;
}

/* Nothing that a waiting pass uses can be written, unless a fork makes Gesso hold writes back. */
static void write_too_early(void) {
    const gesso_error_code code = GESSO_ERROR_STATE;
    const uint32_t traits = USED_LATER;
    const object *buffer = pick(BUFFER, traits);
    const object *mesh = pick(MESH, traits | DRAWN_WHOLE);
    const object *texture = pick(TEXTURE, traits | WHOLE | ONE_SAMPLE | COLOR);
    if (buffer) {
        REFUSED(code, gesso_buffer_write(HANDLE(buffer, buffer), 0, BYTES(buffer->buffer.size)));
    }
    if (mesh) {
        size_t stride = layout_shapes[mesh->mesh.layout].strides[0];
        REFUSED(code, gesso_mesh_write_vertices(HANDLE(mesh, mesh), 0, 0, BYTES(stride)));
    }
    if (texture) {
        gesso_texture handle = HANDLE(texture, texture);
        REFUSED(code, gesso_texture_write(handle, DESC(write, .data = BYTES(SPARE_BYTES))));
        if (texture->texture.locks == 1) {
            REFUSED(code, gesso_texture_finalize(handle));
        }
    }
}

/* What the first pass has dispatched to may be readable already, if it has been split since. */
static void read_too_early(void) {
    const object *found = pick(TEXTURE, WHOLE | ONE_SAMPLE);
    if (!found || has(found, READABLE)) {
        return;
    }
    gesso_texture texture = HANDLE(texture, found);
    const pass_model *first = &model.first_pass->pass;
    if (found->written_by > first->number) {
        REFUSED(GESSO_ERROR_STATE, gesso_texture_request(texture, (gesso_region){0}).id);
    } else if (found == first->attached.color && first->parts) {
        REFUSED(GESSO_ERROR_THREAD, gesso_texture_request(texture, (gesso_region){0}).id);
    }
}

void call_out_of_order(void) {
    act_between_passes();
    const object *pass = pick(PASS, 0);
    if (pass) {
        end_what_cannot_end(pass);
    }
    if (model.open_parts) {
        IGNORED(GESSO_ERROR_THREAD, gesso_shutdown());
    }
    if (!has_forks()) {
        write_too_early();
    }
    read_too_early();
}
