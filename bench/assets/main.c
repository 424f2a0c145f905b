/* gesso-bench-assets-API: times loading a picture file to the device, beside stb_image alone. */
#include "model_scene.h"
#include "support.h"
#include "system.h"

#include "os/os.h"

#include <gesso/gesso.h>
#include <gesso/image.h>
#include <gesso/model.h>

#include <math.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_RUNS = 9, MAX_RUNS = 1000, SIDE = 2048, CHECK_SIDE = 64, EXIT_USAGE = 2 };
enum { JPEG_QUALITY = 90, JPEG_DECODERS_DIFFER = 3, MODEL_IMAGES = 8 };

static const char USAGE[] =
    "Usage: gesso-bench-assets-API [--runs N] [--adapter NAME] [--check] [--tsv] [FILE]...\n"
    "       gesso-bench-assets-API [--runs N] [--adapter NAME] --model FILE\n"
    "Times each PNG or JPEG FILE; by default, one of each that it makes itself.\n"
    "With --model, times loading and drawing a glTF file.\n";

typedef struct options {
    uint32_t runs; /* 0 under --check */
    const char *adapter;
    const char *model;
    bool tsv;
    char **files;
} options;

static options parse_options(char **next) {
    options chosen = {.runs = DEFAULT_RUNS};
    for (; *next && **next == '-'; next++) {
        char *end = NULL;
        long runs = next[1] ? strtol(next[1], &end, 10) : 0;
        if (strcmp(*next, "--runs") == 0 && runs >= 1 && runs <= MAX_RUNS && !*end) {
            chosen.runs = (uint32_t)runs;
            next++;
        } else if (strcmp(*next, "--adapter") == 0 && next[1]) {
            chosen.adapter = *++next;
        } else if (strcmp(*next, "--model") == 0 && next[1]) {
            chosen.model = *++next;
        } else if (strcmp(*next, "--check") == 0) {
            chosen.runs = 0;
        } else if (strcmp(*next, "--tsv") == 0) {
            chosen.tsv = true;
        } else {
            bool help = strcmp(*next, "--help") == 0;
            fputs(USAGE, help ? stdout : stderr);
            exit(help ? EXIT_SUCCESS : EXIT_USAGE);
        }
    }
    chosen.files = next;
    return chosen;
}

/* Waves with a little grain, which compress about as well as a photograph. */
static void make_files(uint32_t side) {
    size_t size = (size_t)side * side * 4;
    uint8_t *pixels = allocate(size, 1);
    uint32_t noise = 1;
    for (size_t i = 0; i < size; i++) {
        size_t row = i / 4 / side;
        float x = (float)(i / 4 % side);
        float phase = (float)(i % 4);
        float wave =
            sinf(x / 90 + phase + 2 * sinf((float)row / 130)) * cosf((float)row / 70 + phase);
        noise = noise * 1664525 + 1013904223;
        pixels[i] = i % 4 == 3 ? UINT8_MAX : (uint8_t)(120 + 100 * wave + (float)(noise >> 29));
    }
    gesso_png_write("picture.png", &(gesso_png_desc){.width = side, .height = side},
                    (gesso_bytes){pixels, size});
    if (!stbi_write_jpg("picture.jpg", (int)side, (int)side, 4, pixels, JPEG_QUALITY)) {
        fail("cannot write picture.jpg");
    }
    free(pixels);
}

static uint8_t *decode_bare(const char *path, size_t *size) {
    FILE *file = gso_file_open(path, "rb");
    int width = 0;
    int height = 0;
    uint8_t *pixels = file ? stbi_load_from_file(file, &width, &height, NULL, 4) : NULL;
    if (!pixels) {
        fail("stb_image cannot read '%s'", path);
    }
    fclose(file);
    *size = (size_t)width * (size_t)height * 4;
    return pixels;
}

/* The device must hold what the image has, which for a JPEG may be 3/255 from what stb_image gives.
 */
static void check_texels(const char *path) {
    size_t size = 0;
    uint8_t *bare = decode_bare(path, &size);
    uint8_t *found = allocate(size, 1);
    gesso_image image;
    gesso_image_load(&image, path);
    gesso_texture texture = gesso_texture_load(path, NULL);
    gesso_texture_read(texture, &(gesso_read_desc){.output = {found, size}});
    if (image.size != size || memcmp(found, image.data, size) != 0) {
        fail("the texture of '%s' is not its image", path);
    }
    int allowed = strstr(path, ".jpg") ? JPEG_DECODERS_DIFFER : 0;
    for (size_t i = 0; i < size; i++) {
        if (abs(found[i] - bare[i]) > allowed) {
            fail("the texture of '%s' is not what stb_image decodes", path);
        }
    }
    gesso_texture_destroy(texture);
    gesso_image_free(&image);
    free(found);
    free(bare);
}

static double time_bare(const char *path) {
    size_t size = 0;
    uint64_t start = gso_clock_ns();
    free(decode_bare(path, &size));
    return (double)(gso_clock_ns() - start) / 1e6;
}

static double time_gesso(const char *path) {
    uint64_t start = gso_clock_ns();
    gesso_texture texture = gesso_texture_load(path, NULL);
    gesso_finish();
    double elapsed = (double)(gso_clock_ns() - start) / 1e6;
    gesso_texture_destroy(texture);
    gesso_frame_end();
    gesso_finish();
    return elapsed;
}

