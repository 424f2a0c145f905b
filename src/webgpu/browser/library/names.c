#include "names.h"

#include <stddef.h>

#define NAME_IN(names, value) \
    ((size_t)(value) < sizeof(names) / sizeof *(names) ? (names)[value] : NULL)

const char *gso_js_address_mode(WGPUAddressMode value) {
    static const char *const names[] = {
        [WGPUAddressMode_ClampToEdge] = "clamp-to-edge",
        [WGPUAddressMode_Repeat] = "repeat",
        [WGPUAddressMode_MirrorRepeat] = "mirror-repeat",
    };
    return NAME_IN(names, value);
}

const char *gso_js_blend_factor(WGPUBlendFactor value) {
    static const char *const names[] = {
        [WGPUBlendFactor_Zero] = "zero",
        [WGPUBlendFactor_One] = "one",
        [WGPUBlendFactor_Src] = "src",
        [WGPUBlendFactor_OneMinusSrc] = "one-minus-src",
        [WGPUBlendFactor_SrcAlpha] = "src-alpha",
        [WGPUBlendFactor_OneMinusSrcAlpha] = "one-minus-src-alpha",
        [WGPUBlendFactor_Dst] = "dst",
        [WGPUBlendFactor_OneMinusDst] = "one-minus-dst",
        [WGPUBlendFactor_DstAlpha] = "dst-alpha",
        [WGPUBlendFactor_OneMinusDstAlpha] = "one-minus-dst-alpha",
        [WGPUBlendFactor_SrcAlphaSaturated] = "src-alpha-saturated",
        [WGPUBlendFactor_Constant] = "constant",
        [WGPUBlendFactor_OneMinusConstant] = "one-minus-constant",
        [WGPUBlendFactor_Src1] = "src1",
        [WGPUBlendFactor_OneMinusSrc1] = "one-minus-src1",
        [WGPUBlendFactor_Src1Alpha] = "src1-alpha",
        [WGPUBlendFactor_OneMinusSrc1Alpha] = "one-minus-src1-alpha",
    };
    return NAME_IN(names, value);
}

const char *gso_js_blend_operation(WGPUBlendOperation value) {
    static const char *const names[] = {
        [WGPUBlendOperation_Add] = "add",
        [WGPUBlendOperation_Subtract] = "subtract",
        [WGPUBlendOperation_ReverseSubtract] = "reverse-subtract",
        [WGPUBlendOperation_Min] = "min",
        [WGPUBlendOperation_Max] = "max",
    };
    return NAME_IN(names, value);
}

const char *gso_js_buffer_binding(WGPUBufferBindingType value) {
    static const char *const names[] = {
        [WGPUBufferBindingType_Uniform] = "uniform",
        [WGPUBufferBindingType_Storage] = "storage",
        [WGPUBufferBindingType_ReadOnlyStorage] = "read-only-storage",
    };
    return NAME_IN(names, value);
}

const char *gso_js_comparison(WGPUCompareFunction value) {
    static const char *const names[] = {
        [WGPUCompareFunction_Never] = "never",
        [WGPUCompareFunction_Less] = "less",
        [WGPUCompareFunction_Equal] = "equal",
        [WGPUCompareFunction_LessEqual] = "less-equal",
        [WGPUCompareFunction_Greater] = "greater",
        [WGPUCompareFunction_NotEqual] = "not-equal",
        [WGPUCompareFunction_GreaterEqual] = "greater-equal",
        [WGPUCompareFunction_Always] = "always",
    };
    return NAME_IN(names, value);
}

const char *gso_js_cull_mode(WGPUCullMode value) {
    static const char *const names[] = {
        [WGPUCullMode_None] = "none",
        [WGPUCullMode_Front] = "front",
        [WGPUCullMode_Back] = "back",
    };
    return NAME_IN(names, value);
}

const char *gso_js_error_filter(WGPUErrorFilter value) {
    static const char *const names[] = {
        [WGPUErrorFilter_Validation] = "validation",
        [WGPUErrorFilter_OutOfMemory] = "out-of-memory",
        [WGPUErrorFilter_Internal] = "internal",
    };
    return NAME_IN(names, value);
}

