/*
 * The capability table of docs/backends.md. Each cell of this backend's column is worked out from
 * what devices report, and a failure prints the text that the cell should have.
 */
#include "driver_name.h"
#include "harness/harness.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

enum { PAGE_BYTES = 1 << 17, TEXT_BYTES = 1024, MOST_ROWS = 128, MOST_COLUMNS = 16 };

/* ---- The table as it is written ---- */

#define DRIVER_ROW "test driver"

/* Row 0 names the backends, and column 0 the capabilities. Backquotes are dropped. */
typedef struct table {
    const char *cells[MOST_ROWS][MOST_COLUMNS];
    size_t rows;
} table;

static char *read_page(void) {
    FILE *file = gso_file_open(PAGE, "rb");
    REQUIRE(file != NULL);
    char *page = scratch(PAGE_BYTES);
    size_t size = 0;
    for (int c = fgetc(file); c != EOF && size < PAGE_BYTES - 1; c = fgetc(file)) {
        if (c != '`' && c != '\r') {
            page[size++] = (char)c;
        }
    }
    fclose(file);
    return page;
}

/* Cuts "| a | b |" into its cells. */
static void split_row(char *line, const char *cells[MOST_COLUMNS]) {
    char *end = strstr(line, " |");
    for (size_t column = 0; end; column++) {
        REQUIRE(column < MOST_COLUMNS - 1);
        *end = '\0';
        cells[column] = line + strspn(line, "| ");
        line = end + strlen(" |");
        end = strstr(line, " |");
    }
}

static const table *read_table(void) {
    table *written = scratch(sizeof *written);
    char *start = strstr(read_page(), "\n| capability |");
    REQUIRE(start != NULL);
    for (char *line = start + 1; *line == '|';) {
        char *end = strchr(line, '\n');
        REQUIRE(end && written->rows < MOST_ROWS);
        *end = '\0';
        if (!strstr(line, "---")) {
            split_row(line, written->cells[written->rows++]);
        }
        line = end + 1;
    }
    return written;
}

/* The cell of this backend in the named row. If there is none, the case fails and it is empty. */
static const char *cell_of(const table *written, const char *name) {
    size_t column = 1;
    while (written->cells[0][column] && strcmp(written->cells[0][column], gesso_backend()) != 0) {
        column++;
    }
    for (size_t row = 1; row < written->rows; row++) {
        if (written->cells[row][column] && strcmp(written->cells[row][0], name) == 0) {
            return written->cells[row][column];
        }
    }
    FAIL("%s has no cell for %s on %s", PAGE, name, gesso_backend());
    return "";
}

/* ---- What a device reports ---- */

typedef struct reading {
    const char *name;
    bool is_flag;
    char value[64]; /* for a flag, "yes" or "no" */
} reading;

typedef struct readings {
    reading rows[MOST_ROWS];
    size_t count;
} readings;

static reading *add_row(readings *found, const char *name) {
    REQUIRE(found->count < MOST_ROWS);
    found->rows[found->count].name = name;
    return &found->rows[found->count++];
}

static void write_flag(reading *row, bool flag) {
    row->is_flag = true;
    snprintf(row->value, sizeof row->value, "%s", flag ? "yes" : "no");
}

static void write_number(reading *row, size_t number) {
    enum { MIB = 1 << 20 };
    bool whole = number > 0 && number % MIB == 0;
    snprintf(row->value, sizeof row->value, "%zu%s", whole ? number / MIB : number,
             whole ? " MiB" : "");
}

static void write_axes(reading *row, const uint32_t axes[3]) {
    snprintf(row->value, sizeof row->value, "%u x %u x %u", (unsigned)axes[0], (unsigned)axes[1],
             (unsigned)axes[2]);
}

