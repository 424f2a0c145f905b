/* Submissions, and the buffers that they map for the host. WebGPU puts in all barriers itself. */
#include "cache.h"

typedef struct submission {
    WGPUFuture finished;
    uint32_t callbacks_due; /* for that, and for each mapping */
} submission;

enum { EARLY, MAIN, ENCODERS };

static submission submissions[GSO_MAX_SUBMISSIONS];
static WGPUCommandEncoder encoders[ENCODERS]; /* each is made when it is first needed */
static WGPUComputePassEncoder compute_pass;
static gso_wgpu_readable *unsent;

static WGPUCommandEncoder encoder_for(size_t part) {
    if (!encoders[part]) {
        encoders[part] = wgpuDeviceCreateCommandEncoder(gso_wgpu.device, NULL);
    }
    return encoders[part];
}

static void end_compute_pass(void) {
    if (compute_pass) {
        wgpuComputePassEncoderEnd(compute_pass);
        wgpuComputePassEncoderRelease(compute_pass);
        compute_pass = NULL;
    }
}

WGPUCommandEncoder gso_wgpu_encoder(void) {
    end_compute_pass();
    return encoder_for(MAIN);
}

WGPUCommandEncoder gso_wgpu_early_encoder(void) {
    return encoder_for(EARLY);
}

WGPUComputePassEncoder gso_wgpu_compute_pass(void) {
    if (!compute_pass) {
        compute_pass = wgpuCommandEncoderBeginComputePass(
            gso_wgpu_encoder(), &(WGPUComputePassDescriptor){.label = gso_wgpu_group_name()});
        gso_wgpu_forget_state();
    }
    return compute_pass;
}

/* Each use that is not a copy to it comes after one of these. */
void gso_buffer_barrier(gso_buffer *buffer, gso_access before, gso_access after) {
    (void)before;
    buffer->api.encoded |= after != GSO_ACCESS_COPY_TARGET;
}

void gso_texture_barrier(gso_texture *texture, gso_subresources range, gso_access before,
                         gso_access after) {
    (void)range;
    (void)before;
    texture->api.encoded |= after != GSO_ACCESS_COPY_TARGET;
}

/* ---- Buffers that the host reads ---- */

bool gso_wgpu_create_readable(gso_wgpu_readable *readable, size_t size) {
    readable->size = size;
    readable->handle = gso_wgpu_create_buffer(
        size, WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst, "gesso readback");
    return readable->handle != NULL;
}

/* Only a lost device leaves one unsent. */
void gso_wgpu_destroy_readable(gso_wgpu_readable *readable) {
    for (gso_wgpu_readable **link = &unsent; readable->state == GSO_WGPU_UNSENT && *link;
         link = &(*link)->next_unsent) {
        if (*link == readable) {
            *link = readable->next_unsent;
            break;
        }
    }
    gso_wgpu_destroy_buffer(readable->handle);
}

void gso_wgpu_unmap(gso_wgpu_readable *readable) {
    if (readable->state == GSO_WGPU_MAPPED) {
        wgpuBufferUnmap(readable->handle);
        readable->state = GSO_WGPU_UNMAPPED;
        readable->data = NULL;
    }
}

void gso_wgpu_read_into(gso_wgpu_readable *readable) {
    if (readable->state != GSO_WGPU_UNSENT) {
        gso_wgpu_unmap(readable);
        readable->state = GSO_WGPU_UNSENT;
        readable->next_unsent = unsent;
        unsent = readable;
    }
}

const uint8_t *gso_wgpu_bytes_read(gso_wgpu_readable *readable) {
    if (!readable->data && !gso_wgpu_is_lost()) {
        readable->data = wgpuBufferGetConstMappedRange(readable->handle, 0, readable->size);
    }
    if (!readable->data && gso_wgpu_check("map what was read back", NULL)) {
        gso_report(GESSO_ERROR_MEMORY, "WebGPU could not map %zu bytes that were read back",
                   readable->size);
    }
    return readable->data;
}

