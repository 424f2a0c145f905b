/* Each call that makes something fails in its turn. See vulkan_driver.c for the hooks. */
#include "harness/harness.h"
#include "vulkan/context.h"
#include "vulkan_doubling.glsl.h"
#include "vulkan_marked.glsl.h"

#include <string.h>

static struct trial {
    int calls, failing; /* counted from 1; none fails while `failing` is 0 */
    const char *failed; /* the name of the call that did */
    gesso_error_code first_error;
} trial;

/* A driver may leave anything in the handle of what it could not make. */
static bool fails(const char *name, void *made, size_t size) {
    if (++trial.calls != trial.failing) {
        return false;
    }
    trial.failed = name;
    note("call %d, %s", trial.calls, name);
    if (made) {
        memset(made, 0xAB, size);
    }
    return true;
}

#define HOOK(name, parameters, arguments, made, size) \
    static PFN_##name real_##name; \
    static VKAPI_ATTR VkResult VKAPI_CALL failing_##name parameters { \
        return fails(#name, made, size) ? VK_ERROR_OUT_OF_DEVICE_MEMORY : real_##name arguments; \
    }
#define CREATE(Type) \
    HOOK(vkCreate##Type, \
         (VkDevice device, const Vk##Type##CreateInfo *info, \
          const VkAllocationCallbacks *callbacks, Vk##Type *made), \
         (device, info, callbacks, made), made, sizeof(Vk##Type))
#define CREATE_PIPELINES(Kind) \
    HOOK(vkCreate##Kind##Pipelines, \
         (VkDevice device, VkPipelineCache cache, uint32_t count, \
          const Vk##Kind##PipelineCreateInfo *infos, const VkAllocationCallbacks *callbacks, \
          VkPipeline *made), \
         (device, cache, count, infos, callbacks, made), made, sizeof(VkPipeline))
#define ALLOCATE(Type) \
    HOOK(vkAllocate##Type##s, \
         (VkDevice device, const Vk##Type##AllocateInfo *info, Vk##Type *made), \
         (device, info, made), made, sizeof(Vk##Type))
#define BIND(Type) \
    HOOK(vkBind##Type##Memory, \
         (VkDevice device, Vk##Type bound, VkDeviceMemory memory, VkDeviceSize offset), \
         (device, bound, memory, offset), NULL, 0)

CREATE(Buffer)
CREATE(CommandPool)
CREATE(DescriptorPool)
CREATE(DescriptorSetLayout)
CREATE(DescriptorUpdateTemplate)
CREATE(Fence)
CREATE(Image)
CREATE(ImageView)
CREATE(PipelineLayout)
CREATE(QueryPool)
CREATE(Sampler)
CREATE(ShaderModule)
CREATE_PIPELINES(Compute)
CREATE_PIPELINES(Graphics)
ALLOCATE(CommandBuffer)
ALLOCATE(DescriptorSet)
BIND(Buffer)
BIND(Image)
HOOK(vkMapMemory,
     (VkDevice device, VkDeviceMemory memory, VkDeviceSize offset, VkDeviceSize size,
      VkMemoryMapFlags flags, void **made),
     (device, memory, offset, size, flags, made), made, sizeof(void *))

static PFN_vkAllocateMemory real_vkAllocateMemory;

/* Memory stays full, since the backend would get by with another size or type of block. */
static VKAPI_ATTR VkResult VKAPI_CALL
failing_vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo *info,
                         const VkAllocationCallbacks *callbacks, VkDeviceMemory *made) {
    bool full = trial.failed && strcmp(trial.failed, "vkAllocateMemory") == 0;
    return full || fails("vkAllocateMemory", made, sizeof(VkDeviceMemory))
               ? VK_ERROR_OUT_OF_DEVICE_MEMORY
               : real_vkAllocateMemory(device, info, callbacks, made);
}

#define ENTRY(name) \
    { #name, (PFN_vkVoidFunction *)&real_##name, (PFN_vkVoidFunction)failing_##name }

static const struct hook {
    const char *name;
    PFN_vkVoidFunction *real, failing;
} hooks[] = {
    ENTRY(vkAllocateCommandBuffers),
    ENTRY(vkAllocateDescriptorSets),
    ENTRY(vkAllocateMemory),
    ENTRY(vkBindBufferMemory),
    ENTRY(vkBindImageMemory),
    ENTRY(vkCreateBuffer),
    ENTRY(vkCreateCommandPool),
    ENTRY(vkCreateComputePipelines),
    ENTRY(vkCreateDescriptorPool),
    ENTRY(vkCreateDescriptorSetLayout),
    ENTRY(vkCreateDescriptorUpdateTemplate),
    ENTRY(vkCreateFence),
    ENTRY(vkCreateGraphicsPipelines),
    ENTRY(vkCreateImage),
    ENTRY(vkCreateImageView),
    ENTRY(vkCreatePipelineLayout),
    ENTRY(vkCreateQueryPool),
    ENTRY(vkCreateSampler),
    ENTRY(vkCreateShaderModule),
    ENTRY(vkMapMemory),
};

static PFN_vkGetDeviceProcAddr real_find;

static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find(VkDevice device, const char *name) {
    for (const struct hook *hook = hooks; hook < hooks + COUNT_OF(hooks); hook++) {
        if (strcmp(hook->name, name) == 0) {
            *hook->real = real_find(device, name);
            return hook->failing;
        }
    }
    return real_find(device, name);
}

/* Later errors come of the handles that the first one left zero. The layer also reports leaks. */
static void note_error(const gesso_error *error, void *user) {
    (void)user;
    if (error->code == GESSO_ERROR_DRIVER || error->code == GESSO_ERROR_DEVICE_LOST) {
        FAIL("%s", error->message);
    }
    trial.first_error = trial.first_error ? trial.first_error : error->code;
}

static void start_trial(int failing) {
    trial = (struct trial){.failing = failing};
    real_find = vkGetDeviceProcAddr;
    vkGetDeviceProcAddr = find;
    gesso_set_error_handler(note_error, NULL);
}

/* Where a block is refused, Gesso may find room in one that it has, and then the work is whole. */
static bool end_trial(bool worked) {
    bool failed = trial.failed != NULL;
    bool found_room =
        failed && worked && !trial.first_error && strcmp(trial.failed, "vkAllocateMemory") == 0;
    EXPECT_EQ(trial.first_error, failed && !found_room ? GESSO_ERROR_MEMORY : GESSO_OK);
    trial = (struct trial){0};
    watch_errors();
    return failed;
}

CASE_WITHOUT_DEVICE(vulkan_failures, while_the_device_is_made) {
    const gesso_desc desc = {.debug = true};
    gso_adapter_list list = {0};
    int failing = 0;
    REQUIRE(gso_open_api(&desc, &list) && !gso_start_api_adapter(&desc, 0));
    for (bool made = false; !made;) {
        gso_device_info info = {0};
        start_trial(++failing);
        made = gso_create_api_device(&desc, &info);
        vkGetDeviceProcAddr = real_find;
        EXPECT(end_trial(made) != made);
    }
    gso_destroy_api_device();
    gso_close_api();
    EXPECT_EQ(failing, 3 * GSO_VK_SLOTS + 1);
}

static bool computes(void) {
    uint32_t number = 21;
    gesso_buffer buffer = gesso_buffer_create(
        &(gesso_buffer_desc){.usage = GESSO_BUFFER_STORAGE, .data = GESSO_BYTES(number)});
    gesso_pass pass = gesso_compute_begin(NULL);
    gesso_pipeline_activate(pass, make_pipeline(vulkan_doubling_shader));
    gesso_storage_activate(pass, VULKAN_DOUBLING_NUMBER, (gesso_buffer_range){.buffer = buffer});
    gesso_dispatch(pass, 1, 1, 1, GESSO_NO_BYTES);
    gesso_pass_end(pass);
    return gesso_buffer_read(buffer, 0, GESSO_OUTPUT(number)) && number == 42;
}

/* It resolves to a second layer, for which old lavapipe needs a stand-in. */
static bool draws(void) {
    const vulkan_marked_draw draw = {.span = {-1, 1}};
    gesso_texture_desc desc = {.width = 1, .height = 1, .samples = 4};
    gesso_texture samples = gesso_texture_create(&desc);
    desc = (gesso_texture_desc){.kind = GESSO_TEXTURE_ARRAY, .width = 1, .height = 1, .layers = 2};
    desc.usage = GESSO_TEXTURE_TARGET;
    gesso_texture layers = gesso_texture_create(&desc);
    gesso_sampler bordered =
        gesso_sampler_create(&(gesso_sampler_desc){.wrap_w = GESSO_WRAP_BORDER});
    gesso_texture white = solid_texture(WHITE);
    gesso_pass pass = gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = samples, .resolve = {.texture = layers, .layer = 1}}});
    gesso_pipeline_activate(pass, make_pipeline(vulkan_marked_shader));
    gesso_texture_activate(pass, VULKAN_MARKED_ALBEDO, white, GESSO_DEFAULT_SAMPLER);
    gesso_texture_activate(pass, VULKAN_MARKED_SHARED_IMAGE, white, bordered);
    gesso_draw(pass, square_mesh(), GESSO_BYTES(draw));
    gesso_pass_end(pass);
    if (gesso_get_caps()->timestamps) {
        gesso_timestamp(gesso_query_create(&(gesso_query_desc){.kind = GESSO_QUERY_TIMESTAMP}));
    }
    rgba texel = NOTHING;
    const gesso_read_desc read = {.region = {.layer = 1, .layers = 1},
                                  .output = GESSO_OUTPUT(texel)};
    return gesso_texture_read(layers, &read) && texel == WHITE;
}

static void fail_each_call_of(bool (*work)(void), int least_calls) {
    int failing = 0;
    for (bool failed = true; failed;) {
        start_device((gesso_desc){0});
        start_trial(++failing);
        volkLoadDevice(gso_vk.device);
        bool worked = work();
        failed = end_trial(worked);
        EXPECT(failed || worked);
        EXPECT(work());
    }
    EXPECT(failing > least_calls);
}

CASE_WITHOUT_DEVICE(vulkan_failures, while_computing) {
    fail_each_call_of(computes, 15);
}

CASE_WITHOUT_DEVICE(vulkan_failures, while_drawing) {
    fail_each_call_of(draws, 40);
}
