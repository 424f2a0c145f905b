#include "device.h"

#include "renderer.h"
#include "support.h"

#include "os/os.h"

#include <string.h>

enum { MAX_ADAPTERS = 32, MAX_QUEUE_FAMILIES = 32 };

typedef struct frame {
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence done;
} frame;

raw_device vk;

static void *loader;
static PFN_vkGetInstanceProcAddr find_function;
static VkInstance instance;
static VkQueue queue;
static frame frames[FRAMES_IN_FLIGHT];

#define INSTANCE_FUNCTION(name) ((PFN_##name)find_function(instance, #name))

void require(VkResult result, const char *action) {
    if (result != VK_SUCCESS) {
        fail("raw Vulkan could not %s: VkResult %d", action, (int)result);
    }
}

static void create_instance(void) {
    loader = gso_library_open("libvulkan.so.1");
    if (!loader) {
        fail("cannot load libvulkan.so.1");
    }
    find_function =
        (PFN_vkGetInstanceProcAddr)gso_library_function(loader, "vkGetInstanceProcAddr");
    const VkInstanceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo = &(VkApplicationInfo){.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                                 .apiVersion = VK_API_VERSION_1_3},
    };
    require(INSTANCE_FUNCTION(vkCreateInstance)(&info, NULL, &instance), "create an instance");
}

static VkPhysicalDevice find_adapter(const char *name) {
    VkPhysicalDevice adapters[MAX_ADAPTERS];
    uint32_t count = MAX_ADAPTERS;
    require(INSTANCE_FUNCTION(vkEnumeratePhysicalDevices)(instance, &count, adapters),
            "list the adapters");
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        INSTANCE_FUNCTION(vkGetPhysicalDeviceProperties)(adapters[i], &properties);
        if (strcmp(properties.deviceName, name) == 0) {
            vk.limits = properties.limits;
            INSTANCE_FUNCTION(vkGetPhysicalDeviceMemoryProperties)(adapters[i], &vk.memory);
            return adapters[i];
        }
    }
    fail("raw Vulkan finds no adapter named '%s'", name);
}

static uint32_t find_graphics_family(VkPhysicalDevice adapter) {
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    INSTANCE_FUNCTION(vkGetPhysicalDeviceQueueFamilyProperties)(adapter, &count, families);
    for (uint32_t i = 0; i < count; i++) {
        if (families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT) {
            return i;
        }
    }
    fail("raw Vulkan finds no graphics queue");
}

static void create_device(VkPhysicalDevice adapter, uint32_t family) {
    const VkPhysicalDeviceVulkan13Features features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .dynamicRendering = VK_TRUE,
    };
    const VkDeviceQueueCreateInfo queues = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
        .queueFamilyIndex = family,
        .queueCount = 1,
        .pQueuePriorities = &(float){1},
    };
    const VkDeviceCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .pNext = &features,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &queues,
        .pEnabledFeatures = &(VkPhysicalDeviceFeatures){.multiDrawIndirect = VK_TRUE,
                                                        .drawIndirectFirstInstance = VK_TRUE},
    };
    require(INSTANCE_FUNCTION(vkCreateDevice)(adapter, &info, NULL, &vk.device), "create a device");
    const PFN_vkGetDeviceProcAddr find = INSTANCE_FUNCTION(vkGetDeviceProcAddr);
#define LOAD(name) vk.name = (PFN_vk##name)find(vk.device, "vk" #name);
    RAW_VULKAN_FUNCTIONS(LOAD)
#undef LOAD
    vk.GetDeviceQueue(vk.device, family, 0, &queue);
}

static void create_frame(frame *made, uint32_t family) {
    const VkCommandPoolCreateInfo pool = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
        .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
        .queueFamilyIndex = family,
    };
    require(vk.CreateCommandPool(vk.device, &pool, NULL, &made->pool), "create a command pool");
    const VkCommandBufferAllocateInfo commands = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
        .commandPool = made->pool,
        .commandBufferCount = 1,
    };
    require(vk.AllocateCommandBuffers(vk.device, &commands, &made->commands),
            "allocate a command buffer");
    const VkFenceCreateInfo fence = {
        .sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
        .flags = VK_FENCE_CREATE_SIGNALED_BIT,
    };
    require(vk.CreateFence(vk.device, &fence, NULL, &made->done), "create a fence");
}

void device_open(const char *adapter_name) {
    create_instance();
    VkPhysicalDevice adapter = find_adapter(adapter_name);
    const uint32_t family = find_graphics_family(adapter);
    create_device(adapter, family);
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        create_frame(&frames[i], family);
    }
}

void device_close(void) {
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        vk.DestroyFence(vk.device, frames[i].done, NULL);
        vk.DestroyCommandPool(vk.device, frames[i].pool, NULL);
    }
    vk.DestroyDevice(vk.device, NULL);
    INSTANCE_FUNCTION(vkDestroyInstance)(instance, NULL);
    instance = VK_NULL_HANDLE;
    gso_library_close(loader);
}

static void device_wait(uint32_t slot) {
    require(vk.WaitForFences(vk.device, 1, &frames[slot].done, VK_TRUE, UINT64_MAX), "wait");
}

VkCommandBuffer device_begin(void) {
    const frame *next = &frames[vk.slot];
    const VkCommandBufferBeginInfo info = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT,
    };
    device_wait(vk.slot);
    require(vk.ResetCommandPool(vk.device, next->pool, 0), "reset a command pool");
    require(vk.BeginCommandBuffer(next->commands, &info), "begin a command buffer");
    return next->commands;
}

void device_submit(void) {
    const frame *recorded = &frames[vk.slot];
    const VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
        .commandBufferCount = 1,
        .pCommandBuffers = &recorded->commands,
    };
    require(vk.EndCommandBuffer(recorded->commands), "end a command buffer");
    require(vk.ResetFences(vk.device, 1, &recorded->done), "reset a fence");
    require(vk.QueueSubmit(queue, 1, &info, recorded->done), "submit");
    vk.slot = (vk.slot + 1) % FRAMES_IN_FLIGHT;
}

void device_finish(void) {
    for (uint32_t i = 0; i < FRAMES_IN_FLIGHT; i++) {
        device_wait(i);
    }
}
