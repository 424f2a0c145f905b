/* What the files of the Direct3D 11 backend share. */
#ifndef GSO_D3D11_INTERNAL_H
#define GSO_D3D11_INTERNAL_H

#include "common/seam/backend.h"
#include "d3d/dxgi/adapters.h"
#include "d3d/dxgi/com.h"
#include "d3d/dxgi/formats.h"
#include "quirks.h"

#include <d3d11_1.h>

typedef struct gso_d3d11_device {
    IDXGIFactory2 *factory;
    ID3D11Device *device;
    ID3D11DeviceContext1 *context;
    D3D_FEATURE_LEVEL level;
    /* What a driver may lack below level 11_1. */
    bool binds_constant_spans; /* also writes part of a constant buffer, and appends to one */
    bool appends_to_storage;
    bool writes_layers; /* from the vertex stage, which is optional at any level */
} gso_d3d11_device;

extern gso_d3d11_device gso_d3d11;

/* ---- caps.c ---- */

void gso_d3d11_describe_device(IDXGIAdapter1 *adapter, bool minimum, gso_device_info *info);
/* Of any texture but a volume. */
uint32_t gso_d3d11_largest_side(void);

/* ---- formats.c ---- */

/* With `minimum`, only as much of it as the feature level guarantees. */
gesso_format_features gso_d3d11_describe_format(gesso_format format, bool minimum);

/* ---- debug.c ---- */

void gso_d3d11_start_debug(void);
void gso_d3d11_stop_debug(void);
/* Passes on what the debug layer has said since the last time. */
void gso_d3d11_report_messages(void);
/* `object` is any device child, and `label` may be NULL. */
void gso_d3d11_name(void *object, const char *label);

/* ---- submit.c ---- */

bool gso_d3d11_start_submissions(void);
void gso_d3d11_stop_submissions(void);
/* The disjoint query round the submission that is being recorded, which this begins. */
ID3D11Query *gso_d3d11_submission_clock(void);
/* S_OK once `result` is filled, or a failure. It never outlasts the device. */
HRESULT gso_d3d11_wait_for_query(ID3D11Query *query, void *result, UINT size);
/* Before a dispatch. */
void gso_d3d11_await_redraws(void);
bool gso_d3d11_create_query(D3D11_QUERY kind, ID3D11Query **query);

/* ---- buffer.c ---- */

/* Constant buffers are bound in steps of this many bytes. */
enum { GSO_D3D11_CONSTANT_STEP = 256 };

/* A uniform buffer of one step, filled with zeros. */
bool gso_d3d11_create_constants(gso_buffer *buffer, const char *label);

/*
 * Views of a storage buffer, which last until the next is asked for. They are raw, or else
 * R32_UINT. NULL on failure.
 */
ID3D11ShaderResourceView *gso_d3d11_read_view(gso_buffer_span span, bool typed);
ID3D11UnorderedAccessView *gso_d3d11_written_view(gso_buffer_span span);

static inline ID3D11Resource *gso_d3d11_buffer_resource(const gso_buffer *buffer) {
    return (ID3D11Resource *)buffer->api.buffer;
}

static inline D3D11_BOX gso_d3d11_buffer_box(size_t offset, size_t size) {
    return (D3D11_BOX){
        .left = (UINT)offset, .right = (UINT)(offset + size), .bottom = 1, .back = 1};
}

/* ---- constants.c ---- */

/* A constant buffer of `needed` bytes or more that starts with `span`, or NULL on failure. */
ID3D11Buffer *gso_d3d11_copy_constants(uint32_t slot, gso_buffer_span span, size_t needed);
void gso_d3d11_stop_constants(void);

/* ---- texture.c ---- */

/* Makes `texture->api`: a resource for the GPU, or one to map for reading if `staging`. */
bool gso_d3d11_create_resource(gso_texture *texture, bool staging);
UINT gso_d3d11_bind_flags(const gso_texture *texture);
DXGI_FORMAT gso_d3d11_resource_format(const gso_texture *texture);
/* All of one layer of a level, or every slice of it. */
gso_box gso_d3d11_level_box(const gso_texture *texture, uint32_t level);
/* A 3D texture's layer is ignored. */
UINT gso_d3d11_subresource(const gso_texture *texture, uint32_t level, uint32_t layer);

/* ---- native.c ---- */

/* Takes a reference to the program's own texture, if it is what `texture` says. */
bool gso_d3d11_adopt_texture(gso_texture *texture);

/* ---- compiler.c ---- */

/* Fills the empty `code` with DXBC, for the caller to free. */
bool gso_d3d11_compile(const char *label, gesso_bytes text, const char *profile, gso_array *code);

/* ---- pipeline.c ---- */

D3D11_COMPARISON_FUNC gso_d3d11_comparison(gesso_compare compare);

/* ---- state.c ---- */

/* The next pipeline is set whole, since other code may have used the context. */
void gso_d3d11_forget_pipeline(void);

/* ---- bindings.c ---- */

bool gso_d3d11_start_bindings(void);
void gso_d3d11_stop_bindings(void);
void gso_d3d11_use_program(const gso_program *program);
/* Where a dispatch puts gl_NumWorkGroups before it binds, or NULL if that program reads none. */
gso_buffer *gso_d3d11_activate_group_counts(void);
/* Gives a stage of that program what it uses and does not have yet. */
bool gso_d3d11_bind(gso_d3d11_stage stage);

static inline bool gso_d3d11_bind_for_drawing(void) {
    return gso_d3d11_bind(GSO_D3D11_VERTEX) && gso_d3d11_bind(GSO_D3D11_PIXEL);
}

/* Takes everything that could clash with a later use off the context, and forgets the rest. */
void gso_d3d11_unbind(void);

#endif
