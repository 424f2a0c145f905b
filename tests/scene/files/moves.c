/* Saves of a game that was installed in old/, and is now in new/. */
#include "support.h"

#define SLOTS(count) KINDS("{'id': 'box', 'type': 'chest', 'slots': " #count "}")
#define NAMING(names) "{'version': 1, 'prototypes': [" names "], 'objects': [{'prototype': 'box'}]}"

/* Tells which file a level's first object came from. It is 0 if the level does not load. */
static int32_t slots_in(const char *path, const gesso_world_options *options) {
    gesso_world world = gesso_world_load(path, options);
    int32_t slots =
        world.id ? ((const chest_kind *)gesso_prototype_of(state_at(world, 0)))->slots : 0;
    gesso_world_destroy(world);
    return slots;
}

static int32_t slots_of(const char *level) {
    return slots_in(put_file("saves/@.json", level), NULL);
}

static const char *save_as(const char *level, const char *name) {
    gesso_world world = gesso_world_load(level, NULL);
    EXPECT(gesso_world_save(world, path_of(name)));
    gesso_world_destroy(world);
    return text_of(path_of(name));
}

static void install_both(void) {
    put_file("old/kinds/@.json", SLOTS(1));
    put_file("new/kinds/@.json", SLOTS(2));
    put_file("new/@.json", SLOTS(3));
    REQUIRE(gesso_set_prototype_folder(FOLDER "/new"));
}

CASE_WITHOUT_DEVICE(moves, a_save_follows_the_game_and_can_itself_be_moved) {
    install_both();
    REQUIRE(gesso_set_prototype_folder(FOLDER "/saves/../old/"));
    const char *text = save_as(put_file("old/@.json", NAMING("'kinds/@.json'")), "saves/@.json");
    EXPECT(strstr(text, expand("['../old/./kinds/@.json']")) != NULL);

    REQUIRE(gesso_set_prototype_folder(FOLDER "/new"));
    EXPECT_EQ(slots_in(path_of("saves/@.json"), NULL), 2);
    EXPECT_EQ(slots_in(put_file("saves/deep/@.json", text), NULL), 2);

    /* To a program that names no folder, it is a path like any other. */
    REQUIRE(gesso_set_prototype_folder(NULL));
    EXPECT_EQ(slots_in(path_of("saves/@.json"), NULL), 1);
}

CASE_WITHOUT_DEVICE(moves, only_a_way_into_the_folder_is_marked) {
    install_both();
    const char *level = put_file("saves/@.json", NAMING("'../new/kinds/@.json'"));
    EXPECT(strstr(save_as(level, "new/@-level.json"), expand("['kinds/@.json']")) != NULL);
    EXPECT(strstr(save_as(level, "@-save.json"), expand("['new/./kinds/@.json']")) != NULL);

    /* A file from elsewhere is not taken for its namesake in the folder. */
    put_file("saves/@.json", NAMING("'../old/kinds/@.json'"));
    EXPECT(strstr(save_as(level, "@-save.json"), expand("['old/kinds/@.json']")) != NULL);
    EXPECT_EQ(slots_in(path_of("@-save.json"), NULL), 1);
    EXPECT_EQ(slots_in(put_file("old/kinds/@-level.json", NAMING("'./@.json'")), NULL), 1);
    gesso_set_prototype_folder(NULL);
}

static void count_notice(const char *message, void *count) {
    EXPECT(strstr(message, "game-1.0/data/kinds/boxes.json' is not there") != NULL);
    EXPECT(strstr(message, "/game/kinds/boxes.json' is used") != NULL);
    ++*(int *)count;
}

