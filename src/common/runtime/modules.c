#include "common/runtime/modules.h"

#include "common/base/cache.h"
#include "common/base/interned.h"
#include "common/base/tasks.h"
#include "common/buffer/buffer.h"
#include "common/buffer/mesh.h"
#include "common/device/adapters.h"
#include "common/device/jobs.h"
#include "common/device/rings.h"
#include "common/device/scratch.h"
#include "common/device/submissions.h"
#include "common/device/upward.h"
#include "common/pass/bundle.h"
#include "common/pass/counters.h"
#include "common/pass/indirect_bases.h"
#include "common/pass/query.h"
#include "common/pass/segment.h"
#include "common/runtime/frames.h"
#include "common/runtime/surface.h"
#include "common/shader/pipeline.h"
#include "common/shader/warming.h"
#include "common/texture/cover.h"
#include "common/texture/host_copy.h"
#include "common/texture/readback.h"
#include "common/texture/sampler.h"
#include "common/texture/sheets.h"
#include "common/texture/transfer.h"

typedef struct module {
    bool (*open)(void);
    void (*collect)(uint64_t finished);
    void (*close)(void);
    void (*stop)(void);
} module;

/* Each stands after those that it uses. They open from first to last, and do all else in reverse.
 */
static const module modules[] = {
    /* base */
    {.stop = gso_cache_close},
    {.stop = gso_interned_stop},
    {.stop = gso_tasks_stop},
    /* device */
    {.close = gso_close_device},
    {.open = gso_submissions_open},
    {.collect = gso_rings_collect, .close = gso_rings_close},
    {.collect = gso_device_buffers_collect, .close = gso_device_buffers_close},
    {.close = gso_jobs_close, .stop = gso_jobs_stop},
    /* buffer. The objects come after the arenas, since freeing a mesh can leave a block empty. */
    {.open = gso_arenas_open, .collect = gso_arenas_collect, .close = gso_arenas_close},
    {.collect = gso_objects_collect},
    {.collect = gso_scratch_collect, .close = gso_scratch_close, .stop = gso_scratch_stop},
    {.open = gso_buffers_open, .close = gso_buffers_close},
    {.close = gso_meshes_close},
    /* shader */
    {.close = gso_shaders_close},
    {.close = gso_pipelines_close},
    {.close = gso_warming_close, .stop = gso_warming_stop},
    /* texture */
    {.open = gso_samplers_open, .close = gso_samplers_close, .stop = gso_samplers_stop},
    {.stop = gso_transfers_stop},
    {.stop = gso_covers_stop},
    {.open = gso_textures_open, .close = gso_textures_close},
    {.collect = gso_sheets_collect, .close = gso_sheets_close},
    {.collect = gso_readbacks_collect, .close = gso_readbacks_close},
    /* pass */
    {.collect = gso_queries_collect, .close = gso_queries_close},
    {.collect = gso_segments_collect, .close = gso_segments_close},
    {.collect = gso_indirect_bases_collect,
     .close = gso_indirect_bases_close,
     .stop = gso_indirect_bases_stop},
    {.stop = gso_counters_stop},
    {.open = gso_bundles_open},
    /* runtime */
    {.open = gso_surfaces_open, .close = gso_surfaces_close, .stop = gso_surfaces_stop},
    {.close = gso_frames_close, .stop = gso_frames_stop},
};

bool gso_modules_open(void) {
    for (size_t i = 0; i < GSO_COUNT_OF(modules); i++) {
        if (modules[i].open && !modules[i].open()) {
            return false;
        }
    }
    return true;
}

void gso_modules_collect(uint64_t finished) {
    for (size_t i = GSO_COUNT_OF(modules); i-- > 0;) {
        if (modules[i].collect) {
            modules[i].collect(finished);
        }
    }
}

void gso_modules_close(void) {
    for (size_t i = GSO_COUNT_OF(modules); i-- > 0;) {
        if (modules[i].close) {
            modules[i].close();
        }
    }
}

void gso_modules_stop(void) {
    for (size_t i = GSO_COUNT_OF(modules); i-- > 0;) {
        if (modules[i].stop) {
            modules[i].stop();
        }
    }
}
