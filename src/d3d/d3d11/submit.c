/* Submissions. Direct3D orders and synchronises all work itself, so each is only an event query. */
#include "internal.h"

#include "os/os.h"

/* A wait on an event ends this often to ask whether the device is still there. */
enum { EVENT_SLICE_MS = 100 };

typedef struct submission {
    ID3D11Query *finished;
    HANDLE event; /* to sleep on until then, where `sets_event` says that the driver will set it */
    bool sets_event;
    ID3D11Query *clock; /* tells the rate of its timestamps, and whether they can be trusted */
} submission;

static submission submissions[GSO_MAX_SUBMISSIONS];
static IDXGIDevice2 *dxgi_device; /* or NULL */
static uint64_t recording;        /* its serial */
static bool clock_begun;
static bool redrew_sampled; /* a pass that may still be queued draws to what was sampled before */

static submission *submission_of(uint64_t serial) {
    return &submissions[serial % GSO_MAX_SUBMISSIONS];
}

bool gso_d3d11_create_query(D3D11_QUERY kind, ID3D11Query **query) {
    D3D11_QUERY_DESC desc = {.Query = kind};
    return gso_com_check(ID3D11Device_CreateQuery(gso_d3d11.device, &desc, query), "create a query",
                         NULL);
}

bool gso_d3d11_start_submissions(void) {
    recording = 1;
    clock_begun = false;
    redrew_sampled = false;
    dxgi_device = gso_com_query(gso_d3d11.device, &IID_IDXGIDevice2);
    for (size_t i = 0; i < GSO_MAX_SUBMISSIONS; i++) {
        submissions[i].event = CreateEventW(NULL, TRUE, FALSE, NULL);
        if (!gso_d3d11_create_query(D3D11_QUERY_EVENT, &submissions[i].finished) ||
            !gso_d3d11_create_query(D3D11_QUERY_TIMESTAMP_DISJOINT, &submissions[i].clock)) {
            return false;
        }
    }
    return true;
}

void gso_d3d11_stop_submissions(void) {
    for (size_t i = 0; i < GSO_MAX_SUBMISSIONS; i++) {
        gso_com_release(submissions[i].finished);
        gso_com_release(submissions[i].clock);
        if (submissions[i].event) {
            CloseHandle(submissions[i].event);
        }
        submissions[i] = (submission){0};
    }
    gso_com_release(dxgi_device);
    dxgi_device = NULL;
}

ID3D11Query *gso_d3d11_submission_clock(void) {
    ID3D11Query *clock = submission_of(recording)->clock;
    if (!clock_begun) {
        ID3D11DeviceContext1_Begin(gso_d3d11.context, (ID3D11Asynchronous *)clock);
        clock_begun = true;
    }
    return clock;
}

static bool check_device(void) {
    HRESULT reason = ID3D11Device_GetDeviceRemovedReason(gso_d3d11.device);
    return SUCCEEDED(reason) ||
           gso_fail(GESSO_ERROR_DEVICE_LOST, "the device was lost (HRESULT 0x%08lX)",
                    (unsigned long)reason);
}

bool gso_submit(uint64_t serial) {
    submission *sent = submission_of(serial);
    if (clock_begun) {
        ID3D11DeviceContext1_End(gso_d3d11.context, (ID3D11Asynchronous *)sent->clock);
        clock_begun = false;
    }
    ID3D11DeviceContext1_End(gso_d3d11.context, (ID3D11Asynchronous *)sent->finished);
    ID3D11DeviceContext1_Flush(gso_d3d11.context);
    sent->sets_event = dxgi_device && sent->event && ResetEvent(sent->event) &&
                       SUCCEEDED(IDXGIDevice2_EnqueueSetEvent(dxgi_device, sent->event));
    recording = serial + 1;
    gso_d3d11_report_messages();
    return check_device();
}

/* S_FALSE while the GPU has yet to reach it. */
static HRESULT poll_query(ID3D11Query *query, void *result, UINT size) {
    HRESULT status = ID3D11DeviceContext1_GetData(gso_d3d11.context, (ID3D11Asynchronous *)query,
                                                  result, size, 0);
    if (status == S_FALSE && FAILED(ID3D11Device_GetDeviceRemovedReason(gso_d3d11.device))) {
        return DXGI_ERROR_DEVICE_REMOVED;
    }
    return status;
}

HRESULT gso_d3d11_wait_for_query(ID3D11Query *query, void *result, UINT size) {
    HRESULT status = poll_query(query, result, size);
    while (status == S_FALSE) {
        gso_thread_sleep(GSO_NAP_NS);
        status = poll_query(query, result, size);
    }
    return status;
}

static void sleep_until_finished(const submission *sent) {
    BOOL reached = FALSE;
    while (poll_query(sent->finished, &reached, sizeof reached) == S_FALSE &&
           WaitForSingleObject(sent->event, EVENT_SLICE_MS) == WAIT_TIMEOUT) {
    }
}

bool gso_check_submission(uint64_t serial, bool wait, bool *finished) {
    if (wait && submission_of(serial)->sets_event) {
        sleep_until_finished(submission_of(serial));
    }
    ID3D11Query *event = submission_of(serial)->finished;
    BOOL reached = FALSE;
    HRESULT status = wait ? gso_d3d11_wait_for_query(event, &reached, sizeof reached)
                          : poll_query(event, &reached, sizeof reached);
    *finished = status == S_OK;
    /* A removed device can answer that all is done. */
    return check_device() &&
           (SUCCEEDED(status) ||
            gso_fail(GESSO_ERROR_DEVICE_LOST, "the device no longer answers (HRESULT 0x%08lX)",
                     (unsigned long)status));
}

void gso_buffer_barrier(gso_buffer *buffer, gso_access before, gso_access after) {
    (void)buffer;
    (void)before;
    (void)after;
}

/* The event of the submission being recorded is free until that is sent. */
void gso_d3d11_await_redraws(void) {
    if (redrew_sampled) {
        ID3D11Query *event = submission_of(recording)->finished;
        BOOL reached = FALSE;
        ID3D11DeviceContext1_End(gso_d3d11.context, (ID3D11Asynchronous *)event);
        gso_d3d11_wait_for_query(event, &reached, sizeof reached);
        redrew_sampled = false;
    }
}

void gso_texture_barrier(gso_texture *texture, gso_subresources range, gso_access before,
                         gso_access after) {
    (void)range;
    (void)before;
    texture->api.sampled |= after == GSO_ACCESS_READ;
    if (!gso_d3d11_quirks.may_overlook_draws || !texture->api.sampled) {
        return;
    }
    redrew_sampled |= after == GSO_ACCESS_ATTACHMENT;
    if (after == GSO_ACCESS_COPY_SOURCE) {
        gso_d3d11_await_redraws();
    }
}