static void add_fields(readings *found) {
    const gesso_caps *caps = gesso_get_caps();
#define FIELD(name) \
    _Generic(caps->name, bool: write_flag, const uint32_t *: write_axes, default: write_number)( \
        add_row(found, #name), caps->name);
#include "caps_fields.inc"
#undef FIELD
}

static bool can_sample_all(gesso_format first, gesso_format last) {
    bool all = true;
    for (gesso_format format = first; format <= last; format++) {
        all = all && gesso_format_query(format).sample;
    }
    return all;
}

static void add_formats(readings *found) {
    bool float_targets = true;
    for (gesso_format format = GESSO_FORMAT_R16; format <= GESSO_FORMAT_RGBA32F; format++) {
        bool is_float = gesso_format_describe(format)->type == GESSO_TYPE_FLOAT;
        float_targets = float_targets && (!is_float || gesso_format_query(format).render);
    }
    write_flag(add_row(found, "drawing to float formats"), float_targets);

    static const struct {
        const char *name;
        gesso_format first, last;
    } families[] = {
        {"16-bit UNORM and SNORM formats", GESSO_FORMAT_R16, GESSO_FORMAT_RGBA16_SNORM},
        {"BC1 to BC3", GESSO_FORMAT_BC1, GESSO_FORMAT_BC3_SRGB},
        {"BC4 and BC5", GESSO_FORMAT_BC4, GESSO_FORMAT_BC5_SNORM},
        {"BC6H and BC7", GESSO_FORMAT_BC6H_UFLOAT, GESSO_FORMAT_BC7_SRGB},
        {"ETC2 and EAC", GESSO_FORMAT_ETC2_RGB8, GESSO_FORMAT_EAC_RG11_SNORM},
        {"ASTC", GESSO_FORMAT_ASTC_4X4, GESSO_FORMAT_ASTC_12X12_SRGB},
    };
    for (size_t i = 0; i < COUNT_OF(families); i++) {
        write_flag(add_row(found, families[i].name),
                   can_sample_all(families[i].first, families[i].last));
    }
}

static const readings *read_device(void) {
    readings *found = scratch(sizeof *found);
    add_fields(found);
    add_formats(found);
    return found;
}

/* Not through start_device, since the table holds whatever limits the runner was given. */
static const readings *read_new_device(gesso_desc desc) {
    gesso_shutdown();
    REQUIRE(gesso_init(&desc));
    return read_device();
}

/* ---- The two compared ---- */

/* Other APIs than Direct3D ignore the level, and so report the same at each. */
static const struct {
    gesso_feature_level level;
    const char *name;
} levels[] = {{GESSO_FEATURE_LEVEL_10_0, "10_0"},
              {GESSO_FEATURE_LEVEL_10_1, "10_1"},
              {GESSO_FEATURE_LEVEL_11_0, "11_0"}};

typedef struct survey {
    const readings *least[COUNT_OF(levels)]; /* with minimum_caps */
    const readings *best;
} survey;

static const char *describe_limit(const survey *devices, size_t row) {
    char *text = scratch(TEXT_BYTES);
    int size = snprintf(text, TEXT_BYTES, "%s", devices->least[0]->rows[row].value);
    for (size_t i = 1; i < COUNT_OF(levels); i++) {
        const char *value = devices->least[i]->rows[row].value;
        if (strcmp(value, devices->least[i - 1]->rows[row].value) != 0) {
            size += snprintf(text + size, (size_t)(TEXT_BYTES - size), "; %s from %s", value,
                             levels[i].name);
        }
    }
    return text;
}

static bool has(const readings *device, size_t row) {
    return strcmp(device->rows[row].value, "yes") == 0;
}

static const char *describe_flag(const survey *devices, size_t row) {
    if (!has(devices->best, row)) {
        return "no";
    }
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        if (has(devices->least[i], row)) {
            return i == 0 ? "yes" : levels[i].name;
        }
    }
    return "some";
}

/* A test driver cannot tell what no device has from what only it lacks. */
static const char *as_on_the_test_driver(const char *cell) {
    return strstr(cell, "not on the test driver") ? "no" : cell;
}

/* The cell names the driver as phrases between commas, each of which its name must hold. */
static void skip_on_other_drivers(const char *cell) {
    char name[TEXT_BYTES];
    name_driver(name, sizeof name);
    for (const char *rest = cell; *rest; rest += strspn(rest, ", ")) {
        char phrase[TEXT_BYTES];
        rest += snprintf(phrase, sizeof phrase, "%.*s", (int)strcspn(rest, ","), rest);
        if (!strstr(name, phrase)) {
            SKIP("the table is of \"%s\", and this driver is \"%s\"", cell, name);
        }
    }
}

CASE(capability_table, has_a_row_for_each_capability_and_no_other) {
    const table *written = read_table();
    const readings *found = read_device();
    EXPECT(cell_of(written, DRIVER_ROW)[0] != '\0');
    for (size_t row = 0; row < found->count; row++) {
        cell_of(written, found->rows[row].name);
    }
    const size_t heading_and_driver = 2;
    EXPECT_EQ(written->rows, heading_and_driver + found->count);
}

CASE_WITHOUT_DEVICE(capability_table, says_what_the_test_driver_reports) {
    const table *written = read_table();
    survey devices;
    devices.best = read_new_device((gesso_desc){0});
    skip_on_other_drivers(cell_of(written, DRIVER_ROW));
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        devices.least[i] =
            read_new_device((gesso_desc){.minimum_caps = true, .feature_level = levels[i].level});
    }
    for (size_t row = 0; row < devices.best->count; row++) {
        const reading *found = &devices.best->rows[row];
        const char *cell = as_on_the_test_driver(cell_of(written, found->name));
        note("%s", found->name);
        EXPECT_TEXT(cell,
                    found->is_flag ? describe_flag(&devices, row) : describe_limit(&devices, row));
    }
}
