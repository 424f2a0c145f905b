/*
 * Uniforms for a driver that cannot bind part of a constant buffer. Uniform buffers are then plain
 * memory, and each span is copied to a constant buffer of its slot's own when it is bound.
 */
#include "internal.h"

#include <string.h>

enum { SLOTS = GSO_HLSL_SIZES_SLOT + 1, SIZES = 7 };
_Static_assert(GSO_D3D11_CONSTANT_STEP << (SIZES - 1) == GESSO_MAX_UNIFORM_BYTES, "sizes double");

/* Each is made when it is first needed. */
static struct slot_buffers {
    ID3D11Buffer *mapped[SIZES]; /* for spans that the host holds */
    ID3D11Buffer *copied;        /* for spans that the GPU holds, which take at most one step */
} slots[SLOTS];

void gso_d3d11_stop_constants(void) {
    for (size_t slot = 0; slot < SLOTS; slot++) {
        for (size_t size = 0; size < SIZES; size++) {
            gso_com_release(slots[slot].mapped[size]);
        }
        gso_com_release(slots[slot].copied);
    }
    memset(slots, 0, sizeof slots);
}

static bool provide(ID3D11Buffer **buffer, UINT size, bool mapped) {
    D3D11_BUFFER_DESC desc = {.ByteWidth = size,
                              .Usage = mapped ? D3D11_USAGE_DYNAMIC : D3D11_USAGE_DEFAULT,
                              .BindFlags = D3D11_BIND_CONSTANT_BUFFER,
                              .CPUAccessFlags = mapped ? D3D11_CPU_ACCESS_WRITE : 0};
    return *buffer ||
           gso_com_check(ID3D11Device_CreateBuffer(gso_d3d11.device, &desc, NULL, buffer),
                         "create a constant buffer", NULL);
}

/* Such a driver cannot write part of a constant buffer either, so a whole step is copied. */
static ID3D11Buffer *copy_from_device(uint32_t slot, gso_buffer_span span) {
    ID3D11Buffer **buffer = &slots[slot].copied;
    if (!provide(buffer, GSO_D3D11_CONSTANT_STEP, false)) {
        return NULL;
    }
    span.size = GSO_D3D11_CONSTANT_STEP;
    gso_copy_api_buffer(&(gso_buffer){.api.buffer = *buffer}, 0, span);
    return *buffer;
}

static ID3D11Buffer *copy_from_host(uint32_t slot, gso_buffer_span span, size_t needed) {
    size_t size = 0;
    UINT capacity = GSO_D3D11_CONSTANT_STEP;
    for (; capacity < needed; capacity *= 2) {
        size++;
    }
    ID3D11Buffer **buffer = &slots[slot].mapped[size];
    if (!provide(buffer, capacity, true)) {
        return NULL;
    }
    gso_buffer target = {.label = span.buffer->label, .api = {.buffer = *buffer, .mappable = true}};
    gesso_bytes data = {span.buffer->api.host + span.offset, GSO_MIN(span.size, needed)};
    return gso_fill_api_ring(&target, 0, data) ? *buffer : NULL;
}

ID3D11Buffer *gso_d3d11_copy_constants(uint32_t slot, gso_buffer_span span, size_t needed) {
    return span.buffer->api.host ? copy_from_host(slot, span, needed)
                                 : copy_from_device(slot, span);
}