const char *gso_js_feature(WGPUFeatureName value) {
    static const char *const names[] = {
        [WGPUFeatureName_CoreFeaturesAndLimits] = "core-features-and-limits",
        [WGPUFeatureName_DepthClipControl] = "depth-clip-control",
        [WGPUFeatureName_Depth32FloatStencil8] = "depth32float-stencil8",
        [WGPUFeatureName_TextureCompressionBC] = "texture-compression-bc",
        [WGPUFeatureName_TextureCompressionBCSliced3D] = "texture-compression-bc-sliced-3d",
        [WGPUFeatureName_TextureCompressionETC2] = "texture-compression-etc2",
        [WGPUFeatureName_TextureCompressionASTC] = "texture-compression-astc",
        [WGPUFeatureName_TextureCompressionASTCSliced3D] = "texture-compression-astc-sliced-3d",
        [WGPUFeatureName_TimestampQuery] = "timestamp-query",
        [WGPUFeatureName_IndirectFirstInstance] = "indirect-first-instance",
        [WGPUFeatureName_ShaderF16] = "shader-f16",
        [WGPUFeatureName_RG11B10UfloatRenderable] = "rg11b10ufloat-renderable",
        [WGPUFeatureName_BGRA8UnormStorage] = "bgra8unorm-storage",
        [WGPUFeatureName_Float32Filterable] = "float32-filterable",
        [WGPUFeatureName_Float32Blendable] = "float32-blendable",
        [WGPUFeatureName_ClipDistances] = "clip-distances",
        [WGPUFeatureName_DualSourceBlending] = "dual-source-blending",
        [WGPUFeatureName_Subgroups] = "subgroups",
        [WGPUFeatureName_TextureFormatsTier1] = "texture-formats-tier1",
        [WGPUFeatureName_TextureFormatsTier2] = "texture-formats-tier2",
        [WGPUFeatureName_PrimitiveIndex] = "primitive-index",
        [WGPUFeatureName_TextureComponentSwizzle] = "texture-component-swizzle",
    };
    return NAME_IN(names, value);
}

const char *gso_js_filter(WGPUFilterMode value) {
    static const char *const names[] = {
        [WGPUFilterMode_Nearest] = "nearest",
        [WGPUFilterMode_Linear] = "linear",
    };
    return NAME_IN(names, value);
}

const char *gso_js_mip_filter(WGPUMipmapFilterMode value) {
    static const char *const names[] = {
        [WGPUMipmapFilterMode_Nearest] = "nearest",
        [WGPUMipmapFilterMode_Linear] = "linear",
    };
    return NAME_IN(names, value);
}

const char *gso_js_front_face(WGPUFrontFace value) {
    static const char *const names[] = {
        [WGPUFrontFace_CCW] = "ccw",
        [WGPUFrontFace_CW] = "cw",
    };
    return NAME_IN(names, value);
}

const char *gso_js_index_format(WGPUIndexFormat value) {
    static const char *const names[] = {
        [WGPUIndexFormat_Uint16] = "uint16",
        [WGPUIndexFormat_Uint32] = "uint32",
    };
    return NAME_IN(names, value);
}

const char *gso_js_load(WGPULoadOp value) {
    static const char *const names[] = {
        [WGPULoadOp_Load] = "load",
        [WGPULoadOp_Clear] = "clear",
    };
    return NAME_IN(names, value);
}

const char *gso_js_store(WGPUStoreOp value) {
    static const char *const names[] = {
        [WGPUStoreOp_Store] = "store",
        [WGPUStoreOp_Discard] = "discard",
    };
    return NAME_IN(names, value);
}

const char *gso_js_power(WGPUPowerPreference value) {
    static const char *const names[] = {
        [WGPUPowerPreference_LowPower] = "low-power",
        [WGPUPowerPreference_HighPerformance] = "high-performance",
    };
    return NAME_IN(names, value);
}

