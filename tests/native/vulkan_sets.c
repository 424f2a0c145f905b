/* Descriptor sets last from frame to frame, but no longer than what they hold. */
#include "harness/harness.h"
#include "vulkan/context.h"

#include "vulkan_reader.glsl.h"

static PFN_vkAllocateDescriptorSets real_allocate;
static uint32_t sets_made;

static VKAPI_ATTR VkResult VKAPI_CALL allocate(VkDevice device,
                                               const VkDescriptorSetAllocateInfo *info,
                                               VkDescriptorSet *sets) {
    sets_made += info->descriptorSetCount;
    return real_allocate(device, info, sets);
}

/* Returns how many sets a frame that shows each texture in turn has made. */
static uint32_t show(gesso_texture target, const gesso_texture *textures, size_t count) {
    sets_made = 0;
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, kept_pipeline(vulkan_reader_shader));
    for (size_t i = 0; i < count; i++) {
        gesso_texture_activate(pass, VULKAN_READER_IMAGE, textures[i], GESSO_DEFAULT_SAMPLER);
        draw_cover(pass, GESSO_NO_BYTES);
    }
    EXPECT(gesso_pass_end(pass) && gesso_finish());
    return sets_made;
}

CASE_WITH(vulkan_sets, last_until_they_are_idle_or_something_is_destroyed, .no_merge = true) {
    enum { COUNT = 100 };
    gesso_texture target = usual_target();
    gesso_texture textures[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        textures[i] = solid_texture(RED);
    }
    real_allocate = vkAllocateDescriptorSets;
    vkAllocateDescriptorSets = allocate;
    /* One more holds what the shader adds to its vertex index. */
    EXPECT_EQ(show(target, textures, COUNT), COUNT + 1);
    for (int frame = 0; frame < 40; frame++) {
        EXPECT_EQ(show(target, textures, COUNT), 0);
    }

    gesso_texture_destroy(textures[0]);
    EXPECT(gesso_finish());
    textures[0] = solid_texture(GREEN);
    EXPECT_EQ(show(target, textures, 1), 2);
    EXPECT_FILLED(read_picture(target), GREEN);
    show(target, textures, COUNT);

    for (int frame = 0; frame < 8; frame++) {
        show(target, textures, 1);
    }
    EXPECT_EQ(show(target, textures, COUNT), COUNT - 1);
    EXPECT_FILLED(read_picture(target), RED);
}
