#include "common/device/scratch.h"

#include "common/device/submissions.h"

#include <string.h>

gso_scratch gso_kept_scratch[GSO_SCRATCH_TEXTURES + GSO_SCRATCH_TEXTURE_COUNT];

void gso_scratch_release(gso_scratch *unwanted) {
    if (unwanted->object) {
        gso_release(unwanted->object);
        unwanted->object = NULL;
    }
}

void gso_scratch_collect(uint64_t finished) {
    for (size_t i = 0; i < GSO_COUNT_OF(gso_kept_scratch); i++) {
        if (finished > gso_kept_scratch[i].used_in + GSO_IDLE_SUBMISSIONS) {
            gso_scratch_release(&gso_kept_scratch[i]);
        }
    }
}

void gso_scratch_close(void) {
    for (size_t i = 0; i < GSO_COUNT_OF(gso_kept_scratch); i++) {
        gso_kept_scratch[i].used_in = 0;
    }
}

void gso_scratch_stop(void) {
    memset(gso_kept_scratch, 0, sizeof gso_kept_scratch);
}
