/* Order: fences between the GPU and the host, and barriers after storage writes. */
#include "internal.h"

enum { WAIT_SLICE_NS = 1000000000 };

/* Everything that can touch a resource of each kind. */
enum {
    BUFFER_BARRIERS = GL_SHADER_STORAGE_BARRIER_BIT | GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT |
                      GL_ELEMENT_ARRAY_BARRIER_BIT | GL_COMMAND_BARRIER_BIT |
                      GL_BUFFER_UPDATE_BARRIER_BIT | GL_PIXEL_BUFFER_BARRIER_BIT,
    TEXTURE_BARRIERS = GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                       GL_TEXTURE_UPDATE_BARRIER_BIT | GL_FRAMEBUFFER_BARRIER_BIT
};

static GLsync fences[GSO_MAX_SUBMISSIONS];
static bool asked_of_reset; /* during this submission */

/* Barriers cover every resource, so each is needed at most once after a shader's writes. */
static GLbitfield barriers_owed;
/* The next shader may write what earlier work, of another kind, is still using. */
static bool storage_was_read;

void gso_gl_await_draws(void) {
    if (gso_gl_quirks.overlooks_draws) {
        gso_gl.Finish();
    }
}

static void release_fence(GLsync *fence) {
    if (*fence) {
        gso_gl.DeleteSync(*fence);
        *fence = NULL;
    }
}

void gso_gl_release_fences(void) {
    asked_of_reset = false;
    for (size_t i = 0; i < GSO_MAX_SUBMISSIONS; i++) {
        release_fence(&fences[i]);
    }
}

/*
 * Some drivers answer only once their own thread has done all that it was given. So the question
 * comes before a submission's first pass, when that thread has had longest to do the last one.
 */
bool gso_gl_check_reset_once(void) {
    bool asked = asked_of_reset;
    asked_of_reset = true;
    return asked || gso_gl_check_reset();
}

bool gso_submit(uint64_t serial) {
    GLsync *fence = &fences[serial % GSO_MAX_SUBMISSIONS];
    release_fence(fence);
    gso_gl_evict_idle_handles(serial);
    gso_gl_free_idle_mirrors(serial);
    *fence = gso_gl.FenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
    /* A threaded driver has just caught up. After the flush, a question would wait for it again. */
    bool healthy = gso_gl_check_reset_once() && gso_gl_check_errors();
    asked_of_reset = false;
    if (*fence) {
        gso_gl.Flush();
    } else {
        gso_gl.Finish(); /* there was no memory for a fence */
    }
    return healthy;
}

bool gso_check_submission(uint64_t serial, bool wait, bool *finished) {
    GLsync fence = fences[serial % GSO_MAX_SUBMISSIONS];
    GLuint64 patience = wait ? WAIT_SLICE_NS : 0;
    GLenum status = fence ? gso_gl.ClientWaitSync(fence, 0, patience) : GL_ALREADY_SIGNALED;
    /* After a reset, a fence may never be signalled. */
    while (wait && status == GL_TIMEOUT_EXPIRED) {
        if (!gso_gl_check_reset()) {
            return false;
        }
        status = gso_gl.ClientWaitSync(fence, 0, patience);
    }
    *finished = status == GL_ALREADY_SIGNALED || status == GL_CONDITION_SATISFIED;
    return *finished || status == GL_TIMEOUT_EXPIRED ||
           gso_fail(GESSO_ERROR_DEVICE_LOST, "OpenGL can no longer wait for the GPU");
}

/* Only this bit is said to keep a shader's stores from overtaking earlier reads of any kind. */
void gso_gl_begin_storage_writes(void) {
    if (storage_was_read) {
        gso_gl.MemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_SHADER_STORAGE_BARRIER_BIT);
        storage_was_read = false;
    }
    barriers_owed = BUFFER_BARRIERS | TEXTURE_BARRIERS;
}

/*
 * OpenGL orders everything but storage writes by itself. A resource that stops being storage gets
 * the barriers of all its uses at once, because later changes of use are not told of the write.
 */
static void order_after_storage(gso_access before, gso_access after, GLbitfield storage,
                                GLbitfield every_use) {
    GLbitfield needed = (after == GSO_ACCESS_STORAGE ? storage : every_use) & barriers_owed;
    storage_was_read |=
        after == GSO_ACCESS_STORAGE && before != GSO_ACCESS_STORAGE && before != GSO_ACCESS_NONE;
    if (before == GSO_ACCESS_STORAGE && needed) {
        gso_gl.MemoryBarrier(needed);
        barriers_owed &= ~needed;
    }
}

void gso_buffer_barrier(gso_buffer *buffer, gso_access before, gso_access after) {
    buffer->api.in_use = true;
    order_after_storage(before, after, GL_SHADER_STORAGE_BARRIER_BIT, BUFFER_BARRIERS);
}

void gso_texture_barrier(gso_texture *texture, gso_subresources range, gso_access before,
                         gso_access after) {
    (void)texture;
    (void)range;
    if (before == GSO_ACCESS_ATTACHMENT && after != GSO_ACCESS_ATTACHMENT) {
        gso_gl_await_draws();
    }
    order_after_storage(before, after, GL_SHADER_IMAGE_ACCESS_BARRIER_BIT, TEXTURE_BARRIERS);
}
