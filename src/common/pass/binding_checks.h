/* Whether what is bound in a pass fits its pipeline. */
#ifndef GSO_BINDING_CHECKS_H
#define GSO_BINDING_CHECKS_H

#include "common/pass/pass.h"
#include "common/shader/fit.h"

/* The pass's pipeline, or NULL. */
gso_pipeline_object *gso_active_pipeline(const gso_pass *pass);

/* The slots that the pipeline reads, less those that are known to fit. */
static inline gso_slots gso_unchecked_slots(const gso_pass *pass) {
    const gso_shader *shader = pass->wanted.pipeline->shader;
    return gso_slots_read(
        shader, shader == pass->checked_shader ? pass->dirty : gso_other_slots(pass->inherited));
}

static inline bool gso_uniforms_fit(const gso_pass *pass, const gso_shader *shader, uint32_t slot) {
    return gso_block_fits(pass->memory->uniforms[slot].size, shader->blob->uniforms[slot].size);
}

static inline bool gso_texture_fits(const gso_pass *pass, const gso_shader *shader, uint32_t slot) {
    return !(shader->texture_needs[slot] & ~pass->wanted.textures[slot].offers);
}

/* Checks the unchecked slots. */
bool gso_check_bindings(const gso_pass *pass);
/* Checks the pass's bindings in some of the slots that a shader reads. */
bool gso_check_slots(const gso_pass *pass, const gso_shader *shader, gso_slots slots);

/* Says that `reader`, a phrase of up to this many bytes, samples what the pass has attached. */
enum { GSO_READER_BYTES = 512 };
bool gso_report_attached(const gso_pass *pass, const char *reader,
                         const gso_texture_object *texture);

#endif
