/**
 * @file
 * Direct3D 11's own objects, for code that shares the device, such as a video decoder or an
 * overlay.
 *
 * Only a program that is linked with `gesso::d3d11` has these calls. Include d3d11.h to use what
 * they return.
 *
 * No call here adds a reference for the caller. A pointer lasts as long as the device or the handle
 * that it came from, so call AddRef to keep it longer.
 *
 * gesso.h has the rules for errors, threads and order that all calls share.
 */
#ifndef GESSO_NATIVE_D3D11_H
#define GESSO_NATIVE_D3D11_H

#include <gesso/texture.h>

struct ID3D11Buffer;
struct ID3D11Device;
struct ID3D11DeviceContext;
struct ID3D11Resource;

/** The Direct3D resource behind a gesso_texture. */
typedef struct gesso_d3d11_texture {
    /**
     * An ID3D11Texture2D or ID3D11Texture3D, or NULL on failure. It is typeless for depth, and for
     * a format with an sRGB twin.
     */
    struct ID3D11Resource *resource;
    /**
     * The mip slice that holds level 0. It is 0, except for a compressed texture whose size is not
     * whole blocks, which is held as a lower level of a larger one.
     */
    uint32_t first_level;
} gesso_d3d11_texture;

/** Returns Gesso's device, or NULL on failure. */
GESSO_API struct ID3D11Device *gesso_d3d11_get_device(void);

/**
 * Returns the immediate context, or NULL on failure.
 *
 * Use it on the device thread, between Gesso's calls. You need not restore Gesso's state. But Gesso
 * never unbinds what others have bound, so call ClearState when you are done.
 */
GESSO_API struct ID3D11DeviceContext *gesso_d3d11_get_context(void);

/**
 * Sends all earlier work on a texture to the context, and returns its resource, or all zero.
 *
 * Call it while no pass is open, and again before each use.
 *
 * Errors: GESSO_ERROR_USAGE for a view.
 */
GESSO_API gesso_d3d11_texture gesso_d3d11_export_texture(gesso_texture texture);

/**
 * Sends all earlier work on a buffer to the context, and returns it, or NULL on failure.
 *
 * Call it while no pass is open, and again before each use. The buffer's size is rounded up to a
 * multiple of 16.
 *
 * Errors: GESSO_ERROR_USAGE for the buffer of a range from gesso_transient.
 */
GESSO_API struct ID3D11Buffer *gesso_d3d11_export_buffer(gesso_buffer buffer);

/**
 * Makes a gesso_texture around `resource`, with the texels that it holds.
 *
 * Gesso keeps a reference until the texture has been destroyed. `desc` says what the resource is:
 * its size, layers, mips, samples and format. Unless it has GESSO_TEXTURE_TARGET, it is taken to
 * have `manual_mips`.
 *
 * The resource must belong to Gesso's device, have D3D11_USAGE_DEFAULT, and be bindable as a shader
 * resource and for each usage in `desc`. Its format is that of `desc`, or the typeless one. Depth
 * needs the typeless one, and so does a view in the sRGB twin.
 *
 * Errors: those of gesso_texture_create, and these:
 * - GESSO_ERROR_ARGUMENT if `desc` has data or faces.
 * - GESSO_ERROR_MISMATCH for any other resource than is described here.
 * - GESSO_ERROR_UNSUPPORTED for a format with gesso_format_features.converted.
 */
GESSO_API gesso_texture gesso_d3d11_import_texture(struct ID3D11Resource *resource,
                                                   const gesso_texture_desc *desc);

#endif