const char *gso_js_topology(WGPUPrimitiveTopology value) {
    static const char *const names[] = {
        [WGPUPrimitiveTopology_PointList] = "point-list",
        [WGPUPrimitiveTopology_LineList] = "line-list",
        [WGPUPrimitiveTopology_LineStrip] = "line-strip",
        [WGPUPrimitiveTopology_TriangleList] = "triangle-list",
        [WGPUPrimitiveTopology_TriangleStrip] = "triangle-strip",
    };
    return NAME_IN(names, value);
}

const char *gso_js_query_type(WGPUQueryType value) {
    static const char *const names[] = {
        [WGPUQueryType_Occlusion] = "occlusion",
        [WGPUQueryType_Timestamp] = "timestamp",
    };
    return NAME_IN(names, value);
}

const char *gso_js_sampler_binding(WGPUSamplerBindingType value) {
    static const char *const names[] = {
        [WGPUSamplerBindingType_Filtering] = "filtering",
        [WGPUSamplerBindingType_NonFiltering] = "non-filtering",
        [WGPUSamplerBindingType_Comparison] = "comparison",
    };
    return NAME_IN(names, value);
}

const char *gso_js_stencil_operation(WGPUStencilOperation value) {
    static const char *const names[] = {
        [WGPUStencilOperation_Keep] = "keep",
        [WGPUStencilOperation_Zero] = "zero",
        [WGPUStencilOperation_Replace] = "replace",
        [WGPUStencilOperation_Invert] = "invert",
        [WGPUStencilOperation_IncrementClamp] = "increment-clamp",
        [WGPUStencilOperation_DecrementClamp] = "decrement-clamp",
        [WGPUStencilOperation_IncrementWrap] = "increment-wrap",
        [WGPUStencilOperation_DecrementWrap] = "decrement-wrap",
    };
    return NAME_IN(names, value);
}

const char *gso_js_storage_access(WGPUStorageTextureAccess value) {
    static const char *const names[] = {
        [WGPUStorageTextureAccess_WriteOnly] = "write-only",
        [WGPUStorageTextureAccess_ReadOnly] = "read-only",
        [WGPUStorageTextureAccess_ReadWrite] = "read-write",
    };
    return NAME_IN(names, value);
}

const char *gso_js_aspect(WGPUTextureAspect value) {
    static const char *const names[] = {
        [WGPUTextureAspect_All] = "all",
        [WGPUTextureAspect_StencilOnly] = "stencil-only",
        [WGPUTextureAspect_DepthOnly] = "depth-only",
    };
    return NAME_IN(names, value);
}

const char *gso_js_dimension(WGPUTextureDimension value) {
    static const char *const names[] = {
        [WGPUTextureDimension_1D] = "1d",
        [WGPUTextureDimension_2D] = "2d",
        [WGPUTextureDimension_3D] = "3d",
    };
    return NAME_IN(names, value);
}

