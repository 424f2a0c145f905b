#ifndef GSO_IMAGE_KTX_H
#define GSO_IMAGE_KTX_H

#include "asset/image/coding.h"

/* The coding of KTX 1's glType, glFormat and glInternalFormat, in the reader's byte order. */
bool gso_gl_coding(const gso_reader *reader, gso_coding *coding, uint32_t type_code,
                   uint32_t format, uint32_t internal);

/* The coding of KTX 2's vkFormat. */
bool gso_vulkan_coding(const gso_reader *reader, gso_coding *coding, uint32_t format);

#endif
