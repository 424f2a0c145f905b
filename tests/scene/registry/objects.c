#include "harness/harness.h"
#include "harness/ledger.h"

#include <gesso/registry.h>

#include <string.h>

enum { HERD = 2000, HUGE_BYTES = 100001 };

typedef struct pet {
    _Alignas(16) float age;
    gesso_object companion; /* destroyed along with it */
} pet;

static char story[64];
static char failing; /* the letter of the step that fails */

static bool step(char letter) {
    if (strlen(story) + 1 < sizeof story) {
        story[strlen(story)] = letter;
    }
    return letter != failing || gesso_report(GESSO_ERROR_USAGE, "pet", "it will not");
}

static void expect_story(const char *expected) {
    EXPECT_TEXT(story, expected);
    memset(story, 0, sizeof story);
}

static bool start(void) {
    return step('<');
}

static void stop(void) {
    step('>');
}

static bool create(void *state) {
    EXPECT(((pet *)state)->age == 0 && (uintptr_t)state % _Alignof(pet) == 0);
    return step('c');
}

static bool copy(void *state, const void *original) {
    EXPECT(state != original && ((pet *)state)->age == ((const pet *)original)->age);
    return step('k');
}

static void destroy(void *state) {
    step('d');
    gesso_object_destroy(((pet *)state)->companion);
}

static void update(void *state, float seconds) {
    ((pet *)state)->age += seconds;
}

static void draw_and_die(void *state, const gesso_slice *slice) {
    (void)slice;
    step('D');
    gesso_object_destroy(gesso_object_of(state));
}

GESSO_REGISTER_TYPE(.class_name = "pet", .name = "mayfly", .state_size = sizeof(pet),
                    .start = start, .stop = stop, .create = create, .clone = copy,
                    .destroy = destroy, .update = update, .draw = draw_and_die);
GESSO_REGISTER_TYPE(.class_name = "heirloom", .name = "heirloom", .state_size = sizeof(pet),
                    .destroy = destroy);
GESSO_REGISTER_TYPE(.class_name = "flea", .name = "flea", .state_size = 3);
GESSO_REGISTER_TYPE(.class_name = "gnat", .name = "gnat", .state_size = 64, .draw = draw_and_die);
GESSO_REGISTER_TYPE(.class_name = "whale", .name = "whale", .state_size = HUGE_BYTES);
GESSO_REGISTER_TYPE(.class_name = "galaxy", .name = "galaxy", .state_size = SIZE_MAX);

static pet *pet_of(gesso_object object) {
    pet *state = gesso_object_state(object);
    REQUIRE(state != NULL);
    return state;
}

CASE_WITHOUT_DEVICE(objects, live_and_are_cloned) {
    static const int SHARED = 7;
    gesso_object first = gesso_object_create_with(gesso_type_of_class("pet"), &SHARED);
    gesso_object_update(first, 2);
    gesso_object second = gesso_object_clone(first);
    gesso_object_update(second, 1);
    EXPECT(pet_of(first)->age == 2 && pet_of(second)->age == 3);
    EXPECT(gesso_prototype_of(pet_of(second)) == &SHARED);
    EXPECT_EQ(gesso_object_of(pet_of(second)).id, second.id);

    gesso_object_destroy(first);
    gesso_object third = gesso_object_create("pet");
    EXPECT(gesso_prototype_of(pet_of(third)) == NULL && !gesso_object_exists(first));
    pet_of(second)->companion = third;
    pet_of(third)->companion = second;
    gesso_object_destroy(second);
    expect_story("<ckdcdd>");

    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "destroyed", gesso_object_state(third));
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "destroyed", gesso_object_destroy(third));
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "zero", gesso_object_clone((gesso_object){0}).id);
    gesso_object_destroy((gesso_object){0});
}

CASE_WITHOUT_DEVICE(objects, that_fail_leave_nothing) {
    failing = '<';
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "pet", gesso_object_create("pet").id);
    expect_story("<");
    failing = 'c';
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "pet", gesso_object_create("pet").id);
    expect_story("<c>");
    failing = 'k';
    gesso_object object = gesso_object_create("pet");
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "pet", gesso_object_clone(object).id);
    gesso_object_destroy(object);
    expect_story("<ckd>");
    failing = 0;

    object = gesso_object_create("heirloom");
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "heirloom clone", gesso_object_clone(object).id);
    gesso_object_destroy(object);
    expect_story("d");
    EXPECT_REFUSED(GESSO_ERROR_MEMORY, "galaxy", gesso_object_create("galaxy").id);
}

