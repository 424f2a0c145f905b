/* Buffers and their views. */
#include "asset/model/loader.h"

typedef unsigned long long wide;

/* How a buffer is read. */
typedef struct use {
    uint64_t end;  /* of the furthest view */
    uint32_t view; /* that one */
    bool fallback; /* a view lies here that is decoded from elsewhere */
} use;

gesso_bytes gso_view_bytes(const cgltf_buffer_view *view) {
    return (gesso_bytes){view->data, view->size};
}

static bool is_decoded(const cgltf_buffer_view *view) {
    return view->has_meshopt_compression && gso_reads_meshopt();
}

static void note_use(const cgltf_data *gltf, uint32_t index, use *uses) {
    const cgltf_buffer_view *view = &gltf->buffer_views[index];
    const cgltf_meshopt_compression *packed = &view->meshopt_compression;
    uses[view->buffer - gltf->buffers].fallback |= view->has_meshopt_compression;
    use *own = &uses[(is_decoded(view) ? packed->buffer : view->buffer) - gltf->buffers];
    uint64_t end = is_decoded(view) ? (uint64_t)packed->offset + packed->size
                                    : (uint64_t)view->offset + view->size;
    if (end > own->end) {
        own->end = end;
        own->view = index;
    }
}

static bool check_length(gso_loader *loader, uint64_t stated, uint64_t held, const use *own) {
    if (held < own->end && held < stated) {
        return GSO_REFUSE(loader, "it is truncated: it has %llu of its %llu bytes", (wide)held,
                          (wide)stated);
    }
    if (held < own->end) {
        gso_loader_at(loader, "buffer view %u", own->view);
        return GSO_REFUSE(loader, "it reads up to byte %llu of a buffer of %llu bytes",
                          (wide)own->end, (wide)held);
    }
    return (held >= stated && stated >= own->end) ||
           GSO_REPAIR(loader,
                      "its byteLength is %llu, but it has %llu bytes, which hold every view",
                      (wide)stated, (wide)held);
}

static bool load_buffer(gso_loader *loader, cgltf_buffer *buffer, bool first, const use *own) {
    if (own->fallback && own->end == 0) {
        return true;
    }
    gesso_bytes bytes = first ? loader->binary : GESSO_NO_BYTES;
    if (buffer->uri && !gso_read_uri(loader, buffer->uri, &bytes)) {
        return false;
    }
    if (!bytes.data && own->fallback && !gso_reads_meshopt()) {
        return gso_refuse_codec(loader, "EXT_meshopt_compression");
    }
    if (!bytes.data && buffer->size > 0) {
        return GSO_REFUSE(loader, "it has no URI, and the file has no binary chunk for it");
    }
    buffer->data = (void *)bytes.data;
    return check_length(loader, buffer->size, bytes.size, own);
}

/* An empty view can lie in a buffer that has no bytes. */
static void *bytes_in(const cgltf_buffer *buffer, size_t offset) {
    static uint8_t nothing;
    return buffer->data ? (uint8_t *)buffer->data + offset : &nothing;
}

static bool load_view(gso_loader *loader, cgltf_buffer_view *view) {
    if (!is_decoded(view)) {
        view->data = bytes_in(view->buffer, view->offset);
        return true;
    }
    const cgltf_meshopt_compression *packed = &view->meshopt_compression;
    return gso_decode_meshopt(
        loader, (gesso_bytes){bytes_in(packed->buffer, packed->offset), packed->size}, view);
}

bool gso_load_buffers(gso_loader *loader) {
    const cgltf_data *gltf = loader->gltf;
    use *uses = gso_scratch_array(loader, gltf->buffers_count, sizeof *uses);
    bool fine = uses != NULL;
    for (uint32_t i = 0; fine && i < gltf->buffer_views_count; i++) {
        note_use(gltf, i, uses);
    }
    for (uint32_t i = 0; fine && i < gltf->buffers_count; i++) {
        gso_loader_at(loader, "buffer %u", i);
        fine = load_buffer(loader, &gltf->buffers[i], i == 0, &uses[i]);
    }
    for (uint32_t i = 0; fine && i < gltf->buffer_views_count; i++) {
        gso_loader_at(loader, "buffer view %u", i);
        fine = load_view(loader, &gltf->buffer_views[i]);
    }
    return fine;
}
