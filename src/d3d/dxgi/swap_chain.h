/* A window's swap chain, whose images are R8G8B8A8_UNORM. */
#ifndef GSO_DXGI_SWAP_CHAIN_H
#define GSO_DXGI_SWAP_CHAIN_H

#include <stdbool.h>
#include <stdint.h>

struct IDXGIFactory2;

typedef struct gso_swap_chain {
    struct IDXGISwapChain1 *chain;
    uintptr_t window;
    uint32_t width, height;
    uint32_t flags; /* that it was made with */
} gso_swap_chain;

/* `device` is whatever this version of Direct3D presents from. */
bool gso_swap_chain_create(gso_swap_chain *chain, struct IDXGIFactory2 *factory, void *device,
                           uintptr_t window);
void gso_swap_chain_destroy(gso_swap_chain *chain);

/* False while the window is minimised, and once it has gone. */
bool gso_swap_chain_can_show(const gso_swap_chain *chain);

/* Does nothing at the size that it has. No reference to an image may be left. */
bool gso_swap_chain_resize(gso_swap_chain *chain, uint32_t width, uint32_t height);

/* With `vsync` the image never tears, but only a chain that `paces` waits for the display. */
bool gso_swap_chain_present(gso_swap_chain *chain, bool vsync, bool paces);

#endif