CASE_WITHOUT_DEVICE(objects, leave_every_renderer_when_destroyed) {
    gesso_renderer renderers[] = {gesso_renderer_create(), gesso_renderer_create()};
    gesso_object pets[4];
    for (int i = 0; i < 4; i++) {
        pets[i] = gesso_object_create("pet");
        EXPECT(gesso_object_subscribe(pets[i], renderers[0]));
        EXPECT(gesso_object_subscribe(pets[i], renderers[1]));
    }
    gesso_object_unsubscribe(pets[3], renderers[0]);
    EXPECT(!gesso_object_has_subscribed(pets[3], renderers[0]));
    EXPECT(gesso_object_has_subscribed(pets[3], renderers[1]));
    pet_of(pets[0])->companion = pets[1];
    gesso_renderer_draw(renderers[0], (gesso_pass){1}, &(gesso_frame){.width = 1, .height = 1});
    EXPECT(gesso_renderer_count(renderers[0]) == 0 && gesso_renderer_count(renderers[1]) == 1);

    gesso_object flea = gesso_object_create("flea");
    EXPECT_REFUSED(GESSO_ERROR_USAGE, "flea draw", gesso_object_subscribe(flea, renderers[0]));
    gesso_renderer_destroy(renderers[0]);
    gesso_renderer_destroy(renderers[1]);
    gesso_object_destroy(flea);
    gesso_object_destroy(pets[3]);
    expect_story("<ccccDddDdd>");
}

CASE_WITHOUT_DEVICE(objects, stay_where_they_are_and_keep_apart) {
    gesso_object *herd = scratch(HERD * sizeof *herd);
    uint8_t **states = scratch(HERD * sizeof *states);
    for (size_t i = 0; i < HERD; i++) {
        herd[i] = gesso_object_create(i % 100 ? "flea" : "whale");
        states[i] = gesso_object_state(herd[i]);
        REQUIRE(states[i] != NULL);
        memset(states[i], (uint8_t)i, gesso_object_type(herd[i])->state_size);
    }
    EXPECT(!gesso_object_exists((gesso_object){herd[0].id + 200}));
    EXPECT(!gesso_object_exists((gesso_object){UINT64_MAX}));
    for (size_t i = 0; i < HERD; i++) {
        REQUIRE(gesso_object_state(herd[i]) == states[i]);
        EXPECT_EQ(states[i][gesso_object_type(herd[i])->state_size - 1], (uint8_t)i);
        gesso_object_destroy(herd[i]);
        EXPECT(!gesso_object_exists((gesso_object){(uint32_t)herd[i].id}));
    }
}

CASE_WITHOUT_DEVICE(objects, give_their_memory_back_though_a_few_stay) {
    enum { SWARM = 50000, TWO_PAGES_AND_TABLES = 64 << 10 };
    gesso_object *swarm = scratch(SWARM * sizeof *swarm);
    REQUIRE(ledger_open());
    gesso_renderer renderer = gesso_renderer_create();
    for (size_t i = 0; i < SWARM; i++) {
        swarm[i] = gesso_object_create("gnat");
        gesso_object_subscribe(swarm[i], renderer);
    }
    EXPECT(ledger_bytes() > (size_t)SWARM * 64);
    for (size_t i = 0; i < SWARM - 1; i++) {
        gesso_object_destroy(swarm[i]);
    }
    note("%zu bytes are held", ledger_bytes());
    EXPECT(ledger_bytes() <= TWO_PAGES_AND_TABLES);
    EXPECT(!gesso_object_exists(swarm[0]) &&
           gesso_object_has_subscribed(swarm[SWARM - 1], renderer));
    gesso_object_destroy(swarm[SWARM - 1]);
    gesso_renderer_destroy(renderer);
    EXPECT(gesso_set_allocator(NULL));
}

/* At some counts each page is full, so that the passing object is alone in its own. */
CASE_WITHOUT_DEVICE(objects, that_come_and_go_one_at_a_time_allocate_nothing) {
    gesso_object *herd = scratch(HERD * sizeof *herd);
    REQUIRE(ledger_open());
    size_t allocations = 0;
    for (size_t i = 0; i < HERD; i++) {
        herd[i] = gesso_object_create("flea");
        gesso_object_destroy(gesso_object_create("flea"));
        ledger_plan(FAULT_HOST, SIZE_MAX);
        gesso_object_destroy(gesso_object_create("flea"));
        allocations += ledger_seen();
    }
    ledger_plan(FAULT_NONE, 0);
    EXPECT_EQ(allocations, 0);
    for (size_t i = 0; i < HERD; i++) {
        gesso_object_destroy(herd[i]);
    }
    EXPECT(gesso_set_allocator(NULL));
}

CASE_WITHOUT_DEVICE(objects, leave_the_renderers_that_remain_of_many) {
    gesso_renderer *renderers = scratch(HERD * sizeof *renderers);
    gesso_object gnat = gesso_object_create("gnat");
    for (size_t i = 0; i < HERD; i++) {
        renderers[i] = gesso_renderer_create();
        gesso_object_subscribe(gnat, renderers[i]);
    }
    for (size_t i = 1; i < HERD; i += 2) {
        gesso_renderer_destroy(renderers[i]);
    }
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "destroyed", gesso_object_subscribe(gnat, renderers[1]));
    EXPECT(gesso_object_has_subscribed(gnat, renderers[0]));
    gesso_object_destroy(gnat);
    for (size_t i = 0; i < HERD; i += 2) {
        EXPECT_EQ(gesso_renderer_count(renderers[i]), 0);
        gesso_renderer_destroy(renderers[i]);
    }
}
