/* Each bad file gives one error with its place and cause, and leaves no object behind. */
#include "support.h"

#define WITH(keys) LEVEL("{'prototype': 'box'},\n{'prototype': 'box', " keys "}")
#define EIGHT_DEEP(inner) "[[[[[[[[" inner "]]]]]]]]"

static const char *const BAD_LEVELS[][2] = {
    {"", "empty"},
    {"[]", "object list"},
    {"\xEF\xBB\xBF{\r\n  'é': ?}", "level.json:2:8:"},
    {"{'novelty': 1, 'version': 2}", ":1:16: version 2 newer"},
    {"{'verison': 1}", "verison mean \"version\""},
    {"{'version': '1'}", "version whole"},
    {"{'version': 1, 'prototypes': []}", "objects missing"},
    {"{'version': 1, 'prototypes': [], 'objets': []}", "objets mean \"objects\""},
    {"{'version': 1, 'prototypes': [], 'objects': [], 'objects': []}", ":1:49: twice"},
    {"{'version': 1, 'prototypes': ['none.json'], 'objects': []}", ":1:31: read none.json"},
    {KINDS(BOX), "is a prototype file"},
    {LEVEL("{'prototype': 'box'}, 7"), "objects[1] number"},
    {LEVEL("{'prototype': 'bxo'}"), "unknown bxo mean \"box\""},
    {LEVEL("{'prototpye': 'box'}"), "prototpye mean \"prototype\""},
    {LEVEL("{'prototype': 'box\\u0000x'}"), "u0000"},
    {WITH("'label': 'a\\nb', 'plcae': [0, 0, 0]"), ":2:39: objects[1] plcae mean \"place\""},
    {WITH("'Weight': 1"), "Weight mean \"weight\""},
    {WITH("'prototype': 'box'"), "prototype twice"},
    {WITH("'age': 1, 'age': 1"), ":2:32: age twice"},
    {WITH("'height': 1, 'height': 1"), "height twice"},
    {WITH("'contents': {'a': 1, 'b': 1, 'a': 2}"), "\"a\" twice contents"},
    {WITH("'open': 1"), "open true number"},
    {WITH("'weight': '1.5'"), "weight number string"},
    {WITH("'weight': 3.5e38"), "weight large"},
    {WITH("'age': 1e999"), "age large"},
    {WITH("'small': 2147483648"), "small 2147483647"},
    {WITH("'small': -2147483649"), "small whole"},
    {WITH("'count': -1"), "count whole"},
    {WITH("'count': 1.5"), "count whole"},
    {WITH("'debt': 9223372036854775808"), "debt whole"},
    {WITH("'serial': 18446744073709551616"), "serial whole"},
    {WITH("'place': [1, 2]"), "place 3 of 2"},
    {WITH("'history': [1, null]"), "history null"},
    {WITH("'tags': 'a'"), "tags list string"},
    {WITH("'height': " EIGHT_DEEP(EIGHT_DEEP(EIGHT_DEEP(EIGHT_DEEP("[]"))))), "nested 32"},
};

static const char *const BAD_KINDS[][2] = {
    {KINDS(BOX ",\n" BOX), "kinds.json:2:8: prototypes[1] duplicate box prototypes[0]"},
    {KINDS("{'id': 'box', 'type': 'chets'}"), "unknown chets mean \"chest\""},
    {KINDS("{'id': 'box', 'type': 'chest', 'capacity': 1}"), "capacity nearest"},
    {KINDS("{'id': '', 'type': 'chest'}"), "id empty"},
    {KINDS("{'id': 'box'}"), "type missing"},
    {KINDS("{'id': 'box', 'type': 'model', 'colour': [1, 1, 1]}"), "colour mean \"color\""},
    {KINDS("{'id': 'box', 'type': 'model', 'model': 'builtin:cub'}"), "mean builtin:cube"},
    {KINDS("{'id': 'box', 'type': 'model', 'model': 'a.glb'}"), "a.glb loader"},
    {KINDS("{'id': 'box', 'type': 'model', 'scale': 0}"), "scale zero"},
    {LEVEL(""), "not a prototype file"},
};

CASE_WITHOUT_DEVICE(scene_files, bad_files_are_refused_whole) {
    for (size_t i = 0; i < COUNT_OF(BAD_LEVELS); i++) {
        note("%s", BAD_LEVELS[i][0]);
        EXPECT_REFUSED(GESSO_ERROR_FILE, BAD_LEVELS[i][1],
                       load_texts(KINDS(BOX), BAD_LEVELS[i][0], NULL).id);
    }
    for (size_t i = 0; i < COUNT_OF(BAD_KINDS); i++) {
        note("%s", BAD_KINDS[i][0]);
        EXPECT_REFUSED(GESSO_ERROR_FILE, BAD_KINDS[i][1],
                       load_texts(BAD_KINDS[i][0], LEVEL(""), NULL).id);
    }
    EXPECT_REFUSED(GESSO_ERROR_FILE, "read", gesso_world_load(FOLDER, NULL).id);
    EXPECT_EQ(live_chests, 0);

    gesso_world deepest = load_texts(
        KINDS(BOX), WITH("'height': " EIGHT_DEEP(EIGHT_DEEP(EIGHT_DEEP(EIGHT_DEEP(""))))), NULL);
    EXPECT_EQ(live_chests, 2);
    gesso_world_destroy(deepest);
}
