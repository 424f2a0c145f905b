/* What macOS asks of the backend: a portability driver, played by vulkan_subset_driver.c. */
#include "harness/harness.h"
#include "os/os.h"
#include "vulkan/context.h"

#include <stdlib.h>
#include <string.h>

/* The loader reads the variable for each instance, so other cases keep their own driver. */
static bool init_on_subset(const char *part) {
    if (!gso_library_open("libvulkan_lvp.so")) {
        SKIP("lavapipe is not installed");
    }
    const char *drivers = getenv("VK_DRIVER_FILES");
    char *before = drivers ? strdup(drivers) : NULL;
    setenv("VK_DRIVER_FILES", SUBSET_MANIFEST, 1);
    setenv("GESSO_TEST_SUBSET", part, 1);
    bool made = gesso_init(&(gesso_desc){.debug = true, .ignore_leaks = true});
    unsetenv("GESSO_TEST_SUBSET");
    if (before) {
        setenv("VK_DRIVER_FILES", before, 1);
    } else {
        unsetenv("VK_DRIVER_FILES");
    }
    free(before);
    return made;
}

CASE_WITHOUT_DEVICE(vulkan_subset, a_portability_driver_is_found_and_draws) {
    REQUIRE(init_on_subset(""));
    EXPECT(gso_vk.adapter.subset.applies);
    gesso_texture target = usual_target();
    gesso_pass pass = begin_clearing(target);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, AREA(2, 3, 4, 5), RED);
    EXPECT_ONLY(end_and_read(pass, target), AREA(2, 3, 4, 5), RED, NOTHING);
}

static void expect_a_slice_to_be_drawn_to(void) {
    gesso_texture volume =
        gesso_texture_create(&(gesso_texture_desc){.kind = GESSO_TEXTURE_3D,
                                                   .width = SIDE,
                                                   .height = SIDE,
                                                   .layers = 3,
                                                   .usage = GESSO_TEXTURE_TARGET});
    gesso_pass_desc desc = {.color[0] = {.texture = volume, .layer = 1, .clear = color_of(BLUE)}};
    gesso_pass_end(gesso_pass_begin(&desc));
    desc.color[0].load = GESSO_LOAD_KEEP;
    gesso_pass pass = gesso_pass_begin(&desc);
    gesso_pipeline_activate(pass, solid_pipeline((gesso_pipeline_desc){0}));
    draw_area(pass, AREA(2, 3, 4, 5), RED);
    gesso_pass_end(pass);
    EXPECT_ONLY(read_region(volume, (gesso_region){.layer = 1, .layers = 1}), AREA(2, 3, 4, 5), RED,
                BLUE);
    EXPECT_FILLED(read_region(volume, (gesso_region){.layer = 2, .layers = 1}), NOTHING);
}

CASE_WITHOUT_DEVICE(vulkan_subset, a_slice_that_cannot_be_viewed_is_drawn_to) {
    REQUIRE(init_on_subset(""));
    expect_a_slice_to_be_drawn_to();
}

CASE_WITHOUT_DEVICE(vulkan_subset, a_slice_that_can_be_viewed_is_drawn_to) {
    REQUIRE(init_on_subset("volumes"));
    expect_a_slice_to_be_drawn_to();
}

CASE_WITHOUT_DEVICE(vulkan_subset, what_gesso_cannot_do_without_is_named) {
    EXPECT_REFUSED(GESSO_ERROR_NO_DEVICE, "llvmpipe lacks mutableComparisonSamplers",
                   init_on_subset("no_comparison"));
    EXPECT_REFUSED(GESSO_ERROR_NO_DEVICE, "llvmpipe lacks minVertexInputBindingStrideAlignment",
                   init_on_subset("wide_strides"));
}

/* ---- A Metal layer. No loader here has the extension, so the file is given a stand-in. ---- */

#define gso_vk_surface_extension metal_extension
#define gso_vk_family_presents metal_presents
#define gso_vk_create_window_surface create_metal_surface
#include "vulkan/window_metal.c" /* NOLINT(bugprone-suspicious-include) */

static VkMetalSurfaceCreateInfoEXT asked;

static VkResult note_layer(VkInstance instance, const VkMetalSurfaceCreateInfoEXT *info,
                           const VkAllocationCallbacks *callbacks, VkSurfaceKHR *surface) {
    (void)callbacks;
    EXPECT(instance == gso_vk_api.instance);
    asked = *info;
    *surface = (VkSurfaceKHR)&asked;
    return VK_SUCCESS;
}

static PFN_vkVoidFunction find_metal(VkInstance instance, const char *name) {
    (void)instance;
    EXPECT_TEXT(name, "vkCreateMetalSurfaceEXT");
    return (PFN_vkVoidFunction)note_layer;
}

CASE(vulkan_subset, a_metal_layer_is_handed_to_the_driver) {
    int layer = 0;
    const gso_pane pane = {.window = (uintptr_t)&layer};
    VkSurfaceKHR surface = VK_NULL_HANDLE;
    PFN_vkGetInstanceProcAddr real = vkGetInstanceProcAddr;
    vkGetInstanceProcAddr = find_metal;
    EXPECT_EQ(create_metal_surface(&pane, &surface), VK_SUCCESS);
    vkGetInstanceProcAddr = real;
    EXPECT(asked.sType == VK_STRUCTURE_TYPE_METAL_SURFACE_CREATE_INFO_EXT);
    EXPECT(asked.pLayer == &layer && surface == (VkSurfaceKHR)&asked);
    EXPECT_TEXT(metal_extension(pane.display), "VK_EXT_metal_surface");
}
