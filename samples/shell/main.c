#include "os/os.h"
#include "shell/catalogue.h"
#include "shell/progress.h"
#include "shell/run.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_USAGE = 2 };

static bool failed, tolerating;

/* Later errors only follow from the first, so it alone is printed. */
static void print_first_error(const gesso_error *error, void *user) {
    (void)user;
    if (!failed) {
        progress_end();
        fprintf(stderr, "gesso-demo-%s: %s%s%s\n", gesso_backend(), error->call,
                error->call[0] ? ": " : "", error->message);
        failed = !tolerating;
    }
}

void tolerate_errors(bool tolerated) {
    tolerating = tolerated;
    if (!failed) {
        gesso_clear_error();
    }
}

static void print_samples(void) {
    for (size_t i = 0; catalogue_at(i); i++) {
        printf("%-10s %s\n", catalogue_at(i)->name, catalogue_at(i)->summary);
    }
}

void print_figure(const char *name, uint64_t value) {
    printf("%s: %" PRIu64 "\n", name, value);
}

static void print_stats(void) {
    gesso_stats stats = gesso_frame_stats();
    printf("backend: %s\nadapter: %s\n", gesso_backend(), gesso_get_caps()->adapter.name);
    print_figure("draws", stats.draws);
    print_figure("api_draws", stats.api_draws);
    print_figure("dispatches", stats.dispatches);
    print_figure("passes", stats.passes);
    print_figure("pass_splits", stats.pass_splits);
    for (gesso_batch_end reason = 0; reason < GESSO_BATCH_END_COUNT; reason++) {
        printf("batch_ends.");
        print_figure(gesso_batch_end_name(reason), stats.batch_ends[reason]);
    }
    print_figure("pipelines_built", stats.pipelines_built);
    print_figure("bytes_uploaded", stats.bytes_uploaded);
    print_figure("bytes_recorded", stats.bytes_recorded);
    print_figure("bytes_read", stats.bytes_read);
    print_figure("buffer_memory", stats.buffer_memory);
    print_figure("texture_memory", stats.texture_memory);
    print_figure("stream_memory", stats.stream_memory);
}

static void run_sample(const options *chosen) {
    const sample *shown = chosen->sample;
    sample_context context = {
        .file = chosen->file,
        .interactive = !chosen->out,
        .camera = shown->camera,
        .width = chosen->width,
        .height = chosen->height,
        .format = GESSO_FORMAT_RGBA8_SRGB,
    };
    shown->start(&context);
    if (!run_failed()) {
        (chosen->out ? run_to_file : run_in_windows)(chosen, &context);
    }
    if (!run_failed() && shown->finish) {
        shown->finish();
    }
    if (!run_failed() && chosen->stats) {
        print_stats();
        if (shown->stats) {
            shown->stats();
        }
    }
    if (shown->stop) {
        shown->stop();
    }
}

static gesso_desc describe_device(const options *chosen) {
    return (gesso_desc){
        .adapter = chosen->adapter,
        .feature_level = chosen->feature_level,
        .hardware_only = chosen->hardware_only,
        .minimum_caps = chosen->minimum_caps,
        .no_merge = chosen->no_merge,
        .debug = chosen->debug,
        .keep_copies = chosen->lose_after > 0,
        .ignore_leaks = true,
    };
}

static void ignore_error(const gesso_error *error, void *user) {
    (void)error;
    (void)user;
}

/* It takes the display if there is one, as an adapter that draws may be unable to show windows. */
static void probe(const options *chosen) {
    gesso_desc desc = describe_device(chosen);
    gesso_set_error_handler(ignore_error, NULL);
    if (!chosen->out) {
        gesso_display_open(&desc.display);
    }
    if (!gesso_probe(&desc)) {
        gesso_error reason = gesso_last_error();
        print_first_error(&reason, NULL);
    }
    gesso_display_close();
}

static void run(const options *chosen) {
    gesso_desc desc = describe_device(chosen);
    if ((chosen->out || gesso_display_open(&desc.display)) && gesso_init(&desc)) {
        run_sample(chosen);
    }
    gesso_shutdown();
    gesso_display_close();
}

int main(int count, char **arguments) {
    gesso_set_error_handler(print_first_error, NULL);

    if (!gesso_types_check()) {
        return EXIT_FAILURE;
    }
    options chosen;
    arguments = gso_arguments(&count, arguments);
    if (!options_parse(&chosen, count, arguments)) {
        return EXIT_USAGE;
    }
    if (chosen.help) {
        options_print_help();
    } else if (chosen.list) {
        print_samples();
    } else if (chosen.probe) {
        probe(&chosen);
    } else {
        run(&chosen);
    }
    if (fflush(stdout) != 0) {
        gesso_report(GESSO_ERROR_FILE, "", "cannot write to standard output: %s", strerror(errno));
    }
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
