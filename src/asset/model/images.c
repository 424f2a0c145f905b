/* A model's images, which are decoded in parallel. */
#include "asset/image/decode.h"
#include "asset/model/loader.h"
#include "os/os.h"

#include <stdio.h>
#include <string.h>

enum { MAX_THREADS = 32 };

typedef struct job {
    bool used;
    gesso_bytes file;
    const char *name; /* of its own file, if it has one */
    gso_image_fault fault;
} job;

typedef struct queue {
    gso_loader *loader;
    job *jobs; /* one for each image */
    atomic_size_t next;
    atomic_bool failed, over_limit;
} queue;

static bool reserve(size_t size, void *user) {
    queue *work = user;
    if (!gso_loader_try_reserve(work->loader, size)) {
        atomic_store(&work->over_limit, true);
        return false;
    }
    return true;
}

/* Jobs start in order and all finish, so the first that fails is the same in every run. */
static void run_jobs(void *argument) {
    queue *work = argument;
    gso_model_store *store = work->loader->store;
    /* Texture coordinates address the rows as they are stored. */
    gso_decode_options options = {.ignore_exif = true, .reserve = reserve, .user = work};
    while (!atomic_load(&work->failed)) {
        size_t index = atomic_fetch_add(&work->next, 1);
        if (index >= store->data.image_count) {
            return;
        }
        job *own = &work->jobs[index];
        if (own->used &&
            !gso_decode_image(&store->images[index], own->file, &options, &own->fault)) {
            atomic_store(&work->failed, true);
        }
    }
}

static void run_in_parallel(queue *work, uint32_t thread_count) {
    gso_thread threads[MAX_THREADS];
    uint32_t started = 0;
    while (started + 1 < thread_count && started < MAX_THREADS) {
        threads[started] = (gso_thread){.run = run_jobs, .argument = work};
        if (!gso_thread_start(&threads[started])) {
            break;
        }
        started++;
    }
    run_jobs(work);
    while (started > 0) {
        gso_thread_join(&threads[--started]);
    }
}

static uint32_t mark_used(const gesso_model_data *data, job *jobs) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < data->material_count; i++) {
        for (int kind = 0; kind < GESSO_MAP_COUNT; kind++) {
            uint32_t image = data->materials[i].maps[kind].image;
            if (image != GESSO_MODEL_NONE && !jobs[image].used) {
                jobs[image].used = true;
                count++;
            }
        }
    }
    return count;
}

static bool fetch(gso_loader *loader, const cgltf_image *source, job *own) {
    if (source->buffer_view) {
        /* Any number of images can share a view, and each decodes it, so each counts it. */
        own->file = gso_view_bytes(source->buffer_view);
        return gso_loader_reserve(loader, own->file.size);
    }
    if (!source->uri) {
        return GSO_REFUSE(loader, "it has neither a URI nor a buffer view");
    }
    own->name = gso_is_data_uri(source->uri) ? NULL : source->uri;
    return gso_read_uri(loader, source->uri, &own->file);
}

static bool check_result(queue *work, uint32_t index) {
    gso_loader *loader = work->loader;
    const job *own = &work->jobs[index];
    const gesso_image *image = &loader->store->images[index];
    if (own->name) {
        gso_loader_at(loader, "image %u, \"%.100s\"", index, own->name);
    } else {
        gso_loader_at(loader, "image %u", index);
    }
    if (own->fault.code == GESSO_ERROR_LIMIT && atomic_load(&work->over_limit)) {
        gso_loader_report_limit(loader);
        return false;
    }
    if (own->fault.code != GESSO_OK) {
        return GSO_REFUSE_AS(loader, own->fault.code, "%s", own->fault.cause);
    }
    if (image->data && (image->kind != GESSO_TEXTURE_2D || image->bottom_up ||
                        image->right_to_left || strcmp(image->swizzle, "rgba") != 0)) {
        return GSO_REFUSE_AS(loader, GESSO_ERROR_UNSUPPORTED,
                             "it is not an upright 2D image with its channels in order");
    }
    bool fine = true;
    for (uint32_t i = 0; fine && i < image->warning_count; i++) {
        fine = gso_pass_on_warning(loader, &image->warnings[i]);
    }
    return fine;
}

bool gso_read_images(gso_loader *loader) {
    uint32_t count = (uint32_t)loader->gltf->images_count;
    queue work = {.loader = loader, .jobs = gso_scratch_array(loader, count, sizeof(job))};
    gesso_image *images = work.jobs ? gso_kept_array(loader, count, sizeof *images) : NULL;
    if (!images) {
        return false;
    }
    loader->data->images = loader->store->images = images;
    loader->data->image_count = count;
    uint32_t used = mark_used(loader->data, work.jobs);
    bool fine = true;
    for (uint32_t i = 0; fine && i < count; i++) {
        gso_loader_at(loader, "image %u", i);
        fine = !work.jobs[i].used || fetch(loader, &loader->gltf->images[i], &work.jobs[i]);
    }
    if (fine) {
        run_in_parallel(&work, used < loader->options.threads ? used : loader->options.threads);
    }
    for (uint32_t i = 0; fine && i < count; i++) {
        fine = check_result(&work, i);
    }
    return fine;
}
