/* WebP, in a build without libwebp. */
#include "asset/image/reader.h"

bool gso_reads_webp(void) {
    return false;
}

bool gso_decode_webp(gso_reader *reader) {
    return gso_refuse(reader, GESSO_ERROR_UNSUPPORTED,
                      "it is a WebP file, and this Gesso was built without libwebp");
}
