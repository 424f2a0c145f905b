#include "support.h"

#include "os/os.h"

#include <inttypes.h>
#include <stdlib.h>

enum { TEXT_BYTES = 4096, MOST_FILES = 64 };

static const gesso_map_entry PRICE[] = {{"wood", 4}, {"iron", 1}};
static const char *const TAGS[] = {"new"};
static const char *const RETIRED[] = {"height"};

static const gesso_field KIND_FIELDS[] = {
    GESSO_FIELD(chest_kind, title, "Chest"),
    GESSO_FIELD(chest_kind, slots, 8),
    GESSO_FIELD(chest_kind, price, GESSO_LIST(PRICE)),
};

static const gesso_field STATE_FIELDS[] = {
    GESSO_FIELD(chest, open, false),
    GESSO_FIELD(chest, small, -1),
    GESSO_RENAMED_FIELD("amount", chest, count, 3),
    GESSO_FIELD(chest, debt, 0),
    GESSO_FIELD(chest, serial, 0),
    GESSO_FIELD(chest, weight, 1.5F),
    GESSO_FIELD(chest, age, 0),
    GESSO_FIELD(chest, place, {1, 2, 3}),
    GESSO_FIELD(chest, label, "plain"),
    GESSO_FIELD(chest, history, {0}),
    GESSO_FIELD(chest, tags, GESSO_LIST(TAGS)),
    GESSO_FIELD(chest, contents, {0}),
};

static const gesso_schema SCHEMA = {
    .prototype_size = sizeof(chest_kind),
    .prototype = GESSO_LIST(KIND_FIELDS),
    .state = GESSO_LIST(STATE_FIELDS),
    .retired = GESSO_LIST(RETIRED),
};

int live_chests;

static bool create(void *state) {
    (void)state;
    live_chests++;
    return true;
}

static bool clone(void *state, const void *original) {
    (void)original;
    return create(state);
}

static void destroy(void *state) {
    (void)state;
    live_chests--;
}

/* An open chest vanishes, and the others age. */
static void update(void *state, float seconds) {
    chest *self = state;
    self->age += seconds;
    if (self->open) {
        gesso_object_destroy(gesso_object_of(state));
    }
}

static char paths[MOST_FILES][TEXT_BYTES];

static void remove_files(void) {
    for (size_t i = 0; i < MOST_FILES && paths[i][0]; i++) {
        gso_file_remove(paths[i]);
    }
}

/* Several runners can be at work in the folder. */
static const char *own_name(void) {
    static char name[sizeof "1234567812345678"];
    if (!name[0]) {
        snprintf(name, sizeof name, "%" PRIx64, gso_clock_ns());
        atexit(remove_files);
    }
    return name;
}

const char *expand(const char *text) {
    char *expanded = scratch(TEXT_BYTES);
    for (size_t length = 0; *text; text++) {
        if (*text == '@') {
            length += (size_t)snprintf(expanded + length, TEXT_BYTES - length, "%s", own_name());
        } else {
            expanded[length++] = (char)(*text == '\'' ? '"' : *text);
        }
    }
    return expanded;
}

const char *path_of(const char *name) {
    char *path = scratch(TEXT_BYTES);
    snprintf(path, TEXT_BYTES, "%s/%s", FOLDER, expand(name));
    size_t index = 0;
    while (index < MOST_FILES && paths[index][0] && strcmp(paths[index], path) != 0) {
        index++;
    }
    REQUIRE(index < MOST_FILES);
    return memcpy(paths[index], path, TEXT_BYTES);
}

const char *put_file(const char *name, const char *text) {
    const char *path = path_of(name);
    FILE *file = gso_file_open(path, "wb");
    REQUIRE(file);
    fputs(expand(text), file);
    REQUIRE(fclose(file) == 0);
    return path;
}

const char *text_of(const char *path) {
    char *text = scratch(TEXT_BYTES);
    FILE *file = gso_file_open(path, "rb");
    REQUIRE(file);
    EXPECT(fread(text, 1, TEXT_BYTES - 1, file) > 0);
    fclose(file);
    return text;
}

gesso_world load_texts(const char *kinds, const char *level, const gesso_world_options *options) {
    put_file("@-kinds.json", kinds);
    return gesso_world_load(put_file("@-level.json", level), options);
}

gesso_object object_at(gesso_world world, size_t index) {
    gesso_object *objects = scratch((index + 1) * sizeof *objects);
    REQUIRE(gesso_world_objects(world, objects, index + 1) > index);
    return objects[index];
}

void *state_at(gesso_world world, size_t index) {
    return gesso_object_state(object_at(world, index));
}

GESSO_REGISTER_TYPE(.class_name = "chest", .name = "test chest", .state_size = sizeof(chest),
                    .schema = &SCHEMA, .create = create, .clone = clone, .destroy = destroy,
                    .update = update);
