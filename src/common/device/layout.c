#include "common/device/layout.h"

#include "common/base/checks.h"
#include "common/base/interned.h"

static const struct {
    uint32_t size;
    gso_scalar scalar;
} formats[GESSO_VERTEX_FORMAT_COUNT] = {
    [GESSO_VERTEX_FLOAT] = {4, GSO_SCALAR_FLOAT},
    [GESSO_VERTEX_FLOAT2] = {8, GSO_SCALAR_FLOAT},
    [GESSO_VERTEX_FLOAT3] = {12, GSO_SCALAR_FLOAT},
    [GESSO_VERTEX_FLOAT4] = {16, GSO_SCALAR_FLOAT},
    [GESSO_VERTEX_UINT] = {4, GSO_SCALAR_UINT},
    [GESSO_VERTEX_UINT2] = {8, GSO_SCALAR_UINT},
    [GESSO_VERTEX_UINT3] = {12, GSO_SCALAR_UINT},
    [GESSO_VERTEX_UINT4] = {16, GSO_SCALAR_UINT},
    [GESSO_VERTEX_SINT] = {4, GSO_SCALAR_SINT},
    [GESSO_VERTEX_SINT2] = {8, GSO_SCALAR_SINT},
    [GESSO_VERTEX_SINT3] = {12, GSO_SCALAR_SINT},
    [GESSO_VERTEX_SINT4] = {16, GSO_SCALAR_SINT},
    [GESSO_VERTEX_HALF2] = {4, GSO_SCALAR_FLOAT},
    [GESSO_VERTEX_HALF4] = {8, GSO_SCALAR_FLOAT},
    [GESSO_VERTEX_UNORM8X4] = {4, GSO_SCALAR_FLOAT},
    [GESSO_VERTEX_SNORM8X4] = {4, GSO_SCALAR_FLOAT},
    [GESSO_VERTEX_UINT8X4] = {4, GSO_SCALAR_UINT},
    [GESSO_VERTEX_SINT8X4] = {4, GSO_SCALAR_SINT},
    [GESSO_VERTEX_UNORM16X2] = {4, GSO_SCALAR_FLOAT},
    [GESSO_VERTEX_UNORM16X4] = {8, GSO_SCALAR_FLOAT},
    [GESSO_VERTEX_SNORM16X2] = {4, GSO_SCALAR_FLOAT},
    [GESSO_VERTEX_SNORM16X4] = {8, GSO_SCALAR_FLOAT},
    [GESSO_VERTEX_UINT16X2] = {4, GSO_SCALAR_UINT},
    [GESSO_VERTEX_UINT16X4] = {8, GSO_SCALAR_UINT},
    [GESSO_VERTEX_SINT16X2] = {4, GSO_SCALAR_SINT},
    [GESSO_VERTEX_SINT16X4] = {8, GSO_SCALAR_SINT},
    [GESSO_VERTEX_UNORM10X3_2] = {4, GSO_SCALAR_FLOAT},
};

const gso_layout gso_no_layout = {0};

gso_scalar gso_vertex_scalar(gesso_vertex_format format) {
    return formats[format].scalar;
}

static bool check_attribute(const char *label, uint32_t location,
                            const gesso_vertex_attribute *attribute) {
    if (!gso_check_enum("an attribute's format", attribute->format, GESSO_VERTEX_FORMAT_COUNT)) {
        return false;
    }
    if (attribute->stream >= GESSO_MAX_VERTEX_STREAMS) {
        return gso_fail(GESSO_ERROR_LIMIT,
                        "attribute %u of mesh \"%s\" is in stream %u; the last is %d", location,
                        label, attribute->stream, GESSO_MAX_VERTEX_STREAMS - 1);
    }
    if (attribute->offset % 4 != 0) {
        return gso_fail(GESSO_ERROR_ARGUMENT,
                        "attribute %u of mesh \"%s\" has offset %u, which is no multiple of 4",
                        location, label, attribute->offset);
    }
    if (!gso_fits(attribute->offset, formats[attribute->format].size, GESSO_MAX_VERTEX_STRIDE)) {
        return gso_fail(GESSO_ERROR_LIMIT,
                        "attribute %u of mesh \"%s\", at offset %u, ends past %d bytes", location,
                        label, attribute->offset, GESSO_MAX_VERTEX_STRIDE);
    }
    return true;
}

static bool add_attributes(const char *label, const gesso_vertex_layout *given, gso_layout *made) {
    bool has_offsets[GESSO_MAX_VERTEX_STREAMS] = {0};
    for (uint32_t location = 0; location < GESSO_MAX_VERTEX_ATTRIBUTES; location++) {
        const gesso_vertex_attribute *attribute = &given->attributes[location];
        if (attribute->format == GESSO_VERTEX_NONE) {
            continue;
        }
        if (!check_attribute(label, location, attribute)) {
            return false;
        }
        has_offsets[attribute->stream] |= attribute->offset != 0;
        made->attributes[location] = *attribute;
    }
    for (uint32_t location = 0; location < GESSO_MAX_VERTEX_ATTRIBUTES; location++) {
        gesso_vertex_attribute *attribute = &made->attributes[location];
        if (attribute->format == GESSO_VERTEX_NONE) {
            continue;
        }
        uint32_t *extent = &made->extents[attribute->stream];
        if (!has_offsets[attribute->stream]) {
            attribute->offset = *extent;
        }
        *extent = GSO_MAX(*extent, attribute->offset + formats[attribute->format].size);
        made->ports[attribute->stream] |= gso_port(location, formats[attribute->format].scalar);
    }
    return true;
}

static bool add_stream(const char *label, uint32_t stream, gesso_vertex_stream given,
                       gso_layout *made) {
    uint32_t stride = gso_or_default(given.stride, made->extents[stream]);
    if (stride > GESSO_MAX_VERTEX_STRIDE) {
        return gso_fail(GESSO_ERROR_LIMIT,
                        "stream %u of mesh \"%s\" has stride %u; the limit is %d", stream, label,
                        stride, GESSO_MAX_VERTEX_STRIDE);
    }
    if (stride % 4 != 0 || stride < made->extents[stream]) {
        return gso_fail(GESSO_ERROR_ARGUMENT,
                        "stream %u of mesh \"%s\" has stride %u; it must be a multiple of 4 that "
                        "holds its %u bytes of attributes",
                        stream, label, stride, made->extents[stream]);
    }
    made->strides[stream] = stride;
    *(given.per_instance ? &made->instance_streams : &made->vertex_streams) |= 1U << stream;
    return true;
}

const gso_layout *gso_resolve_layout(const char *label, const gesso_vertex_layout *given) {
    gso_layout made = {0};
    if (!add_attributes(label, given, &made)) {
        return NULL;
    }
    for (uint32_t stream = 0; stream < GESSO_MAX_VERTEX_STREAMS; stream++) {
        if (made.ports[stream] && !add_stream(label, stream, given->streams[stream], &made)) {
            return NULL;
        }
    }
    return gso_intern(&made, sizeof made);
}
