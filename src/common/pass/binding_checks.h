/* Whether what is bound in a pass fits its pipeline. */
#ifndef GSO_BINDING_CHECKS_H
#define GSO_BINDING_CHECKS_H

#include "common/pass/pass.h"
#include "common/shader/fit.h"

/* The pass's pipeline, or NULL. */
gso_pipeline_object *gso_active_pipeline(const gso_pass *pass);

/* Checks the slots that the pipeline reads, unless they are known to fit. */
bool gso_check_bindings(const gso_pass *pass);

#endif
