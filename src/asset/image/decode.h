/* Decoding for the rest of gesso::asset, which words its own errors. */
#ifndef GSO_IMAGE_DECODE_H
#define GSO_IMAGE_DECODE_H

#include <gesso/error.h>
#include <gesso/image.h>

typedef struct gso_decode_options {
    bool ignore_exif;
    /* Optional. Basis Universal becomes RGBA8, or a format of the device's that this allows. */
    bool (*allows)(gesso_format compressed);
    /* Optional. It is asked for the decoded size before that is allocated; false is a LIMIT. */
    bool (*reserve)(size_t bytes, void *user);
    void *user;
    /* Optional. The texels may then lie in gesso_scratch, which sets this; they are not freed. */
    bool *borrowed;
} gso_decode_options;

typedef struct gso_image_fault {
    gesso_error_code code;
    char cause[256];
} gso_image_fault;

/* As gesso_image_decode, but it reports nothing. */
bool gso_decode_image(gesso_image *image, gesso_bytes file, const gso_decode_options *options,
                      gso_image_fault *fault);

/* Whether this build has their libraries. */
bool gso_reads_webp(void);
bool gso_reads_basis(void);

/* gesso_image_load, with its errors in the name of `call`. */
bool gso_image_load(const char *call, gesso_image *image, const char *path,
                    const gso_decode_options *options);

/* Whether an image, which the program may have filled in itself, has the data for its shape. */
bool gso_image_check(const char *call, const gesso_image *image);

#endif
