/*
 * Each load is the first of a new process, as a game's is. In one process the allocator would hand
 * the small level memory that is already paged in, and not the large one.
 */
#include "measures.h"
#include "support.h"
#include "system.h"

#include "os/os.h"

#include <stdlib.h>
#include <string.h>
#include <yyjson.h>

enum { PARSE, SMALL, LARGE, ROLE_COUNT, KINDS = 50 };

static const char *const ROLES[ROLE_COUNT] = {"parse", "small", "large"};

static FILE *open_file(const char *path, const char *mode) {
    FILE *file = gso_file_open(path, mode);
    if (!file) {
        fail("cannot open %s", path);
    }
    return file;
}

static void write_prototypes(void) {
    FILE *file = open_file("models.json", "wb");
    fputs("{\"version\": 1, \"prototypes\": [", file);
    for (int i = 0; i < KINDS; i++) {
        fprintf(file, "%s{\"id\": \"crate-%d\", \"type\": \"model\"}", i ? ",\n" : "", i);
    }
    fputs("]}\n", file);
    fclose(file);
}

static void write_level(const char *path, uint32_t count) {
    FILE *file = open_file(path, "wb");
    fputs("{\"version\": 1, \"prototypes\": [\"models.json\"], \"objects\": [", file);
    for (uint32_t i = 0; i < count; i++) {
        fprintf(file, "%s{\"prototype\": \"crate-%u\", \"position\": [%u.25, 0, %u.5]}",
                i ? ",\n" : "", i * 7 % KINDS, i % 317, i % 311);
    }
    fputs("]}\n", file);
    fclose(file);
}

/* With the text already in memory, which a load has to read for itself. */
static double time_parse(void) {
    FILE *file = open_file(ROLES[SMALL], "rb");
    fseek(file, 0, SEEK_END);
    size_t size = (size_t)ftell(file);
    char *text = allocate(size, 1);
    fseek(file, 0, SEEK_SET);
    size = fread(text, 1, size, file);
    fclose(file);

    uint64_t start = gso_clock_ns();
    yyjson_doc *document = yyjson_read(text, size, 0);
    double taken = milliseconds_since(start);
    if (!document) {
        fail("yyjson refuses the level");
    }
    yyjson_doc_free(document);
    free(text);
    return taken;
}

static double time_load(const char *path) {
    uint64_t start = gso_clock_ns();
    gesso_world world = gesso_world_load(path, NULL);
    double taken = milliseconds_since(start);
    gesso_world_destroy(world);
    return taken;
}

void run_loading_child(const char *role) {
    double taken = strcmp(role, ROLES[PARSE]) == 0 ? time_parse() : time_load(role);
    FILE *file = open_file("taken", "wb");
    fwrite(&taken, sizeof taken, 1, file);
    fclose(file);
}

static double time_child(const char *role) {
    double taken = 0;
    FILE *file = system_run_child(role) ? open_file("taken", "rb") : NULL;
    if (!file || fread(&taken, sizeof taken, 1, file) != 1) {
        fail("the %s run failed", role);
    }
    fclose(file);
    return taken;
}

void measure_loading(const plan *chosen) {
    write_prototypes();
    write_level(ROLES[SMALL], chosen->objects);
    write_level(ROLES[LARGE], 10 * chosen->objects);
    double times[ROLE_COUNT][MOST_RUNS];
    for (uint32_t run = 0; run < chosen->runs; run++) {
        for (int role = 0; role < ROLE_COUNT; role++) {
            times[role][run] = time_child(ROLES[role]);
        }
    }
    double parse = quantile(times[PARSE], chosen->runs, 0.5);
    double small = quantile(times[SMALL], chosen->runs, 0.5);
    double large = quantile(times[LARGE], chosen->runs, 0.5);
    print_measure(chosen, "objects", chosen->objects, 0);
    print_measure(chosen, "parse_ms", parse, 0);
    print_measure(chosen, "load_ms", small, 0);
    print_measure(chosen, "load_over_parse", small / parse, 3);
    print_measure(chosen, "tenfold_load_ms", large, 0);
    print_measure(chosen, "tenfold_over_load", large / small, 12);
}