/* ---- Submissions ---- */

static void count_callback(bool succeeded, WGPUStringView message, void *device, submission *sent) {
    if ((uintptr_t)device == gso_wgpu.devices_made) {
        sent->callbacks_due--;
        if (!succeeded) {
            gso_wgpu_note_loss(message);
        }
    }
}

static void take_mapping(WGPUMapAsyncStatus status, WGPUStringView message, void *device,
                         void *sent) {
    count_callback(status == WGPUMapAsyncStatus_Success, message, device, sent);
}

static void take_finish(WGPUQueueWorkDoneStatus status, WGPUStringView message, void *device,
                        void *sent) {
    count_callback(status == WGPUQueueWorkDoneStatus_Success, message, device, sent);
}

static void watch(submission *sent) {
    const WGPUCallbackMode mode = WGPUCallbackMode_AllowProcessEvents;
    void *device = (void *)gso_wgpu.devices_made;
    sent->callbacks_due = 1;
    for (; unsent; unsent = unsent->next_unsent) {
        sent->callbacks_due++;
        unsent->state = GSO_WGPU_MAPPED;
        wgpuBufferMapAsync(unsent->handle, WGPUMapMode_Read, 0, unsent->size,
                           (WGPUBufferMapCallbackInfo){NULL, mode, take_mapping, device, sent});
    }
    sent->finished = wgpuQueueOnSubmittedWorkDone(
        gso_wgpu.queue, (WGPUQueueWorkDoneCallbackInfo){NULL, mode, take_finish, device, sent});
}

typedef struct command_list {
    size_t count;
    WGPUCommandBuffer buffers[ENCODERS];
} command_list;

static command_list finish_commands(void) {
    command_list finished = {0};
    end_compute_pass();
    for (size_t part = 0; part < ENCODERS; part++) {
        if (encoders[part]) {
            finished.buffers[finished.count++] = wgpuCommandEncoderFinish(encoders[part], NULL);
            wgpuCommandEncoderRelease(encoders[part]);
            encoders[part] = NULL;
        }
    }
    return finished;
}

static void release_commands(command_list commands) {
    for (size_t i = 0; i < commands.count; i++) {
        wgpuCommandBufferRelease(commands.buffers[i]);
    }
}

bool gso_submit(uint64_t serial) {
    gso_wgpu_send_rings();
    bool sound = gso_wgpu_is_lost() || gso_wgpu_check("do what it was asked", NULL);
    command_list commands = finish_commands();
    if (!gso_wgpu_is_lost()) {
        bool faulty = gso_wgpu_quirks.aborts_on_faulty_commands && gso_wgpu_has_error();
        wgpuQueueSubmit(gso_wgpu.queue, faulty ? 0 : commands.count, commands.buffers);
        watch(&submissions[serial % GSO_MAX_SUBMISSIONS]);
    }
    release_commands(commands);
    gso_wgpu.submissions_sent = serial;
    gso_wgpu_age_cache();
    return gso_wgpu_check("run what was recorded", NULL) && sound;
}

bool gso_check_submission(uint64_t serial, bool wait, bool *finished) {
    const submission *sent = &submissions[serial % GSO_MAX_SUBMISSIONS];
    while (sent->callbacks_due > 0 && !gso_wgpu_is_lost()) {
        if (wait) {
            gso_wait_for_future(gso_wgpu.instance, sent->finished);
        }
        if (sent->callbacks_due > 0) {
            gso_run_due_callbacks(gso_wgpu.instance);
        }
        if (!wait) {
            break;
        }
    }
    *finished = sent->callbacks_due == 0;
    return gso_wgpu_check("run what was recorded", NULL) || !gso_wgpu_is_lost();
}

void gso_wgpu_stop_submissions(void) {
    release_commands(finish_commands());
    gso_wgpu.submissions_sent = 0;
}