CASE_WITHOUT_DEVICE(moves, saves_from_another_machine_open) {
    int notices = 0;
    gesso_world_options options = {.notice = count_notice, .user = &notices};
    const char *stranded = FIXTURES "/save-1-stranded.json";
    EXPECT_REFUSED(GESSO_ERROR_FILE, "read game-1.0", slots_in(stranded, NULL));

    REQUIRE(gesso_set_prototype_folder(FIXTURES "/game"));
    EXPECT_EQ(slots_in(FIXTURES "/save-1-marked.json", &options), 21);
    EXPECT_EQ(notices, 0);
    EXPECT_EQ(slots_in(stranded, &options), 21);
    EXPECT_EQ(notices, 1);
    EXPECT(strstr(save_as(stranded, "saves/@.json"), "/game/./kinds/boxes.json\"]") != NULL);
    EXPECT_EQ(slots_in(FIXTURES "/save-1.json", NULL), 8);
    gesso_set_prototype_folder(NULL);
}

CASE_WITHOUT_DEVICE(moves, a_lost_path_is_matched_by_its_longest_end) {
    install_both();
    EXPECT_EQ(slots_of(NAMING("'../../gone/kinds/@.json'")), 2);
    EXPECT_EQ(slots_of(NAMING("'Q:/Games/gone/kinds/@.json'")), 2);
    EXPECT_EQ(slots_of(NAMING("'..\\\\gone\\\\kinds\\\\@.json'")), 2);
    EXPECT_EQ(slots_of(NAMING("'/gone/@.json'")), 3);
    gesso_set_prototype_folder(NULL);
}

CASE_WITHOUT_DEVICE(moves, a_missing_file_is_not_mistaken_for_another) {
    install_both();
    EXPECT_REFUSED(GESSO_ERROR_FILE, "prototypes[0] no file 'extra/ /new/' gone",
                   slots_of(NAMING("'../gone/./extra/@.json'")));
    EXPECT_REFUSED(GESSO_ERROR_FILE, "prototypes[0] read mod/",
                   slots_of(NAMING("'mod/@.json', '../gone/./@.json'")));
    EXPECT_REFUSED(GESSO_ERROR_FILE, "prototypes[1] read mod/",
                   slots_of(NAMING("'../gone/@.json', 'mod/@.json'")));
    /* What the folder lacks is still read from where the save says. */
    put_file("old/@-dropped.json", SLOTS(4));
    EXPECT_EQ(slots_of(NAMING("'../old/./@-dropped.json'")), 4);
    gesso_set_prototype_folder(NULL);
}

CASE_WITHOUT_DEVICE(moves, no_name_climbs_out_of_the_folder) {
    static const char *const LEVELS[] = {
        NAMING("'gone/a/./../@-outside.json'"),
        NAMING("'gone/a/./kinds/../../@-outside.json'"),
        NAMING("'gone/a/./..\\\\@-outside.json'"),
        NAMING("'gone/a/./.. /@-outside.json'"),
        NAMING("'gone/a/b/../@-outside.json'"),
        NAMING("'gone/./'"),
        NAMING("'gone/./kinds'"),
    };
    install_both();
    put_file("@-outside.json", SLOTS(5));
    for (size_t i = 0; i < COUNT_OF(LEVELS); i++) {
        note("%s", LEVELS[i]);
        EXPECT_REFUSED(GESSO_ERROR_FILE, "prototypes[0] gone", slots_of(LEVELS[i]));
    }
    gesso_set_prototype_folder(NULL);
}

CASE_WITHOUT_DEVICE(moves, a_bad_folder_changes_nothing) {
    install_both();
    EXPECT_REFUSED(GESSO_ERROR_FILE, "nowhere", gesso_set_prototype_folder(FOLDER "/nowhere"));
    EXPECT_REFUSED(GESSO_ERROR_FILE, "folder", gesso_set_prototype_folder(""));
    EXPECT_REFUSED(GESSO_ERROR_FILE, "is a file",
                   gesso_set_prototype_folder(path_of("new/@.json")));
    EXPECT_EQ(slots_of(NAMING("'../old/./kinds/@.json'")), 2);
    gesso_set_prototype_folder(NULL);
}
