/* Work whose cost for each object must not rise with their number. */
#ifndef BENCH_TIMINGS_GROWTH_H
#define BENCH_TIMINGS_GROWTH_H

#include "report.h"

/* Two rows for each kind of work, the second with ten times the objects. */
void growth_run(const report *to);

#endif
