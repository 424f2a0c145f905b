/* A shader that checks itself. It counts its checks, and lists the lines of those that fail. */
layout(binding = 0) buffer Report {
    uint zero; /* which no compiler can know */
    uint checks;
    uint failures;
    uint lines[61];
} report;

void record(bool passed, int line) {
    atomicAdd(report.checks, 1u);
    if (!passed) {
        report.lines[min(atomicAdd(report.failures, 1u), 60u)] = uint(line);
    }
}

#include "values.inc"
