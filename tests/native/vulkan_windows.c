/* Swap chains, under a driver that is made to answer as in vulkan_driver.c. These need a display.
 */
#include "harness/harness.h"
#include "os/os.h"
#include "vulkan/context.h"

#include <X11/Xlib-xcb.h>
#include <X11/Xutil.h>
#include <string.h>

static Display *x11;
static struct VolkDeviceTable real;
static PFN_vkGetPhysicalDeviceSurfaceCapabilitiesKHR real_capabilities;

static struct script {
    int swapchains, presents, presented_windows;
    VkPresentModeKHR mode;                        /* of the latest swap chain */
    VkResult at_creation, at_acquire, at_present; /* each is given once, in place of success */
    bool no_area, always_suboptimal;
    int copies;
    uint64_t timeout; /* of the latest acquire */
    uint64_t presented_id, awaited_id;
    bool shared_by_two; /* the latest swap chain, between the families 0 and 1 */
    VkQueue present_queue;
} script;

static VKAPI_ATTR VkResult VKAPI_CALL create_swapchain(VkDevice device,
                                                       const VkSwapchainCreateInfoKHR *info,
                                                       const VkAllocationCallbacks *callbacks,
                                                       VkSwapchainKHR *swapchain) {
    script.swapchains++;
    script.mode = info->presentMode;
    script.shared_by_two = info->imageSharingMode == VK_SHARING_MODE_CONCURRENT &&
                           info->queueFamilyIndexCount == 2 && info->pQueueFamilyIndices[0] == 0 &&
                           info->pQueueFamilyIndices[1] == 1;
    VkSwapchainCreateInfoKHR unshared = *info;
    unshared.imageSharingMode = VK_SHARING_MODE_EXCLUSIVE;
    VkResult result = script.at_creation;
    script.at_creation = VK_SUCCESS;
    return result ? result : real.vkCreateSwapchainKHR(device, &unshared, callbacks, swapchain);
}

static VKAPI_ATTR VkResult VKAPI_CALL acquire(VkDevice device, VkSwapchainKHR swapchain,
                                              uint64_t timeout, VkSemaphore semaphore,
                                              VkFence fence, uint32_t *index) {
    script.timeout = timeout;
    VkResult result = script.at_acquire;
    script.at_acquire = VK_SUCCESS;
    return result ? result
                  : real.vkAcquireNextImageKHR(device, swapchain, timeout, semaphore, fence, index);
}

