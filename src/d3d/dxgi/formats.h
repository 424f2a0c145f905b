/* Gesso's formats as DXGI names them. Each is UNKNOWN where DXGI has none. */
#ifndef GSO_DXGI_FORMATS_H
#define GSO_DXGI_FORMATS_H

#include <dxgiformat.h>
#include <gesso/mesh.h>
#include <gesso/texture.h>

/* For an attachment, a storage image or a resolve. */
DXGI_FORMAT gso_dxgi_format(gesso_format format);

/* For the texture itself: typeless if its views can differ, as sRGB twins and depth do. */
DXGI_FORMAT gso_dxgi_resource_format(gesso_format format);

DXGI_FORMAT gso_dxgi_sampled_format(gesso_format format, gesso_aspect aspect);

DXGI_FORMAT gso_dxgi_vertex_format(gesso_vertex_format format);

#endif
