/* The DXGI factory and its adapters. */
#ifndef GSO_DXGI_ADAPTERS_H
#define GSO_DXGI_ADAPTERS_H

#include "d3d/dxgi/com.h"

#include <dxgi1_2.h>
#include <gesso/device.h>
#include <gesso/surface.h>

/* For the caller to release, or NULL on failure. */
IDXGIFactory2 *gso_dxgi_create_factory(void);

/* For the caller to release, or NULL past the last. The fastest is first, where Windows knows. */
IDXGIAdapter1 *gso_dxgi_adapter(IDXGIFactory2 *factory, UINT index);

/* It makes no device, which would wake a GPU that is asleep. */
gesso_adapter gso_dxgi_describe(IDXGIAdapter1 *adapter);

/* Adds what the window's monitor has. Before Windows 10, DXGI tells nothing of that. */
bool gso_dxgi_query_monitor(HWND window, gesso_surface_features *features);

/* Mesa's software Vulkan, which DXVK can run on. */
bool gso_dxgi_is_lavapipe(IDXGIAdapter1 *adapter);

/* The bytes that resources can live in. */
size_t gso_dxgi_memory(IDXGIAdapter1 *adapter);

#endif
