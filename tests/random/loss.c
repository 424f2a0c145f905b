/* The step that loses the device and recovers it. What is not listed as lost must be unchanged. */
#include "mistakes.h"
#include "watch.h"

#include <string.h>

static object *object_of(uint64_t id) {
    object *found = model.objects;
    while (found && !(found->live && found->id == id)) {
        found = found->next;
    }
    return found;
}

static void supply_buffer(object *buffer) {
    gesso_bytes bytes = {buffer->buffer.bytes, buffer->buffer.size};
    if (one_in(2)) {
        memset(buffer->buffer.bytes, 0, bytes.size);
        return;
    }
    say("gesso_buffer_write(%s, all that it held)", buffer->name);
    succeeded(gesso_buffer_write(HANDLE(buffer, buffer), 0, bytes));
}

static void supply_mesh(const object *found) {
    const mesh_model *mesh = &found->mesh;
    if (device.desc.keep_copies) {
        fail("%s was lost, although copies are kept", found->name);
    }
    say("write all the vertices and indices of %s", found->name);
    for (uint32_t stream = 0; stream < STREAMS; stream++) {
        size_t size = (size_t)mesh->vertex_count * layout_shapes[mesh->layout].strides[stream];
        gesso_bytes vertices = {mesh->streams[stream], size};
        succeeded(!vertices.data ||
                  gesso_mesh_write_vertices(HANDLE(mesh, found), stream, 0, vertices));
    }
    gesso_bytes indices = {mesh->indices, (size_t)mesh->index_count * mesh->index_size};
    succeeded(!indices.data || gesso_mesh_write_indices(HANDLE(mesh, found), 0, indices));
}

static void forget_texels(object *texture) {
    for (uint32_t i = 0; i < LEVELS * LAYERS; i++) {
        image *lost = texture->texture.images[i / LAYERS][i % LAYERS];
        if (lost) {
            memset(lost->texels, 0, sizeof lost->texels);
        }
    }
    texture->traits |= has(texture, WHOLE | COLOR | ONE_SAMPLE) ? LOCKABLE : 0U;
}

static void hear_of_loss(const gesso_lost_contents *lost, void *user) {
    (void)user;
    if (is_a_bystanders_loss(lost)) {
        return;
    }
    object *found = object_of(lost->buffer.id | lost->mesh.id | lost->texture.id);
    if (!found) {
        fail("\"%s\" is listed as lost, but is no live object", lost->label ? lost->label : "");
        return;
    }
    say("    %s is listed as lost", found->name);
    if (found->kind == BUFFER) {
        supply_buffer(found);
    } else if (found->kind == MESH) {
        supply_mesh(found);
    } else {
        forget_texels(found);
    }
}

static void call_while_lost(void) {
    const gesso_error_code code = GESSO_ERROR_DEVICE_LOST;
    const object *buffer = pick(BUFFER, 0);
    const object *texture = pick(TEXTURE, 0);
    const object *readback = pick(READBACK, 0);
    REFUSED(code, gesso_buffer_create(DESC(buffer, .size = 4)).id);
    REFUSED(code, gesso_texture_create(DESC(texture, .width = 1, .height = 1)).id);
    REFUSED(code, gesso_transient(BYTES(4)).buffer.id);
    REFUSED(code, gesso_compute_begin(NULL).id);
    REFUSED(code, gesso_frame_end());
    REFUSED(code, gesso_finish());
    if (buffer) {
        REFUSED(code, gesso_buffer_write(HANDLE(buffer, buffer), 0, BYTES(4)));
        REFUSED(code, gesso_buffer_read(HANDLE(buffer, buffer), 0, OUTPUT(4)));
    }
    if (texture) {
        REFUSED(code, gesso_texture_lock(HANDLE(texture, texture)).data);
    }
    if (readback) {
        REFUSED(code, gesso_readback_ready(HANDLE(readback, readback)));
    }
    if (model.first_pass) {
        REFUSED(GESSO_ERROR_STATE, gesso_recover(NULL, NULL));
    }
}

/* Recovery makes mips afresh, and the model knows only those of a plain colour. */
static bool has_unknown_mips(const object *texture) {
    if (!has(texture->owner, MAKES_MIPS)) {
        return false;
    }
    const object *owner = texture->owner;
    uint32_t first = owner->texture.images[0][0]->texels[0][0];
    bool differs = false;
    for (uint32_t level = 0; level < owner->texture.info.mips; level++) {
        contents texels = gather(owner, whole_level(owner, level));
        for (size_t offset = 0; offset < texels.size; offset += WORD) {
            differs |= word_at(texels.bytes, offset) != first;
        }
    }
    return differs;
}

/* How much of an open pass or a queued write had reached the device is Gesso's own affair. */
static void destroy_the_uncertain(void) {
    uint32_t first_open = model.first_pass ? model.first_pass->pass.number : UINT32_MAX;
    for (object *found = model.objects; found; found = found->next) {
        bool unfinished =
            found->owner->written_by >= first_open || found->owner->may_be_queued ||
            (found->kind == TEXTURE && (!has(found, ARRIVED) || has_unknown_mips(found)));
        if (found->live && (unfinished || found->kind == READBACK || found->kind == QUERY)) {
            destroy(found);
        }
    }
}

/* The model cannot write again what has been destroyed. */
static void destroy_bundles_of_the_destroyed(void) {
    for (object *found = model.objects; found; found = found->next) {
        const holding *held = found->kind == BUNDLE && found->live ? found->pass.holdings : NULL;
        while (held && held->held->live && held->held->owner->live) {
            held = held->next;
        }
        if (held) {
            destroy(found);
        }
    }
}

/* Each pass reports the loss when its turn comes to run. */
static void end_lost_passes(void) {
    while (model.first_pass) {
        object *first = model.first_pass;
        unsigned running = 0;
        close_markers(first);
        retire(first);
        for (; model.first_pass && !model.first_pass->live; running++) {
            model.first_pass = model.first_pass->pass.next;
        }
        announce_errors(GESSO_ERROR_DEVICE_LOST, "gesso_pass_end(the first open pass)", running);
        check_refusal(gesso_pass_end(HANDLE(pass, first)));
    }
}

void lose_device(void) {
    if (!device.gets_lost) {
        return;
    }
    end_parts();
    say("gesso_lose_device()");
    gesso_lose_device();
    succeeded(gesso_is_lost());
    call_while_lost();
    destroy_the_uncertain();
    destroy_bundles_of_the_destroyed();
    end_lost_passes();
    say("gesso_recover()");
    succeeded(gesso_recover(hear_of_loss, NULL) && !gesso_is_lost());
    if (!gesso_is_lost()) {
        watch_driver();
    }
    model.frame_lost = true;
}