static VKAPI_ATTR VkResult VKAPI_CALL present(VkQueue queue, const VkPresentInfoKHR *info) {
    VkPresentInfoKHR plain = *info;
    plain.pNext = NULL;
    VkResult result = real.vkQueuePresentKHR(gso_vk.queue, &plain);
    script.presented_id = info->pNext ? ((const VkPresentIdKHR *)info->pNext)->pPresentIds[0] : 0;
    script.at_present = script.always_suboptimal ? VK_SUBOPTIMAL_KHR : script.at_present;
    script.present_queue = queue;
    script.presents++;
    script.presented_windows += (int)info->swapchainCount;
    if (script.at_present) {
        result = info->pResults[0] = script.at_present;
        script.at_present = VK_SUCCESS;
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL capabilities(VkPhysicalDevice physical, VkSurfaceKHR surface,
                                                   VkSurfaceCapabilitiesKHR *caps) {
    VkResult result = real_capabilities(physical, surface, caps);
    if (script.no_area) {
        caps->currentExtent = caps->minImageExtent = caps->maxImageExtent = (VkExtent2D){0, 0};
    }
    return result;
}

static VKAPI_ATTR VkResult VKAPI_CALL only_srgb(VkPhysicalDevice physical, VkSurfaceKHR surface,
                                                uint32_t *count, VkSurfaceFormatKHR *formats) {
    (void)physical;
    (void)surface;
    *count = 1;
    if (formats) {
        *formats = (VkSurfaceFormatKHR){VK_FORMAT_B8G8R8A8_SRGB, VK_COLOR_SPACE_SRGB_NONLINEAR_KHR};
    }
    return VK_SUCCESS;
}

static void start_scripted_device_with(gesso_desc desc) {
    start_device(desc);
    script = (struct script){0};
    volkLoadDeviceTable(&real, gso_vk.device);
    real_capabilities = vkGetPhysicalDeviceSurfaceCapabilitiesKHR;
    vkCreateSwapchainKHR = create_swapchain;
    vkAcquireNextImageKHR = acquire;
    vkQueuePresentKHR = present;
    vkGetPhysicalDeviceSurfaceCapabilitiesKHR = capabilities;
}

/* The display stays open for later cases, since each device ends only after its case. */
static void start_scripted_device(void) {
    skip_without_display();
    if (!x11) {
        x11 = XOpenDisplay(NULL);
    }
    note("an X server, as xvfb-run gives");
    REQUIRE(x11 != NULL);
    start_scripted_device_with((gesso_desc){.display = {GESSO_DISPLAY_X11, x11}});
}

typedef struct pane {
    Window window;
    gesso_surface surface;
} pane;

static gesso_surface surface_on(Window window, gesso_format format) {
    const gesso_surface_desc desc = {
        .window = window, .width = SIDE, .height = SIDE, .format = format};
    return gesso_surface_create(&desc);
}

/* Panes lie side by side, away from other tests' windows, and no window manager moves them. */
static pane open_pane(int place, gesso_format format) {
    Window window =
        XCreateWindow(x11, DefaultRootWindow(x11), 2 * SIDE * place, 8 * SIDE, SIDE, SIDE, 0,
                      CopyFromParent, InputOutput, CopyFromParent, CWOverrideRedirect,
                      &(XSetWindowAttributes){.override_redirect = True});
    XMapRaised(x11, window);
    return (pane){window, surface_on(window, format)};
}

static void close_pane(pane closed) {
    gesso_surface_destroy(closed.surface);
    gesso_finish();
    XDestroyWindow(x11, closed.window);
    XSync(x11, False);
}

static void fill(pane filled, rgba color) {
    gesso_pass_end(gesso_pass_begin(&(gesso_pass_desc){
        .color[0] = {.texture = gesso_surface_texture(filled.surface), .clear = color_of(color)}}));
}

static void take_screenshot(pane shown, picture seen) {
    XImage *image = XGetImage(x11, shown.window, 0, 0, SIDE, SIDE, AllPlanes, ZPixmap);
    REQUIRE(image != NULL);
    for (int y = 0; y < SIDE; y++) {
        for (int x = 0; x < SIDE; x++) {
            seen.pixels[y * SIDE + x] = (rgba)XGetPixel(image, x, y) << 8 | 0xFF;
        }
    }
    XDestroyImage(image);
}

/* A driver can present on a thread of its own, some time after the frame has finished. */
static void await_picture(source_line line, pane shown, picture expected) {
    const uint64_t deadline = gso_clock_ns() + UINT64_C(5000000000);
    picture seen = blank_picture(SIDE, SIDE, NOTHING);
    gesso_finish();
    do {
        gso_thread_sleep(GSO_NAP_NS);
        take_screenshot(shown, seen);
    } while (memcmp(seen.pixels, expected.pixels, sizeof(rgba[SIDE][SIDE])) != 0 &&
             gso_clock_ns() < deadline);
    expect_picture(line, seen, expected, 0);
}

#define EXPECT_SHOWN(pane, color) await_picture(HERE, pane, blank_picture(SIDE, SIDE, color))

static pane show(pane shown, rgba color) {
    fill(shown, color);
    EXPECT(gesso_frame_end());
    return shown;
}

static void expect_every_byte_unchanged(gesso_format format) {
    note("%s", gesso_format_describe(format)->name);
    uint8_t texels[SIDE * SIDE][4];
    picture expected = blank_picture(SIDE, SIDE, NOTHING);
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        texels[i][0] = (uint8_t)i;
        texels[i][1] = (uint8_t)(255 - i);
        texels[i][2] = (uint8_t)(7 * i);
        texels[i][3] = 255;
        expected.pixels[i] = RGBA(texels[i][0], texels[i][1], texels[i][2], 255);
    }
    pane shown = open_pane(0, format);
    for (int frame = 0; frame < 5; frame++) { /* more than there are images, to reuse each part */
        gesso_texture_write(gesso_surface_texture(shown.surface),
                            &(gesso_write_desc){.data = GESSO_BYTES(texels)});
        gesso_frame_end();
    }
    await_picture(HERE, shown, expected);
    close_pane(shown);
}

CASE_WITHOUT_DEVICE(vulkan_windows, show_every_byte_unchanged_in_any_format) {
    start_scripted_device();
    expect_every_byte_unchanged(GESSO_FORMAT_RGBA8);
    expect_every_byte_unchanged(GESSO_FORMAT_RGBA8_SRGB);
    vkGetPhysicalDeviceSurfaceFormatsKHR = only_srgb;
    expect_every_byte_unchanged(GESSO_FORMAT_RGBA8);
    expect_every_byte_unchanged(GESSO_FORMAT_RGBA8_SRGB);
}

CASE_WITHOUT_DEVICE(vulkan_windows, out_of_date_at_acquire_and_at_present) {
    start_scripted_device();
    pane shown = open_pane(0, GESSO_FORMAT_RGBA8_SRGB);
    EXPECT_SHOWN(show(shown, RED), RED);
    script.at_acquire = VK_ERROR_OUT_OF_DATE_KHR;
    EXPECT_SHOWN(show(shown, GREEN), GREEN);
    EXPECT_EQ(script.swapchains, 2);

    script.at_present = VK_ERROR_OUT_OF_DATE_KHR;
    show(shown, BLUE);
    EXPECT_SHOWN(show(shown, YELLOW), YELLOW);
    EXPECT_EQ(script.swapchains, 3);

    /* One new swap chain is tried, and no more if that does not help. */
    script.always_suboptimal = true;
    for (int frame = 0; frame < 4; frame++) {
        show(shown, BLUE);
    }
    EXPECT_SHOWN(show(shown, CYAN), CYAN);
    EXPECT_EQ(script.swapchains, 4);
    close_pane(shown);
}

CASE_WITHOUT_DEVICE(vulkan_windows, a_frame_that_was_missed_is_shown_by_the_next_with_no_drawing) {
    start_scripted_device();
    pane shown = open_pane(0, GESSO_FORMAT_RGBA8);
    EXPECT(!gesso_surface_is_behind(show(shown, RED).surface));
    script.at_acquire = VK_TIMEOUT;
    EXPECT(gesso_surface_is_behind(show(shown, GREEN).surface) && script.timeout > 0);
    EXPECT(gesso_frame_end() && !gesso_surface_is_behind(shown.surface));
    EXPECT_EQ(script.timeout, 0);
    EXPECT_SHOWN(shown, GREEN);

    script.at_present = VK_ERROR_OUT_OF_DATE_KHR;
    EXPECT(gesso_surface_is_behind(show(shown, BLUE).surface));
    EXPECT(gesso_frame_end() && gesso_frame_end() && !gesso_surface_is_behind(shown.surface));
    EXPECT_EQ(script.presents, 4);
    close_pane(shown);
}

static VKAPI_ATTR void VKAPI_CALL count_copy(VkCommandBuffer commands, VkImage source,
                                             VkImageLayout from, VkImage target, VkImageLayout to,
                                             uint32_t count, const VkImageCopy *regions) {
    script.copies++;
    real.vkCmdCopyImage(commands, source, from, target, to, count, regions);
}

CASE_WITHOUT_DEVICE(vulkan_windows, a_picture_goes_straight_to_a_window_that_has_its_encoding) {
    start_scripted_device();
    vkCmdCopyImage = count_copy;
    close_pane(show(open_pane(0, GESSO_FORMAT_RGBA8_SRGB), RED));
    close_pane(show(open_pane(0, GESSO_FORMAT_RGBA8), RED));
    EXPECT_EQ(script.copies, 0);
    vkGetPhysicalDeviceSurfaceFormatsKHR = only_srgb;
    close_pane(show(open_pane(0, GESSO_FORMAT_RGBA8), RED));
    EXPECT_EQ(script.copies, 1);
}

static VKAPI_ATTR VkResult VKAPI_CALL no_mailbox(VkPhysicalDevice physical, VkSurfaceKHR surface,
                                                 uint32_t *count, VkPresentModeKHR *modes) {
    (void)physical;
    (void)surface;
    *count = 2;
    modes[0] = VK_PRESENT_MODE_IMMEDIATE_KHR;
    modes[1] = VK_PRESENT_MODE_FIFO_KHR;
    return VK_SUCCESS;
}

CASE_WITHOUT_DEVICE(vulkan_windows, a_second_window_with_vsync_never_tears) {
    start_scripted_device();
    vkGetPhysicalDeviceSurfacePresentModesKHR = no_mailbox;
    pane panes[] = {open_pane(0, GESSO_FORMAT_RGBA8), open_pane(1, GESSO_FORMAT_RGBA8)};
    fill(panes[0], RED);
    show(panes[1], BLUE);
    EXPECT_EQ(script.swapchains, 2);
    EXPECT_EQ(script.mode, VK_PRESENT_MODE_FIFO_KHR);
    close_pane(panes[0]);
    close_pane(panes[1]);
}

static VKAPI_ATTR VkResult VKAPI_CALL await_present(VkDevice device, VkSwapchainKHR swapchain,
                                                    uint64_t id, uint64_t timeout) {
    (void)device;
    (void)swapchain;
    script.awaited_id = timeout > 0 ? id : 0;
    return VK_SUCCESS;
}

CASE_WITHOUT_DEVICE(vulkan_windows, one_frame_in_flight_waits_until_it_is_shown) {
    start_scripted_device();
    start_scripted_device_with((gesso_desc){.display = {GESSO_DISPLAY_XCB, XGetXCBConnection(x11)},
                                            .frames_in_flight = 1});
    gso_vk.awaits_presents = true;
    vkWaitForPresentKHR = await_present;
    pane shown = show(open_pane(0, GESSO_FORMAT_RGBA8), RED);
    uint64_t first = script.awaited_id;
    EXPECT_SHOWN(show(shown, GREEN), GREEN);
    EXPECT(first > 0 && script.awaited_id > first && script.awaited_id == script.presented_id);
    close_pane(shown);
}

CASE_WITHOUT_DEVICE(vulkan_windows, a_window_that_cannot_be_shown_now_is_passed_over) {
    start_scripted_device();
    pane shown = open_pane(0, GESSO_FORMAT_RGBA8);
    show(shown, RED);
    script.at_acquire = VK_TIMEOUT;
    EXPECT_SHOWN(show(shown, GREEN), RED);

    script.at_acquire = VK_ERROR_OUT_OF_DATE_KHR;
    script.no_area = true;
    EXPECT_SHOWN(show(shown, GREEN), RED);
    EXPECT_SHOWN(show(shown, GREEN), RED);
    EXPECT_EQ(script.presents, 1);
    script.no_area = false;
    EXPECT_SHOWN(show(shown, BLUE), BLUE);
    EXPECT_EQ(script.swapchains, 2);
    close_pane(shown);
}

CASE_WITHOUT_DEVICE(vulkan_windows, share_one_present_and_one_wait_for_vsync) {
    start_scripted_device();
    pane panes[] = {open_pane(0, GESSO_FORMAT_RGBA8), open_pane(1, GESSO_FORMAT_RGBA8_SRGB)};
    for (int round = 0; round < 4; round++) {
        fill(panes[0], RED);
        EXPECT_SHOWN(show(panes[1], BLUE), BLUE);
        EXPECT(script.mode != VK_PRESENT_MODE_FIFO_KHR);
        EXPECT_SHOWN(panes[0], RED);
        EXPECT_SHOWN(show(panes[0], GREEN), GREEN);
        EXPECT_SHOWN(show(panes[1], GREEN), GREEN);
    }
    EXPECT_EQ(script.presents, 4 * 3);
    EXPECT_EQ(script.presented_windows, 4 * 4);
    EXPECT_EQ(script.swapchains, 2); /* taking turns remade none */

    for (int i = 0; i < 2 * 3; i++) { /* but each now paces for good */
        show(panes[i / 3], WHITE);
    }
    EXPECT_EQ(script.swapchains, 3);
    EXPECT_EQ(script.mode, VK_PRESENT_MODE_FIFO_KHR);
    gesso_surface_set_vsync(panes[0].surface, false);
    EXPECT_SHOWN(show(panes[0], CYAN), CYAN);
    EXPECT(script.mode != VK_PRESENT_MODE_FIFO_KHR);
    close_pane(panes[0]);
    close_pane(panes[1]);
}

CASE_WITHOUT_DEVICE(vulkan_windows, can_be_shown_by_a_queue_of_another_family) {
    start_scripted_device();
    pane shown = open_pane(0, GESSO_FORMAT_RGBA8);
    gso_vk.adapter.present_family = 1;
    gso_vk.present_queue = (VkQueue)&script;
    EXPECT_SHOWN(show(shown, RED), RED);
    EXPECT(script.shared_by_two);
    EXPECT(script.present_queue == (VkQueue)&script);
    close_pane(shown);
}

CASE_WITHOUT_DEVICE(vulkan_windows, a_lack_of_memory_costs_one_frame) {
    start_scripted_device();
    pane shown = open_pane(0, GESSO_FORMAT_RGBA8);
    VkResult *const calls[] = {&script.at_creation, &script.at_acquire, &script.at_present};
    for (uint32_t i = 0; i < COUNT_OF(calls); i++) {
        note("call %u", i);
        *calls[i] = VK_ERROR_OUT_OF_DEVICE_MEMORY;
        fill(shown, RED);
        EXPECT_REFUSED(GESSO_ERROR_MEMORY, "window", gesso_frame_end());
        EXPECT_SHOWN(show(shown, RGBA(0, 255, i, 255)), RGBA(0, 255, i, 255));
    }
    close_pane(shown);
}

CASE_WITHOUT_DEVICE(vulkan_windows, each_call_can_lose_the_device) {
    VkResult *const calls[] = {&script.at_creation, &script.at_acquire, &script.at_present};
    for (uint32_t i = 0; i < COUNT_OF(calls); i++) {
        start_scripted_device();
        note("call %u", i);
        pane panes[] = {open_pane(0, GESSO_FORMAT_RGBA8), open_pane(1, GESSO_FORMAT_RGBA8)};
        fill(panes[0], RED);
        fill(panes[1], RED);
        *calls[i] = VK_ERROR_DEVICE_LOST;
        EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "", gesso_frame_end());
        EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "lost", gesso_finish());
        gesso_shutdown();
        XDestroyWindow(x11, panes[0].window);
        XDestroyWindow(x11, panes[1].window);
        XSync(x11, False);
    }
}

/* Xlib's own handler is in place, so any X error would end the runner. */
CASE_WITHOUT_DEVICE(vulkan_windows, a_window_that_is_gone_is_an_error) {
    start_scripted_device();
    pane shown = open_pane(0, GESSO_FORMAT_RGBA8);
    show(shown, RED);
    XDestroyWindow(x11, shown.window);
    XSync(x11, False);
    gesso_surface_set_vsync(shown.surface, false); /* some drivers notice only on a remake */
    fill(shown, GREEN);
    EXPECT_REFUSED(GESSO_ERROR_DISPLAY, "window", gesso_frame_end());
    EXPECT_FILLED(read_picture(gesso_surface_texture(shown.surface)), GREEN);
    gesso_surface_destroy(shown.surface);
    EXPECT(gesso_frame_end());

    EXPECT_REFUSED(GESSO_ERROR_DISPLAY, "window", surface_on(shown.window, GESSO_FORMAT_RGBA8).id);
    gesso_shutdown();
    XSync(x11, False);
}
