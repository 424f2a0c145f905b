/* Native handles out, and a native texture in. */
#include "internal.h"

#include <gesso/native_d3d11.h>

ID3D11Device *gesso_d3d11_get_device(void) {
    return gso_enter(__func__) ? gso_d3d11.device : NULL;
}

ID3D11DeviceContext *gesso_d3d11_get_context(void) {
    return gso_enter(__func__) ? (ID3D11DeviceContext *)gso_d3d11.context : NULL;
}

gesso_d3d11_texture gesso_d3d11_export_texture(gesso_texture texture) {
    const gso_texture *exported = gso_export_texture(__func__, texture);
    if (!exported) {
        return (gesso_d3d11_texture){0};
    }
    return (gesso_d3d11_texture){exported->api.resource, exported->api.hidden_levels};
}

ID3D11Buffer *gesso_d3d11_export_buffer(gesso_buffer buffer) {
    const gso_buffer *exported = gso_export_buffer(__func__, buffer);
    return exported ? exported->api.buffer : NULL;
}

gesso_texture gesso_d3d11_import_texture(ID3D11Resource *resource, const gesso_texture_desc *desc) {
    if (!gso_enter(__func__)) {
        return (gesso_texture){0};
    }
    if (!resource) {
        gso_report(GESSO_ERROR_ARGUMENT, "resource is NULL");
        return (gesso_texture){0};
    }
    return gso_import_texture(__func__, desc, &(api_texture){.resource = resource});
}

/* A volume's slices count as its array size. False if it is not the texture's dimension. */
static bool describe_resource(const gso_texture *texture, D3D11_TEXTURE2D_DESC *desc) {
    ID3D11Resource *resource = texture->api.resource;
    D3D11_RESOURCE_DIMENSION dimension;
    ID3D11Resource_GetType(resource, &dimension);
    bool volume = texture->kind == GESSO_TEXTURE_3D;
    if (dimension !=
        (volume ? D3D11_RESOURCE_DIMENSION_TEXTURE3D : D3D11_RESOURCE_DIMENSION_TEXTURE2D)) {
        return gso_fail(GESSO_ERROR_MISMATCH, "the resource for \"%s\" is not an ID3D11Texture%s",
                        texture->label, volume ? "3D" : "2D");
    }
    if (!volume) {
        ID3D11Texture2D_GetDesc((ID3D11Texture2D *)resource, desc);
        return true;
    }
    D3D11_TEXTURE3D_DESC solid;
    ID3D11Texture3D_GetDesc((ID3D11Texture3D *)resource, &solid);
    *desc = (D3D11_TEXTURE2D_DESC){.Width = solid.Width,
                                   .Height = solid.Height,
                                   .MipLevels = solid.MipLevels,
                                   .ArraySize = solid.Depth,
                                   .Format = solid.Format,
                                   .SampleDesc.Count = 1,
                                   .Usage = solid.Usage,
                                   .BindFlags = solid.BindFlags};
    return true;
}

static bool check_field(const gso_texture *texture, const char *field, UINT found, UINT needed) {
    return found == needed ||
           gso_fail(GESSO_ERROR_MISMATCH, "the resource for \"%s\" has %s %u, where %u is needed",
                    texture->label, field, found, needed);
}

static bool check_flags(const gso_texture *texture, const char *field, UINT found, UINT needed) {
    return (found & needed) == needed ||
           gso_fail(GESSO_ERROR_MISMATCH, "the resource for \"%s\" lacks %s 0x%x", texture->label,
                    field, needed & ~found);
}

static bool check_format(const gso_texture *texture, DXGI_FORMAT found) {
    return found == gso_dxgi_format(texture->format) ||
           check_field(texture, "Format", found, gso_dxgi_resource_format(texture->format));
}

static bool check_owner(const gso_texture *texture) {
    ID3D11Device *owner = NULL;
    ID3D11Resource_GetDevice(texture->api.resource, &owner);
    bool ours = owner == gso_d3d11.device;
    gso_com_release(owner);
    return ours || gso_fail(GESSO_ERROR_MISMATCH,
                            "the resource for \"%s\" belongs to another device", texture->label);
}

bool gso_d3d11_adopt_texture(gso_texture *texture) {
    bool cube = texture->kind == GESSO_TEXTURE_CUBE || texture->kind == GESSO_TEXTURE_CUBE_ARRAY;
    D3D11_TEXTURE2D_DESC desc;
    bool fits = check_owner(texture) && describe_resource(texture, &desc) &&
                check_field(texture, "Width", desc.Width, texture->width) &&
                check_field(texture, "Height", desc.Height, texture->height) &&
                check_field(texture, "ArraySize or Depth", desc.ArraySize,
                            texture->layers * texture->depth) &&
                check_field(texture, "MipLevels", desc.MipLevels, texture->levels) &&
                check_field(texture, "SampleDesc.Count", desc.SampleDesc.Count, texture->samples) &&
                check_field(texture, "Usage", desc.Usage, D3D11_USAGE_DEFAULT) &&
                check_format(texture, desc.Format) &&
                check_flags(texture, "BindFlags", desc.BindFlags, gso_d3d11_bind_flags(texture)) &&
                check_flags(texture, "MiscFlags", desc.MiscFlags,
                            cube ? D3D11_RESOURCE_MISC_TEXTURECUBE : 0);
    if (fits) {
        ID3D11Resource_AddRef(texture->api.resource);
    }
    return fits;
}
