/* The debug layer's messages, and the names and groups that tools show. */
#include "internal.h"

#include <string.h>

enum { MAX_GROUP_NAME = 255 };

static ID3D11InfoQueue *messages; /* NULL without the debug layer */
static ID3DUserDefinedAnnotation *annotation;

/* Leaves out chatter, and warnings about what Gesso allows on purpose. */
static void filter_messages(void) {
    D3D11_MESSAGE_SEVERITY severities[] = {D3D11_MESSAGE_SEVERITY_INFO,
                                           D3D11_MESSAGE_SEVERITY_MESSAGE};
    D3D11_MESSAGE_ID ids[] = {
        /* A shader may have more outputs than the pass has targets. */
        D3D11_MESSAGE_ID_DEVICE_DRAW_RENDERTARGETVIEW_NOT_SET,
        /* Equal samplers are one object, whatever their labels. */
        D3D11_MESSAGE_ID_SETPRIVATEDATA_CHANGINGPARAMS,
        /* Nobody may want a submission's timestamps by the time that they arrive. */
        D3D11_MESSAGE_ID_QUERY_BEGIN_ABANDONING_PREVIOUS_RESULTS,
        D3D11_MESSAGE_ID_QUERY_END_ABANDONING_PREVIOUS_RESULTS};
    D3D11_INFO_QUEUE_FILTER filter = {.DenyList = {.NumSeverities = GSO_COUNT_OF(severities),
                                                   .pSeverityList = severities,
                                                   .NumIDs = GSO_COUNT_OF(ids),
                                                   .pIDList = ids}};
    ID3D11InfoQueue_PushStorageFilter(messages, &filter);
    ID3D11InfoQueue_ClearStoredMessages(messages);
}

void gso_d3d11_start_debug(void) {
    annotation = gso_com_query(gso_d3d11.context, &IID_ID3DUserDefinedAnnotation);
    messages = gso_com_query(gso_d3d11.device, &IID_ID3D11InfoQueue);
    if (messages) {
        filter_messages();
    }
}

void gso_d3d11_stop_debug(void) {
    gso_d3d11_report_messages();
    gso_com_release(messages);
    gso_com_release(annotation);
    messages = NULL;
    annotation = NULL;
}

static void report_message(UINT64 index) {
    SIZE_T size = 0;
    if (FAILED(ID3D11InfoQueue_GetMessage(messages, index, NULL, &size))) {
        return;
    }
    D3D11_MESSAGE *message = gso_allocate(size);
    if (message && SUCCEEDED(ID3D11InfoQueue_GetMessage(messages, index, message, &size))) {
        gso_report(GESSO_ERROR_DRIVER, "the debug layer says: %s", message->pDescription);
    }
    gesso_free(message);
}

void gso_d3d11_report_messages(void) {
    if (!messages) {
        return;
    }
    UINT64 count = ID3D11InfoQueue_GetNumStoredMessagesAllowedByRetrievalFilter(messages);
    for (UINT64 i = 0; i < count; i++) {
        report_message(i);
    }
    ID3D11InfoQueue_ClearStoredMessages(messages);
}

void gso_d3d11_name(void *object, const char *label) {
    ID3D11DeviceChild *child = object;
    if (child && label && *label) {
        ID3D11DeviceChild_SetPrivateData(child, &WKPDID_D3DDebugObjectName, (UINT)strlen(label),
                                         label);
    }
}

void gso_push_group(const char *name) {
    if (annotation) {
        wchar_t wide[MAX_GROUP_NAME + 1];
        size_t size = strlen(name);
        int length = MultiByteToWideChar(CP_UTF8, 0, name, (int)GSO_MIN(size, MAX_GROUP_NAME), wide,
                                         MAX_GROUP_NAME);
        wide[length] = L'\0';
        ID3DUserDefinedAnnotation_BeginEvent(annotation, wide);
    }
}

void gso_pop_group(void) {
    if (annotation) {
        ID3DUserDefinedAnnotation_EndEvent(annotation);
    }
}
