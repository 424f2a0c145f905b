#include "support.h"

#include <stdio.h>

CASE_WITHOUT_DEVICE(prototypes, defaults_need_no_file) {
    gesso_object first = gesso_object_create("chest");
    chest *state = gesso_object_state(first);
    const chest_kind *kind = gesso_prototype_of(state);
    EXPECT(state->small == -1 && state->weight == 1.5F && state->place[2] == 3);
    EXPECT(kind->slots == 8 && gesso_map_get(kind->price, "iron") == 1);
    EXPECT(!gesso_object_prototype_id(first));

    gesso_map_set(&state->contents, "stone", 2);
    gesso_map_set(&state->contents, "brick", 1);
    gesso_object second = gesso_object_clone(first);
    gesso_string_set(&state->label, "changed");
    gesso_map_remove(&state->contents, "stone");
    EXPECT(state->contents.count == 1);
    gesso_object_destroy(first);

    state = gesso_object_state(second);
    EXPECT_TEXT(state->label, "plain");
    EXPECT_TEXT(state->tags.items[0], "new");
    EXPECT(gesso_map_get(state->contents, "stone") == 2);
    EXPECT_TEXT(((const chest_kind *)gesso_prototype_of(state))->title, "Chest");
    gesso_object_destroy(second);
}

CASE_WITHOUT_DEVICE(prototypes, reloading_is_all_or_nothing) {
    gesso_prototypes set = gesso_prototypes_create();
    const char *path = put_file("@-kinds.json", KINDS(BOX ", {'id': 'spare', 'type': 'chest'}"));
    REQUIRE(gesso_prototypes_load(set, path));
    gesso_object box = gesso_prototypes_spawn(set, "box");
    const chest_kind *kind = gesso_prototype_of(gesso_object_state(box));
    EXPECT(kind == gesso_prototypes_find(set, "box", NULL));

    put_file("@-kinds.json", KINDS("{'id': 'box', 'type': 'chest', 'slots': 20, 'title': 'Big'}"));
    EXPECT(gesso_prototypes_reload(set));
    EXPECT(kind->slots == 20 && gesso_prototypes_ids(set, NULL, 0) == 1);

    static const char *const BAD[][2] = {
        {KINDS(BOX ", {'id': 'b', 'type': 'chest', 'slots': 'x'}"), "slots whole"},
        {KINDS("{'id': 'other', 'type': 'chest'}"), "box gone"},
        {KINDS("{'id': 'box', 'type': 'model'}"), "box stay chest"},
        {"{'version': 1, 'proto", "kinds.json:1:"},
    };
    for (size_t i = 0; i < COUNT_OF(BAD); i++) {
        put_file("@-kinds.json", BAD[i][0]);
        EXPECT_REFUSED(GESSO_ERROR_FILE, BAD[i][1], gesso_prototypes_load(set, path));
        EXPECT_EQ(kind->slots, 20);
    }
    const char *more = put_file("@-more.json", KINDS("{'id': 'new', 'type': 'chest'}, " BOX));
    EXPECT_REFUSED(GESSO_ERROR_FILE, "more.json duplicate box kinds.json",
                   gesso_prototypes_load(set, more));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "new box", gesso_prototypes_spawn(set, "new").id);

    gesso_prototypes_destroy(set);
    EXPECT_TEXT(kind->title, "Big");
    EXPECT_REFUSED(GESSO_ERROR_HANDLE, "destroyed", gesso_prototypes_reload(set));
    gesso_object_destroy(box);
}

CASE_WITHOUT_DEVICE(prototypes, each_of_many_is_found) {
    enum { COUNT = 100 };
    char text[4000] = "{'version': 1, 'prototypes': [";
    for (int i = 0; i < COUNT; i++) {
        snprintf(text + strlen(text), 48, "{'id':'%d','type':'chest','slots':%d},%s", i, i,
                 i == COUNT - 1 ? "]}" : "");
    }
    gesso_world world = load_texts(text, LEVEL(""), NULL);
    for (int i = 0; i < COUNT; i++) {
        snprintf(text, sizeof text, "%d", i);
        gesso_object object = gesso_world_spawn(world, text);
        REQUIRE(object.id);
        EXPECT_TEXT(gesso_object_prototype_id(object), text);
        EXPECT_EQ(((const chest_kind *)gesso_prototype_of(gesso_object_state(object)))->slots, i);
    }
    gesso_world_destroy(world);
}

CASE_WITHOUT_DEVICE(prototypes, files_load_as_people_type_them) {
    put_file("@-木箱.json", "\xEF\xBB\xBF// kinds\r\n{'prototypes': [\r\n"
                            "{'slots': 1.2e1, 'type': 'chest', 'id': 'größe', /* x */},\r\n"
                            "], 'version': 1.0,}\r\n");
    gesso_world world = gesso_world_load(
        put_file("saves/@-été.json",
                 "\xEF\xBB\xBF{'version': 1, 'prototypes': ['..\\\\@-木箱.json', '../@-木箱.json'],"
                 "'objects': [{'weight': 2, 'prototype': 'gr\\u00f6\\u00dfe',},]} // end"),
        NULL);
    const chest *state = state_at(world, 0);
    EXPECT(state->weight == 2 && ((const chest_kind *)gesso_prototype_of(state))->slots == 12);
    gesso_world_destroy(world);
}
