/* Draws and dispatches. */
#include "internal.h"

void gso_draw_direct(const gso_draw *draws, uint32_t count, bool indexed) {
    if (!gso_d3d11_bind_for_drawing()) {
        return;
    }
    ID3D11DeviceContext1 *context = gso_d3d11.context;
    for (uint32_t i = 0; i < count; i++) {
        if (indexed) {
            const gesso_indexed_draw_command *draw = &draws[i].indexed;
            ID3D11DeviceContext1_DrawIndexedInstanced(context, draw->count, draw->instances,
                                                      draw->first, draw->base_vertex,
                                                      draw->first_instance);
        } else {
            const gesso_draw_command *draw = &draws[i].plain;
            ID3D11DeviceContext1_DrawInstanced(context, draw->count, draw->instances, draw->first,
                                               draw->first_instance);
        }
    }
}

void gso_draw_indirect(gso_buffer *commands, size_t offset, uint32_t count, uint32_t stride,
                       bool indexed) {
    if (!gso_d3d11_bind_for_drawing()) {
        return;
    }
    ID3D11DeviceContext1 *context = gso_d3d11.context;
    for (uint32_t i = 0; i < count; i++) {
        UINT start = (UINT)offset + i * stride;
        if (indexed) {
            ID3D11DeviceContext1_DrawIndexedInstancedIndirect(context, commands->api.buffer, start);
        } else {
            ID3D11DeviceContext1_DrawInstancedIndirect(context, commands->api.buffer, start);
        }
    }
}

/* Direct3D 11 cannot read a count from a buffer, so this is never called. */
void gso_draw_counted(gso_buffer_span commands, uint32_t count, gso_buffer_span counter,
                      bool indexed) {
    (void)commands;
    (void)count;
    (void)counter;
    (void)indexed;
}

void gso_draw_lasting(const gso_lasting_draws *draws) {
    gso_draw_direct(draws->draws, draws->count, draws->indexed);
}

void gso_dispatch(gesso_dispatch_command groups) {
    gso_d3d11_await_redraws();
    gso_buffer *counts = gso_d3d11_activate_group_counts();
    if (counts) {
        const uint32_t row[4] = {groups.x, groups.y, groups.z};
        gso_write_api_buffer(counts, 0, GESSO_BYTES(row));
    }
    if (gso_d3d11_bind(GSO_D3D11_COMPUTE)) {
        ID3D11DeviceContext1_Dispatch(gso_d3d11.context, groups.x, groups.y, groups.z);
    }
    gso_d3d11_unbind();
}

void gso_dispatch_indirect(gso_buffer *commands, size_t offset) {
    gso_d3d11_await_redraws();
    gso_buffer *counts = gso_d3d11_activate_group_counts();
    if (counts) {
        gso_copy_api_buffer(counts, 0,
                            (gso_buffer_span){commands, offset, sizeof(gesso_dispatch_command)});
    }
    if (gso_d3d11_bind(GSO_D3D11_COMPUTE)) {
        ID3D11DeviceContext1_DispatchIndirect(gso_d3d11.context, commands->api.buffer,
                                              (UINT)offset);
    }
    gso_d3d11_unbind();
}
