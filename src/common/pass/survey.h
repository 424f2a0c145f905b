/*
 * What a pass's commands really do with their resources. A tiled GPU can start on a pass's vertices
 * early if no barrier names that stage, and need not write back what no draw has changed.
 */
#ifndef GSO_SURVEY_H
#define GSO_SURVEY_H

#include "common/pass/segment.h"

/*
 * After gso_prepare_commands, and before those commands run: adds to each resource's `readers` the
 * stages in which they read it. `table` is the one that their draws index, or NULL.
 */
void gso_survey_readers(const gso_command *commands, size_t count, const gso_texture_table *table);

/* Whether any of the commands' pipelines writes depth or stencil. */
bool gso_writes_depth(const gso_command *commands, size_t count);

#endif
