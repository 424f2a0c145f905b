/* What Direct3D is spared: devices that nobody needs, and a thread that spins. */
#include "d3d11_layer.h"
#include "os/os.h"

#include <gesso/native_d3d11.h>
#include <string.h>

CASE(d3d11_waiting, listing_adapters_makes_no_device) {
    static const uint8_t return_e_fail[] = {0xB8, 0x05, 0x40, 0x00, 0x80, 0xC3};
    uint8_t real[sizeof return_e_fail];
    void *create =
        (void *)(uintptr_t)GetProcAddress(GetModuleHandleW(L"d3d11.dll"), "D3D11CreateDevice");
    DWORD protection = 0;
    gesso_shutdown();
    REQUIRE(VirtualProtect(create, sizeof real, PAGE_EXECUTE_READWRITE, &protection));
    memcpy(real, create, sizeof real);
    memcpy(create, return_e_fail, sizeof real);
    size_t listed = gesso_adapters(NULL, 0);
    bool works = gesso_probe(NULL);
    memcpy(create, real, sizeof real);
    VirtualProtect(create, sizeof real, protection, &protection);
    EXPECT(listed > 0 && !works);
}

enum { BUSY_NS = 15 * 1000 * 1000 };

static uint64_t busy_until;
static unsigned polls;

static HRESULT STDMETHODCALLTYPE answer_late(void) {
    polls++;
    return gso_clock_ns() < busy_until ? S_FALSE : S_OK;
}

/* A slower machine only polls less. One that spins polls many thousand times. */
CASE(d3d11_waiting, a_wait_for_the_gpu_sleeps) {
    REQUIRE(gesso_finish());
    const void *entry = &gesso_d3d11_get_context()->lpVtbl->GetData;
    method *real = replace_method(entry, (method *)answer_late);
    polls = 0;
    busy_until = gso_clock_ns() + BUSY_NS;
    bool finished = gesso_finish();
    replace_method(entry, real);
    EXPECT(finished && polls > 0 && polls <= 2 * BUSY_NS / GSO_NAP_NS);
}
