/* Devices that come and go leave nothing behind. */
#include "effort.h"
#include "harness/ledger.h"
#include "process.h"
#include "tour.h"

#include <stdio.h>

/* The first few load libraries and fill the driver's caches. */
enum { WARM_UP = 3, MOST_GROWTH = 4 << 20 };

static void expect_flat(void (*round)(void)) {
    for (int i = 0; i < WARM_UP; i++) {
        round();
    }
    size_t held = ledger_bytes();
    size_t resident = resident_bytes();
    size_t handles = system_handles();
    size_t rounds = effort(4, 100);
    for (size_t i = 0; i < rounds; i++) {
        round();
    }
    printf("    after %zu: resident %zu to %zu KB, handles %zu to %zu\n", rounds, resident >> 10,
           resident_bytes() >> 10, handles, system_handles());
    EXPECT_EQ(ledger_bytes(), held);
    EXPECT(system_handles() <= handles);
    EXPECT(resident_bytes() <= resident + MOST_GROWTH);
}

static void start_tour_and_stop(void) {
    REQUIRE(gesso_init(&device_limits));
    EXPECT(tour_run());
    gesso_shutdown();
    EXPECT_EQ(ledger_blocks(), 0);
}

CASE_WITHOUT_DEVICE(restarts, by_shutdown_and_init) {
    REQUIRE(ledger_open());
    expect_flat(start_tour_and_stop);
}

static tour kept;

static void lose_recover_and_draw(void) {
    gesso_lose_device();
    REQUIRE(gesso_recover(ignore_lost_contents, NULL));
    EXPECT(tour_frame(&kept));
}

CASE_WITHOUT_DEVICE(restarts, by_recovery) {
    gesso_desc desc = device_limits;
    desc.keep_copies = true;
    REQUIRE(ledger_open() && gesso_init(&desc));
    kept = tour_open();
    expect_flat(lose_recover_and_draw);
    tour_close(&kept);
}
