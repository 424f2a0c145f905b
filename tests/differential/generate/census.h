/* Shows that mending, which replaces whatever is in doubt, has not left an operation untested. */
#ifndef DIFFERENTIAL_CENSUS_H
#define DIFFERENTIAL_CENSUS_H

#include "model/program.h"

void count_operations(const program *subject);
/* False unless each has come with operands that no compiler knows. */
bool report_census(void);

#endif
