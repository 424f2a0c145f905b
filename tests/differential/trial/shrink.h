/* Makes a failing program small. */
#ifndef DIFFERENTIAL_SHRINK_H
#define DIFFERENTIAL_SHRINK_H

#include "trial.h"

/* Changes the program for as long as it stays well defined and fails alike, and updates `failure`.
 */
void shrink(program *subject, runner *failing, verdict *failure);

#endif
