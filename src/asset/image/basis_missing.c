/* Basis Universal, in a build without its transcoder. */
#include "asset/image/ktx.h"

bool gso_reads_basis(void) {
    return false;
}

bool gso_decode_basis(const gso_reader *reader, const gso_basis *file) {
    return gso_refuse(reader, GESSO_ERROR_UNSUPPORTED,
                      "it holds Basis Universal (%s), and this Gesso was built without the Basis "
                      "Universal transcoder",
                      file->etc1s ? "ETC1S" : "UASTC");
}