static const char *const FORMATS[] = {
    [WGPUTextureFormat_R8Unorm] = "r8unorm",
    [WGPUTextureFormat_R8Snorm] = "r8snorm",
    [WGPUTextureFormat_R8Uint] = "r8uint",
    [WGPUTextureFormat_R8Sint] = "r8sint",
    [WGPUTextureFormat_R16Unorm] = "r16unorm",
    [WGPUTextureFormat_R16Snorm] = "r16snorm",
    [WGPUTextureFormat_R16Uint] = "r16uint",
    [WGPUTextureFormat_R16Sint] = "r16sint",
    [WGPUTextureFormat_R16Float] = "r16float",
    [WGPUTextureFormat_RG8Unorm] = "rg8unorm",
    [WGPUTextureFormat_RG8Snorm] = "rg8snorm",
    [WGPUTextureFormat_RG8Uint] = "rg8uint",
    [WGPUTextureFormat_RG8Sint] = "rg8sint",
    [WGPUTextureFormat_R32Float] = "r32float",
    [WGPUTextureFormat_R32Uint] = "r32uint",
    [WGPUTextureFormat_R32Sint] = "r32sint",
    [WGPUTextureFormat_RG16Unorm] = "rg16unorm",
    [WGPUTextureFormat_RG16Snorm] = "rg16snorm",
    [WGPUTextureFormat_RG16Uint] = "rg16uint",
    [WGPUTextureFormat_RG16Sint] = "rg16sint",
    [WGPUTextureFormat_RG16Float] = "rg16float",
    [WGPUTextureFormat_RGBA8Unorm] = "rgba8unorm",
    [WGPUTextureFormat_RGBA8UnormSrgb] = "rgba8unorm-srgb",
    [WGPUTextureFormat_RGBA8Snorm] = "rgba8snorm",
    [WGPUTextureFormat_RGBA8Uint] = "rgba8uint",
    [WGPUTextureFormat_RGBA8Sint] = "rgba8sint",
    [WGPUTextureFormat_BGRA8Unorm] = "bgra8unorm",
    [WGPUTextureFormat_BGRA8UnormSrgb] = "bgra8unorm-srgb",
    [WGPUTextureFormat_RGB10A2Uint] = "rgb10a2uint",
    [WGPUTextureFormat_RGB10A2Unorm] = "rgb10a2unorm",
    [WGPUTextureFormat_RG11B10Ufloat] = "rg11b10ufloat",
    [WGPUTextureFormat_RGB9E5Ufloat] = "rgb9e5ufloat",
    [WGPUTextureFormat_RG32Float] = "rg32float",
    [WGPUTextureFormat_RG32Uint] = "rg32uint",
    [WGPUTextureFormat_RG32Sint] = "rg32sint",
    [WGPUTextureFormat_RGBA16Unorm] = "rgba16unorm",
    [WGPUTextureFormat_RGBA16Snorm] = "rgba16snorm",
    [WGPUTextureFormat_RGBA16Uint] = "rgba16uint",
    [WGPUTextureFormat_RGBA16Sint] = "rgba16sint",
    [WGPUTextureFormat_RGBA16Float] = "rgba16float",
    [WGPUTextureFormat_RGBA32Float] = "rgba32float",
    [WGPUTextureFormat_RGBA32Uint] = "rgba32uint",
    [WGPUTextureFormat_RGBA32Sint] = "rgba32sint",
    [WGPUTextureFormat_Stencil8] = "stencil8",
    [WGPUTextureFormat_Depth16Unorm] = "depth16unorm",
    [WGPUTextureFormat_Depth24Plus] = "depth24plus",
    [WGPUTextureFormat_Depth24PlusStencil8] = "depth24plus-stencil8",
    [WGPUTextureFormat_Depth32Float] = "depth32float",
    [WGPUTextureFormat_Depth32FloatStencil8] = "depth32float-stencil8",
    [WGPUTextureFormat_BC1RGBAUnorm] = "bc1-rgba-unorm",
    [WGPUTextureFormat_BC1RGBAUnormSrgb] = "bc1-rgba-unorm-srgb",
    [WGPUTextureFormat_BC2RGBAUnorm] = "bc2-rgba-unorm",
    [WGPUTextureFormat_BC2RGBAUnormSrgb] = "bc2-rgba-unorm-srgb",
    [WGPUTextureFormat_BC3RGBAUnorm] = "bc3-rgba-unorm",
    [WGPUTextureFormat_BC3RGBAUnormSrgb] = "bc3-rgba-unorm-srgb",
    [WGPUTextureFormat_BC4RUnorm] = "bc4-r-unorm",
    [WGPUTextureFormat_BC4RSnorm] = "bc4-r-snorm",
    [WGPUTextureFormat_BC5RGUnorm] = "bc5-rg-unorm",
    [WGPUTextureFormat_BC5RGSnorm] = "bc5-rg-snorm",
    [WGPUTextureFormat_BC6HRGBUfloat] = "bc6h-rgb-ufloat",
    [WGPUTextureFormat_BC6HRGBFloat] = "bc6h-rgb-float",
    [WGPUTextureFormat_BC7RGBAUnorm] = "bc7-rgba-unorm",
    [WGPUTextureFormat_BC7RGBAUnormSrgb] = "bc7-rgba-unorm-srgb",
    [WGPUTextureFormat_ETC2RGB8Unorm] = "etc2-rgb8unorm",
    [WGPUTextureFormat_ETC2RGB8UnormSrgb] = "etc2-rgb8unorm-srgb",
    [WGPUTextureFormat_ETC2RGB8A1Unorm] = "etc2-rgb8a1unorm",
    [WGPUTextureFormat_ETC2RGB8A1UnormSrgb] = "etc2-rgb8a1unorm-srgb",
    [WGPUTextureFormat_ETC2RGBA8Unorm] = "etc2-rgba8unorm",
    [WGPUTextureFormat_ETC2RGBA8UnormSrgb] = "etc2-rgba8unorm-srgb",
    [WGPUTextureFormat_EACR11Unorm] = "eac-r11unorm",
    [WGPUTextureFormat_EACR11Snorm] = "eac-r11snorm",
    [WGPUTextureFormat_EACRG11Unorm] = "eac-rg11unorm",
    [WGPUTextureFormat_EACRG11Snorm] = "eac-rg11snorm",
    [WGPUTextureFormat_ASTC4x4Unorm] = "astc-4x4-unorm",
    [WGPUTextureFormat_ASTC4x4UnormSrgb] = "astc-4x4-unorm-srgb",
    [WGPUTextureFormat_ASTC5x4Unorm] = "astc-5x4-unorm",
    [WGPUTextureFormat_ASTC5x4UnormSrgb] = "astc-5x4-unorm-srgb",
    [WGPUTextureFormat_ASTC5x5Unorm] = "astc-5x5-unorm",
    [WGPUTextureFormat_ASTC5x5UnormSrgb] = "astc-5x5-unorm-srgb",
    [WGPUTextureFormat_ASTC6x5Unorm] = "astc-6x5-unorm",
    [WGPUTextureFormat_ASTC6x5UnormSrgb] = "astc-6x5-unorm-srgb",
    [WGPUTextureFormat_ASTC6x6Unorm] = "astc-6x6-unorm",
    [WGPUTextureFormat_ASTC6x6UnormSrgb] = "astc-6x6-unorm-srgb",
    [WGPUTextureFormat_ASTC8x5Unorm] = "astc-8x5-unorm",
    [WGPUTextureFormat_ASTC8x5UnormSrgb] = "astc-8x5-unorm-srgb",
    [WGPUTextureFormat_ASTC8x6Unorm] = "astc-8x6-unorm",
    [WGPUTextureFormat_ASTC8x6UnormSrgb] = "astc-8x6-unorm-srgb",
    [WGPUTextureFormat_ASTC8x8Unorm] = "astc-8x8-unorm",
    [WGPUTextureFormat_ASTC8x8UnormSrgb] = "astc-8x8-unorm-srgb",
    [WGPUTextureFormat_ASTC10x5Unorm] = "astc-10x5-unorm",
    [WGPUTextureFormat_ASTC10x5UnormSrgb] = "astc-10x5-unorm-srgb",
    [WGPUTextureFormat_ASTC10x6Unorm] = "astc-10x6-unorm",
    [WGPUTextureFormat_ASTC10x6UnormSrgb] = "astc-10x6-unorm-srgb",
    [WGPUTextureFormat_ASTC10x8Unorm] = "astc-10x8-unorm",
    [WGPUTextureFormat_ASTC10x8UnormSrgb] = "astc-10x8-unorm-srgb",
    [WGPUTextureFormat_ASTC10x10Unorm] = "astc-10x10-unorm",
    [WGPUTextureFormat_ASTC10x10UnormSrgb] = "astc-10x10-unorm-srgb",
    [WGPUTextureFormat_ASTC12x10Unorm] = "astc-12x10-unorm",
    [WGPUTextureFormat_ASTC12x10UnormSrgb] = "astc-12x10-unorm-srgb",
    [WGPUTextureFormat_ASTC12x12Unorm] = "astc-12x12-unorm",
    [WGPUTextureFormat_ASTC12x12UnormSrgb] = "astc-12x12-unorm-srgb",
};

