#include "process.h"

#include "harness/expect.h"

#include <dirent.h>
#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

size_t resident_bytes(void) {
    malloc_trim(0);
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    REQUIRE(file && fgets(line, sizeof line, file));
    fclose(file);
    char *second = NULL;
    strtoul(line, &second, 10);
    return strtoul(second, NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

static size_t count_entries(const char *path) {
    DIR *folder = opendir(path);
    REQUIRE(folder);
    size_t count = 0;
    while (readdir(folder)) {
        count++;
    }
    closedir(folder);
    return count;
}

size_t system_handles(void) {
    return count_entries("/proc/self/fd") + count_entries("/proc/self/task");
}
