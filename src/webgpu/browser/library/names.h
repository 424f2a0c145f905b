/* JavaScript's names for the values of enums. That of an undefined value is NULL. */
#ifndef GSO_WEBGPU_NAMES_H
#define GSO_WEBGPU_NAMES_H

#include "webgpu_functions.h"

const char *gso_js_address_mode(WGPUAddressMode value);
const char *gso_js_blend_factor(WGPUBlendFactor value);
const char *gso_js_blend_operation(WGPUBlendOperation value);
const char *gso_js_buffer_binding(WGPUBufferBindingType value);
const char *gso_js_comparison(WGPUCompareFunction value);
const char *gso_js_cull_mode(WGPUCullMode value);
const char *gso_js_error_filter(WGPUErrorFilter value);
const char *gso_js_feature(WGPUFeatureName value);
const char *gso_js_filter(WGPUFilterMode value);
const char *gso_js_mip_filter(WGPUMipmapFilterMode value);
const char *gso_js_front_face(WGPUFrontFace value);
const char *gso_js_index_format(WGPUIndexFormat value);
const char *gso_js_load(WGPULoadOp value);
const char *gso_js_store(WGPUStoreOp value);
const char *gso_js_power(WGPUPowerPreference value);
const char *gso_js_topology(WGPUPrimitiveTopology value);
const char *gso_js_query_type(WGPUQueryType value);
const char *gso_js_sampler_binding(WGPUSamplerBindingType value);
const char *gso_js_stencil_operation(WGPUStencilOperation value);
const char *gso_js_storage_access(WGPUStorageTextureAccess value);
const char *gso_js_aspect(WGPUTextureAspect value);
const char *gso_js_dimension(WGPUTextureDimension value);
const char *gso_js_format(WGPUTextureFormat value);
const char *gso_js_sample_type(WGPUTextureSampleType value);
const char *gso_js_view_dimension(WGPUTextureViewDimension value);
const char *gso_js_vertex_format(WGPUVertexFormat value);
const char *gso_js_step_mode(WGPUVertexStepMode value);

#endif
