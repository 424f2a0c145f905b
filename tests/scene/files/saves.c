#include "support.h"

#include <float.h>
#include <locale.h>
#include <math.h>

static const char *objects_in(const char *path) {
    const char *objects = strstr(text_of(path), "\"objects\"");
    REQUIRE(objects);
    return objects;
}

CASE_WITHOUT_DEVICE(saves, version_1_loads_and_is_written_alike_in_any_locale) {
    /* Windows always has such a locale. */
    setlocale(LC_NUMERIC, setlocale(LC_NUMERIC, "de_DE.UTF-8") ? NULL : "German");
    gesso_world world = gesso_world_load(FIXTURES "/save-1.json", NULL);
    EXPECT(gesso_world_save(world, path_of("@-save.json")));
    setlocale(LC_NUMERIC, "C");

    const chest *state = state_at(world, 0);
    EXPECT(state->open && state->small == INT32_MIN && state->count == UINT32_MAX);
    EXPECT(state->debt == INT64_MIN && state->serial == UINT64_MAX);
    EXPECT(state->weight == 0.1F && state->age == 0x1p-1074);
    EXPECT(signbit(state->place[1]) && state->place[2] == FLT_MAX);
    EXPECT_TEXT(state->label, "größe \"1\"\n");
    EXPECT(state->history.count == 2 && state->history.items[0] == 0.1 + 0.2);
    EXPECT(state->tags.count == 2 && gesso_map_get(state->contents, "stone") == 7);
    EXPECT_TEXT(objects_in(path_of("@-save.json")), objects_in(FIXTURES "/save-1.json"));
    gesso_world_destroy(world);
}

static uint64_t finite_bits(size_t index) {
    /* One bit of each exponent is clear, and which one varies. */
    uint64_t cleared = (uint64_t)1 << (62 - index % 8) | (uint64_t)1 << (30 - index % 8);
    return (index + 1) * 0x9E3779B97F4A7C15U & ~cleared;
}

CASE_WITHOUT_DEVICE(saves, numbers_keep_every_bit) {
    enum { COUNT = 3000 };
    gesso_world world = load_texts(KINDS(BOX), LEVEL(""), NULL);
    for (size_t i = 0; i < COUNT; i++) {
        chest *state = gesso_object_state(gesso_world_spawn(world, "box"));
        state->serial = finite_bits(i);
        state->count = (uint32_t)state->serial;
        memcpy(&state->age, &state->serial, sizeof state->age);
        memcpy(&state->weight, &state->count, sizeof state->weight);
    }
    EXPECT(gesso_world_save(world, path_of("saves/deep/@.json")));
    gesso_world_destroy(world);
    EXPECT(strstr(text_of(path_of("saves/deep/@.json")), expand("['../../@-kinds.json']")) != NULL);

    world = gesso_world_load(path_of("saves/deep/@.json"), NULL);
    gesso_object *objects = scratch(COUNT * sizeof *objects);
    REQUIRE(gesso_world_objects(world, objects, COUNT) == COUNT);
    for (size_t i = 0; i < COUNT; i++) {
        const chest *state = gesso_object_state(objects[i]);
        EXPECT(state->serial == finite_bits(i) && state->count == (uint32_t)state->serial);
        EXPECT_BYTES(&state->age, &state->serial, sizeof state->age);
        EXPECT_BYTES(&state->weight, &state->count, sizeof state->weight);
    }
    gesso_world_destroy(world);
}

CASE_WITHOUT_DEVICE(saves, what_could_not_be_loaded_leaves_the_old_file) {
    gesso_world world = load_texts(KINDS(BOX), LEVEL("{'prototype': 'box'}"), NULL);
    const char *path = put_file("@-save.json", "old");
    chest *state = state_at(world, 0);
    state->place[1] = NAN;
    EXPECT_REFUSED(GESSO_ERROR_FILE, "place objects[0] finite", gesso_world_save(world, path));
    state->place[1] = 0;
    state->age = INFINITY;
    EXPECT_REFUSED(GESSO_ERROR_FILE, "age finite", gesso_world_save(world, path));
    state->age = 0;
    gesso_string_set(&state->label, "\xFF");
    EXPECT_REFUSED(GESSO_ERROR_FILE, "label UTF-8", gesso_world_save(world, path));
    gesso_string_set(&state->label, "");
    EXPECT_TEXT(text_of(path), "old");

    EXPECT_REFUSED(GESSO_ERROR_FILE, "prototype files",
                   gesso_world_save(world, path_of("saves/../@-kinds.json")));
    EXPECT_REFUSED(GESSO_ERROR_FILE, "nowhere", gesso_world_save(world, path_of("nowhere/a.json")));
    gesso_world_destroy(world);
}

static void count_notice(const char *message, void *count) {
    EXPECT(strstr(message, "\"fuel\"") || strstr(message, "\"amount\""));
    ++*(int *)count;
}

CASE_WITHOUT_DEVICE(saves, fields_can_be_gained_lost_and_renamed) {
    static const char OLD[] = LEVEL(
        "{'prototype': 'box', 'fuel': 'first', 'open': true},"
        "{'prototype': 'box', 'amount': 9, 'height': 2, 'fuel': {'a': [123456789012345678901]}},"
        "{'prototype': 'box', 'amount': 1, 'count': 5}");
    int notices = 0;
    gesso_world_options options = {.notice = count_notice, .user = &notices};
    gesso_world world = load_texts(KINDS(BOX), OLD, &options);
    EXPECT_EQ(notices, 2);
    const chest *second = state_at(world, 1);
    EXPECT(second->count == 9 && second->weight == 1.5F);
    EXPECT_EQ(((chest *)state_at(world, 2))->count, 5);

    gesso_world_clone(world, object_at(world, 1));
    gesso_world_update(world, 2);
    EXPECT(gesso_world_objects(world, NULL, 0) == 3 && second->age == 2);
    EXPECT(gesso_world_save(world, path_of("@-save.json")));
    gesso_world_destroy(world);

    const char *saved = text_of(path_of("@-save.json"));
    const char *kept = expand("'height': 2, 'fuel': {'a':[123456789012345678901]}}");
    EXPECT(strstr(saved, kept) && strstr(strstr(saved, kept) + 1, kept) && !strstr(saved, "first"));

    options.strict = true;
    EXPECT_REFUSED(GESSO_ERROR_FILE, "fuel", load_texts(KINDS(BOX), OLD, &options).id);
    const char *one = LEVEL("{'prototype': 'box', 'fuel': 1}");
    EXPECT_ERROR(GESSO_ERROR_FILE, "fuel kept", world = load_texts(KINDS(BOX), one, NULL));
    EXPECT_EQ(gesso_world_objects(world, NULL, 0), 1);
    gesso_world_destroy(world);
}
