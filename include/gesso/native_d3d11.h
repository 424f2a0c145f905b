/*
 * Direct3D 11's own objects, for code that shares the device: a video decoder, an overlay, a
 * capture. Only a program linked with gesso::d3d11 has these calls. Include <d3d11.h> to use what
 * they give.
 *
 * No call here adds a reference for the caller. A pointer lasts as long as the device or the
 * handle that it came from; call AddRef to keep it longer.
 */
#ifndef GESSO_NATIVE_D3D11_H
#define GESSO_NATIVE_D3D11_H

#include <gesso/texture.h>

struct ID3D11Buffer;
struct ID3D11Device;
struct ID3D11DeviceContext;
struct ID3D11Resource;

typedef struct gesso_d3d11_texture {
    /* An ID3D11Texture2D or ID3D11Texture3D, typeless for depth and formats with an sRGB twin. */
    struct ID3D11Resource *resource;
    /* The mip slice of level 0. It is 0 but for a compressed texture that is not whole blocks. */
    uint32_t first_level;
} gesso_d3d11_texture;

/* NULL on failure. */
GESSO_API struct ID3D11Device *gesso_d3d11_get_device(void);

/*
 * The immediate context, or NULL on failure. Use it on the device thread, between Gesso's calls.
 * Gesso expects no state to be kept, but it never unbinds what others have bound: call ClearState
 * when you are done.
 */
GESSO_API struct ID3D11DeviceContext *gesso_d3d11_get_context(void);

/*
 * Sends all that was asked of the texture to the context, and gives its resource, or all zero on
 * failure. Ask again before each use. Errors: USAGE for a view, STATE if a pass is open.
 */
GESSO_API gesso_d3d11_texture gesso_d3d11_export_texture(gesso_texture texture);

/* Likewise for a buffer, or NULL. Its size is rounded up to a multiple of 16. Errors: STATE. */
GESSO_API struct ID3D11Buffer *gesso_d3d11_export_buffer(gesso_buffer buffer);

/*
 * Makes a texture around `resource`, with the texels that it holds, and keeps a reference until
 * the texture has been destroyed. `desc` has no data, and says what the resource is: its size,
 * layers, mips, samples and format.
 *
 * The resource belongs to Gesso's device, has D3D11_USAGE_DEFAULT, and can be bound as a shader
 * resource and for each usage in `desc`. Its format is that of `desc` or the typeless one, which
 * depth needs, as does a view of the sRGB twin. Errors: MISMATCH for any other resource, and as for
 * gesso_texture_create.
 */
GESSO_API gesso_texture gesso_d3d11_import_texture(struct ID3D11Resource *resource,
                                                   const gesso_texture_desc *desc);

#endif
