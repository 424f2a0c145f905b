/* Prints the results, as a table or as tab-separated values. */
#ifndef BENCH_REPORT_H
#define BENCH_REPORT_H

#include "measure.h"

#include <gesso/device.h>

typedef struct report {
    gesso_adapter adapter;
    bool software;
    bool tsv, no_header;
    uint32_t runs; /* 0 if results are only checked */
} report;

/* Nanoseconds an item, of something that only Gesso does. */
typedef struct timing_row {
    const char *name;
    const char *item;
    uint32_t items;
    double median, worst_percentile;
    double recording; /* the median up to gesso_pass_end, or 0 */
} timing_row;

void report_workloads_header(const report *to);
void report_workload(const report *to, const char *name, const result *row);

void report_timings_header(const report *to);
void report_timing(const report *to, const timing_row *row);

#endif