const char *gso_js_format(WGPUTextureFormat value) {
    return NAME_IN(FORMATS, value);
}

const char *gso_js_sample_type(WGPUTextureSampleType value) {
    static const char *const names[] = {
        [WGPUTextureSampleType_Float] = "float",
        [WGPUTextureSampleType_UnfilterableFloat] = "unfilterable-float",
        [WGPUTextureSampleType_Depth] = "depth",
        [WGPUTextureSampleType_Sint] = "sint",
        [WGPUTextureSampleType_Uint] = "uint",
    };
    return NAME_IN(names, value);
}

const char *gso_js_view_dimension(WGPUTextureViewDimension value) {
    static const char *const names[] = {
        [WGPUTextureViewDimension_1D] = "1d",
        [WGPUTextureViewDimension_2D] = "2d",
        [WGPUTextureViewDimension_2DArray] = "2d-array",
        [WGPUTextureViewDimension_Cube] = "cube",
        [WGPUTextureViewDimension_CubeArray] = "cube-array",
        [WGPUTextureViewDimension_3D] = "3d",
    };
    return NAME_IN(names, value);
}

static const char *const VERTEX_FORMATS[] = {
    [WGPUVertexFormat_Uint8] = "uint8",
    [WGPUVertexFormat_Uint8x2] = "uint8x2",
    [WGPUVertexFormat_Uint8x4] = "uint8x4",
    [WGPUVertexFormat_Sint8] = "sint8",
    [WGPUVertexFormat_Sint8x2] = "sint8x2",
    [WGPUVertexFormat_Sint8x4] = "sint8x4",
    [WGPUVertexFormat_Unorm8] = "unorm8",
    [WGPUVertexFormat_Unorm8x2] = "unorm8x2",
    [WGPUVertexFormat_Unorm8x4] = "unorm8x4",
    [WGPUVertexFormat_Snorm8] = "snorm8",
    [WGPUVertexFormat_Snorm8x2] = "snorm8x2",
    [WGPUVertexFormat_Snorm8x4] = "snorm8x4",
    [WGPUVertexFormat_Uint16] = "uint16",
    [WGPUVertexFormat_Uint16x2] = "uint16x2",
    [WGPUVertexFormat_Uint16x4] = "uint16x4",
    [WGPUVertexFormat_Sint16] = "sint16",
    [WGPUVertexFormat_Sint16x2] = "sint16x2",
    [WGPUVertexFormat_Sint16x4] = "sint16x4",
    [WGPUVertexFormat_Unorm16] = "unorm16",
    [WGPUVertexFormat_Unorm16x2] = "unorm16x2",
    [WGPUVertexFormat_Unorm16x4] = "unorm16x4",
    [WGPUVertexFormat_Snorm16] = "snorm16",
    [WGPUVertexFormat_Snorm16x2] = "snorm16x2",
    [WGPUVertexFormat_Snorm16x4] = "snorm16x4",
    [WGPUVertexFormat_Float16] = "float16",
    [WGPUVertexFormat_Float16x2] = "float16x2",
    [WGPUVertexFormat_Float16x4] = "float16x4",
    [WGPUVertexFormat_Float32] = "float32",
    [WGPUVertexFormat_Float32x2] = "float32x2",
    [WGPUVertexFormat_Float32x3] = "float32x3",
    [WGPUVertexFormat_Float32x4] = "float32x4",
    [WGPUVertexFormat_Uint32] = "uint32",
    [WGPUVertexFormat_Uint32x2] = "uint32x2",
    [WGPUVertexFormat_Uint32x3] = "uint32x3",
    [WGPUVertexFormat_Uint32x4] = "uint32x4",
    [WGPUVertexFormat_Sint32] = "sint32",
    [WGPUVertexFormat_Sint32x2] = "sint32x2",
    [WGPUVertexFormat_Sint32x3] = "sint32x3",
    [WGPUVertexFormat_Sint32x4] = "sint32x4",
    [WGPUVertexFormat_Unorm10_10_10_2] = "unorm10-10-10-2",
    [WGPUVertexFormat_Unorm8x4BGRA] = "unorm8x4-bgra",
};

const char *gso_js_vertex_format(WGPUVertexFormat value) {
    return NAME_IN(VERTEX_FORMATS, value);
}

const char *gso_js_step_mode(WGPUVertexStepMode value) {
    static const char *const names[] = {
        [WGPUVertexStepMode_Vertex] = "vertex",
        [WGPUVertexStepMode_Instance] = "instance",
    };
    return NAME_IN(names, value);
}