static void measure(const options *chosen, const char *path) {
    if (chosen->runs == 0) {
        printf("%s %s: ok\n", gesso_backend(), path);
        return;
    }
    double bare[MAX_RUNS];
    double gesso[MAX_RUNS];
    double ratios[MAX_RUNS];
    for (uint32_t run = 0; run < chosen->runs; run++) {
        bare[run] = time_bare(path);
        gesso[run] = time_gesso(path);
        ratios[run] = gesso[run] / bare[run];
    }
    printf(chosen->tsv ? "%s\t%s\t%.3f\t%.3f\t%.2f\t%.2f\t%.2f\n"
                       : "%s %s: Gesso %.3f ms, stb_image %.3f ms, ratio %.2f (%.2f to %.2f)\n",
           gesso_backend(), path, quantile(gesso, chosen->runs, 0.5),
           quantile(bare, chosen->runs, 0.5), quantile(ratios, chosen->runs, 0.5),
           quantile(ratios, chosen->runs, 0.25), quantile(ratios, chosen->runs, 0.75));
}

/* A model with no meshes, whose materials each have an image of their own. */
static void make_model(const char *path) {
    static const char *const LISTS[][3] = {
        {"images", "{\"uri\":\"picture.jpg\",\"name\":\"", "\"}"},
        {"textures", "{\"source\":", "}"},
        {"materials", "{\"emissiveTexture\":{\"index\":", "}}"},
    };
    FILE *file = gso_file_open(path, "wb");
    if (!file) {
        fail("cannot write %s", path);
    }
    fputs("{\"asset\":{\"version\":\"2.0\"}", file);
    for (size_t list = 0; list < COUNT_OF(LISTS); list++) {
        fprintf(file, ",\"%s\":[", LISTS[list][0]);
        for (int i = 0; i < MODEL_IMAGES; i++) {
            fprintf(file, "%s%d%s%c", LISTS[list][1], i, LISTS[list][2],
                    i + 1 < MODEL_IMAGES ? ',' : ']');
        }
    }
    fputc('}', file);
    fclose(file);
}

static double time_model(const char *path, uint32_t threads) {
    uint64_t start = gso_clock_ns();
    gesso_model_data_free(gesso_model_data_load(path, &(gesso_model_options){.threads = threads}));
    return (double)(gso_clock_ns() - start) / 1e6;
}

static void measure_model(uint32_t runs) {
    double alone[MAX_RUNS];
    double together[MAX_RUNS];
    make_model("model.gltf");
    for (uint32_t run = 0; run < runs; run++) {
        alone[run] = time_model("model.gltf", 1);
        together[run] = time_model("model.gltf", 0);
    }
    printf("%s a model's %d JPEG images: %.1f ms on one thread, %.1f ms on %u\n", gesso_backend(),
           MODEL_IMAGES, quantile(alone, runs, 0.5), quantile(together, runs, 0.5),
           (unsigned)gso_processor_count());
}

static double time_nested_extras(uint32_t depth, uint32_t runs) {
    FILE *file = gso_file_open("nested.gltf", "wb");
    if (!file) {
        fail("cannot write nested.gltf");
    }
    fputs("{\"asset\":{\"version\":\"2.0\"},\"extras\":", file);
    for (uint32_t i = 0; i < 2 * depth; i++) {
        fputc(i < depth ? '[' : ']', file);
    }
    fputc('}', file);
    fclose(file);
    double times[MAX_RUNS];
    for (uint32_t run = 0; run < runs; run++) {
        times[run] = time_model("nested.gltf", 1);
    }
    return quantile(times, runs, 0.5);
}

static void measure_nesting(uint32_t runs) {
    enum { DEPTH = 5000 };
    printf("%s extras nested %d deep: %.2f ms, and ten times as deep: %.2f ms\n", gesso_backend(),
           DEPTH, time_nested_extras(DEPTH, runs), time_nested_extras(10 * DEPTH, runs));
}

static void fail_on_error(const gesso_error *error, void *user) {
    (void)user;
    fail("%s: %s", error->call, error->message);
}

int main(int count, char **arguments) {
    options chosen = parse_options(gso_arguments(&count, arguments) + 1);
    gesso_set_error_handler(fail_on_error, NULL);
    gesso_init(&(gesso_desc){.adapter = chosen.adapter, .ignore_leaks = true});
    if (chosen.model) {
        measure_model_scene(chosen.model, chosen.runs ? chosen.runs : 1);
        gesso_shutdown();
        return EXIT_SUCCESS;
    }
    if (chosen.tsv) {
        puts("backend\tfile\tgesso_ms\tstb_ms\tratio\tratio_low\tratio_high");
    }
    for (char **file = chosen.files; *file; file++) {
        measure(&chosen, *file);
    }
    if (!*chosen.files) {
        static const char *const MADE[] = {"picture.png", "picture.jpg"};
        system_enter_scratch();
        make_files(chosen.runs ? SIDE : CHECK_SIDE);
        for (size_t i = 0; i < COUNT_OF(MADE); i++) {
            check_texels(MADE[i]);
            measure(&chosen, MADE[i]);
        }
        if (!chosen.tsv) {
            measure_model(chosen.runs ? chosen.runs : 1);
            measure_nesting(chosen.runs ? chosen.runs : 1);
        }
        system_leave_scratch();
    }
    gesso_shutdown();
    return EXIT_SUCCESS;
}
