/* Each allocation of a whole program goes wrong in turn. */
#include "effort.h"
#include "harness/ledger.h"
#include "tour.h"

#include <stdio.h>
#include <stdlib.h>

static gesso_error_code first_error;
static size_t allocations_seen; /* of the planned kind, in the last run */

static void note_error(const gesso_error *error, void *user) {
    (void)user;
    first_error = first_error ? first_error : error->code;
    if (error->code == GESSO_ERROR_DRIVER) {
        FAIL("%s: %s", error->call, error->message);
    }
}

static void plan_fault(fault_kind kind, size_t at) {
    note("allocation %zu", at);
    first_error = GESSO_OK;
    gesso_set_error_handler(note_error, NULL);
    ledger_plan(kind, at);
}

/*
 * Returns whether the fault came. It must then have been reported, unless Gesso could do without
 * the memory, as when an arena that cannot grow gains a block instead.
 */
static bool end_fault(fault_kind kind, bool all_went_right) {
    gesso_error_code code = kind == FAULT_LOSS ? GESSO_ERROR_DEVICE_LOST : GESSO_ERROR_MEMORY;
    bool done_without = kind == FAULT_DEVICE && all_went_right && first_error == GESSO_OK;
    bool struck = ledger_struck();
    allocations_seen = ledger_seen();
    ledger_plan(FAULT_NONE, 0);
    watch_errors();
    EXPECT_EQ(first_error, struck && !done_without ? code : GESSO_OK);
    return struck;
}

static bool start(void) {
    gesso_desc desc = device_limits;
    desc.keep_copies = true;
    desc.debug = effort(false, true);
    return gesso_init(&desc);
}

static void stop(void) {
    gesso_shutdown();
    REQUIRE(ledger_blocks() == 0);
}

static void run_with_fault(fault_kind kind, size_t at) {
    plan_fault(kind, at);
    bool started = start();
    bool right = started && tour_run();
    bool struck = end_fault(kind, right);
    EXPECT(struck || right);

    REQUIRE(started ? gesso_recover(ignore_lost_contents, NULL) : start());
    EXPECT(tour_run());
    stop();
}

static void recover_with_fault(fault_kind kind, size_t at) {
    REQUIRE(start());
    tour made = tour_open();
    EXPECT(tour_frame(&made));
    gesso_lose_device();

    plan_fault(kind, at);
    bool recovered = gesso_recover(ignore_lost_contents, NULL);
    bool struck = end_fault(kind, false);
    EXPECT(recovered || struck);
    EXPECT_EQ(gesso_is_lost(), !recovered);

    /* With no device left, a program can give up as well as try again. */
    if (recovered || at % 2 == 0) {
        EXPECT(gesso_recover(ignore_lost_contents, NULL) && tour_frame(&made));
    }
    tour_close(&made);
    stop();
}

/* At the usual effort it takes only a few of the allocations. */
static void sweep(void (*run)(fault_kind kind, size_t at), fault_kind kind) {
    REQUIRE(ledger_open());
    run(kind, SIZE_MAX);
    size_t count = allocations_seen;
    EXPECT(count > 0);
    size_t step = effort(count / 3 + 1, 1);
    printf("    %zu allocations, in steps of %zu\n", count, step);
    for (size_t at = step / 2; at < count; at += step) {
        run(kind, at);
        EXPECT(allocations_seen > at);
    }
}

CASE_WITHOUT_DEVICE(allocations, each_on_the_host_can_fail) {
    sweep(run_with_fault, FAULT_HOST);
}

CASE_WITHOUT_DEVICE(allocations, all_on_the_host_can_fail) {
    sweep(run_with_fault, FAULT_HOST_ON);
}

CASE_WITHOUT_DEVICE(allocations, each_on_the_device_can_fail) {
    sweep(run_with_fault, FAULT_DEVICE);
}

CASE_WITHOUT_DEVICE(allocations, all_on_the_device_can_fail) {
    sweep(run_with_fault, FAULT_DEVICE_ON);
}

CASE_WITHOUT_DEVICE(allocations, each_can_lose_the_device) {
    sweep(run_with_fault, FAULT_LOSS);
}

CASE_WITHOUT_DEVICE(allocations, of_a_recovery_can_fail_on_the_host) {
    sweep(recover_with_fault, FAULT_HOST);
}

CASE_WITHOUT_DEVICE(allocations, of_a_recovery_can_fail_on_the_device) {
    sweep(recover_with_fault, FAULT_DEVICE);
}

CASE_WITHOUT_DEVICE(allocations, of_a_recovery_can_lose_the_device) {
    sweep(recover_with_fault, FAULT_LOSS);
}

static void *lose_device_if_armed(void *memory, size_t size, void *armed) {
    if (*(const bool *)armed) {
        gesso_lose_device();
    }
    return realloc(memory, size);
}

static void free_plainly(void *memory, void *user) {
    (void)user;
    free(memory);
}

/* The padded rows need memory to be repacked in, and so many must be submitted on the way. */
CASE_WITHOUT_DEVICE(allocations, a_loss_during_a_write_leaves_the_kept_texels) {
    enum { SIZE = 2048, LAYERS = 2, PITCH = 4 * SIZE + 4 };
    static bool armed;
    REQUIRE(
        gesso_set_allocator(&(gesso_allocator){lose_device_if_armed, free_plainly, NULL, &armed}));
    REQUIRE(start());
    gesso_texture texture = gesso_texture_create(&(gesso_texture_desc){
        .kind = GESSO_TEXTURE_ARRAY, .width = SIZE, .height = SIZE, .layers = LAYERS});
    const gesso_region corner = {.width = 1, .height = 1, .layers = 1};
    uint32_t texel = UINT32_MAX;
    *(uint32_t *)gesso_texture_lock(texture).data = texel;
    EXPECT(gesso_texture_finalize(texture));

    const size_t size = (size_t)PITCH * SIZE * LAYERS;
    const gesso_write_desc all = {
        .region.layers = LAYERS, .data = {scratch(size), size}, .pitch.row = PITCH};
    armed = true;
    EXPECT_REFUSED(GESSO_ERROR_DEVICE_LOST, "lost", gesso_texture_write(texture, &all));
    armed = false;
    REQUIRE(gesso_recover(ignore_lost_contents, NULL));
    texel = 0;
    EXPECT(gesso_texture_read(texture,
                              &(gesso_read_desc){.region = corner, .output = GESSO_OUTPUT(texel)}));
    EXPECT_EQ(texel, UINT32_MAX);
    gesso_texture_destroy(texture);
    gesso_shutdown();
}

static void *never(void *memory, size_t size, void *user) {
    (void)memory;
    (void)size;
    (void)user;
    return NULL;
}

CASE_WITHOUT_DEVICE(allocations, change_hands_only_while_none_is_held) {
    REQUIRE(ledger_open());
    uint8_t *block = gesso_allocate(3, 5);
    EXPECT(block && block[14] == 0 && ledger_bytes() == 15);
    EXPECT_REFUSED(GESSO_ERROR_STATE, "holds", gesso_set_allocator(NULL));
    gesso_free(block);
    EXPECT(!gesso_allocate(SIZE_MAX / 2, 4) && !gesso_reallocate(NULL, SIZE_MAX));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "deallocate",
                   gesso_set_allocator(&(gesso_allocator){.reallocate = never}));

    EXPECT(gesso_set_allocator(NULL));
    block = gesso_allocate(1, 1);
    EXPECT(block && ledger_blocks() == 0);
    gesso_free(block);
}
