/* EXT_meshopt_compression, in a build without meshoptimizer. */
#include "asset/model/loader.h"

bool gso_reads_meshopt(void) {
    return false;
}

bool gso_decode_meshopt(gso_loader *loader, gesso_bytes bytes, cgltf_buffer_view *view) {
    (void)bytes;
    (void)view;
    return gso_refuse_codec(loader, "EXT_meshopt_compression");
}
