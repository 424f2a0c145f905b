/* A window's swap chain, whose images have the format of its colour mode. */
#ifndef GSO_DXGI_SWAP_CHAIN_H
#define GSO_DXGI_SWAP_CHAIN_H

#include <gesso/surface.h>

struct IDXGIFactory2;

typedef struct gso_swap_chain {
    struct IDXGISwapChain1 *chain;
    uintptr_t window;
    uint32_t width, height;
    gesso_color_mode mode;
    uint32_t flags; /* that it was made with */
    void *has_room; /* for low latency, a handle that is signalled when its queue is empty */
} gso_swap_chain;

/*
 * `device` is whatever this version of Direct3D presents from. `chain` has its window, size and
 * mode. Destroy it even after a failure.
 */
bool gso_swap_chain_create(gso_swap_chain *chain, struct IDXGIFactory2 *factory, void *device,
                           bool low_latency);
void gso_swap_chain_destroy(gso_swap_chain *chain);

/* Does nothing at the size that it has. No reference to an image may be left. */
bool gso_swap_chain_resize(gso_swap_chain *chain, uint32_t width, uint32_t height);

/*
 * With `vsync` the image never tears, but only a chain that `paces` waits for the display. It sets
 * `missed` if the image was dropped, as while the screen is locked.
 */
bool gso_swap_chain_present(gso_swap_chain *chain, bool vsync, bool paces, bool *missed);

#endif
