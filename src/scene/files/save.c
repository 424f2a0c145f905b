/* From a world to a file, with one object on each line. */
#include "os/files.h"
#include "scene/files/folder.h"
#include "scene/files/sets.h"
#include "scene/files/write.h"

#include <gesso/memory.h>

#include <errno.h>

typedef struct saver {
    gso_writer writer;
    char place[256]; /* of the value that was being written */
} saver;

/* `path` is where the save will be, or NULL for a pipe, which is given absolute paths. */
static void write_prototype_paths(saver *save, const gso_catalogue *catalogue, const char *path) {
    gso_writer *writer = &save->writer;
    snprintf(save->place, sizeof save->place, "the path of a prototype file");
    for (size_t i = 0; i < catalogue->file_count && !writer->fault; i++) {
        char *relative = gso_prototype_file_name(path ? path : "", catalogue->files[i]);
        if (!relative) {
            writer->fault = "out of memory";
        } else if (strchr(relative, '\\')) {
            writer->fault = "the path of a prototype file has a backslash in a name";
        }
        gso_write_text(writer, i ? ", " : "");
        gso_write_string(writer, relative);
        gesso_free(relative);
    }
}

/* Every field is written, so that a later change of a default leaves the object as it was. */
static void write_object(saver *save, size_t index, gesso_object object) {
    gso_writer *writer = &save->writer;
    const char *id = gesso_object_prototype_id(object);
    gso_write_text(writer, index ? ",\n    {\"prototype\": " : "\n    {\"prototype\": ");
    gso_write_string(writer, id);

    gesso_fields fields = gesso_object_type(object)->schema->state;
    const void *state = gesso_object_state(object);
    for (size_t i = 0; i < fields.count && !writer->fault; i++) {
        gso_write_text(writer, ", ");
        gso_write_field(writer, &fields.items[i], state);
        if (writer->fault) {
            snprintf(save->place, sizeof save->place, "\"%.80s\" of objects[%zu], a \"%.80s\",",
                     fields.items[i].name, index, id);
        }
    }
}

static void write_objects(saver *save, const gso_world *world) {
    size_t written = 0;
    for (size_t i = 0; i < world->count && !save->writer.fault; i++) {
        gesso_object object = world->objects[i];
        if (gesso_object_exists(object)) {
            const char *kept = gso_world_kept_text(world, object);
            write_object(save, written++, object);
            gso_write_text(&save->writer, kept ? kept : "");
            gso_write_text(&save->writer, "}");
        }
    }
}

static void write_world(saver *save, const gso_world *world, const char *path) {
    const gso_catalogue *catalogue = &world->set->catalogue;
    if (gso_catalogue_has_file(catalogue, path)) {
        save->writer.fault = "it is one of the world's prototype files";
    }
    _Static_assert(GESSO_SCENE_FILE_VERSION == 1, "the next line writes the version");
    gso_write_text(&save->writer, "{\n  \"version\": 1,\n  \"prototypes\": [");
    write_prototype_paths(save, catalogue, path);
    gso_write_text(&save->writer, "],\n  \"objects\": [");
    write_objects(save, world);
    gso_write_text(&save->writer, "\n  ]\n}\n");
}

bool gesso_world_save(gesso_world world, const char *path) {
    const gso_world *found = gso_world_resolve(__func__, world);
    if (!found) {
        return false;
    }
    if (!path) {
        return gesso_report(GESSO_ERROR_ARGUMENT, __func__, "the path is null");
    }
    gso_new_file file;
    saver save = {0};
    if (gso_new_file_open(&file, path)) {
        save.writer.stream = file.stream;
        write_world(&save, found, file.path);
        if (save.writer.fault) {
            gso_new_file_abandon(&file);
        } else if (gso_new_file_commit(&file)) {
            return true;
        }
    }
    bool placed = save.writer.value_is_at_fault;
    return gesso_report(GESSO_ERROR_FILE, __func__, "cannot save '%s': %s%s%s", path,
                        placed ? save.place : "", placed ? " " : "",
                        save.writer.fault ? save.writer.fault : gso_file_fault(errno));
}
