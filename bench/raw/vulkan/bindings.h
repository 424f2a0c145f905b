/* Descriptor sets, and the two pipeline layouts: for one texture, and for a material and shadows.
 */
#ifndef BENCH_RAW_VULKAN_BINDINGS_H
#define BENCH_RAW_VULKAN_BINDINGS_H

#include "resources.h"

/* Where the shaders expect each set. */
enum { TEXTURE_SET, UNIFORM_SET, SHADOW_SET };

typedef enum set_kind {
    SET_OF_TEXTURE,
    SET_OF_MATERIAL,
    SET_OF_UNIFORMS,
    SET_OF_SHADOWS,
    SET_KINDS
} set_kind;

/* With room for the sets of both ways of drawing `work`. */
void bindings_open(const scene *work);
void bindings_close(void);

VkPipelineLayout layout_for(bool lit);

VkDescriptorSet set_allocate(set_kind kind);
void set_write_images(VkDescriptorSet set, uint32_t binding, const raw_image *images,
                      uint32_t count);

/* Makes a SET_OF_MATERIAL or a SET_OF_UNIFORMS, with `block` as its buffer. */
VkDescriptorSet set_with_block(set_kind kind, VkDescriptorBufferInfo block);

#endif
