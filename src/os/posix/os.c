#include "os/os.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

void gso_mutex_lock(gso_mutex *mutex) {
    pthread_mutex_lock(mutex);
}

void gso_mutex_unlock(gso_mutex *mutex) {
    pthread_mutex_unlock(mutex);
}

static void *run_thread(void *argument) {
    gso_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

bool gso_thread_start(gso_thread *thread) {
    return pthread_create(&thread->native, NULL, run_thread, thread) == 0;
}

void gso_thread_join(gso_thread *thread) {
    pthread_join(thread->native, NULL);
}

void gso_thread_sleep(uint64_t nanoseconds) {
    nanosleep(
        &(struct timespec){(time_t)(nanoseconds / 1000000000U), (long)(nanoseconds % 1000000000U)},
        NULL);
}

uint64_t gso_clock_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000U + (uint64_t)now.tv_nsec;
}

void *gso_library_open(const char *path) {
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

gso_function *gso_library_function(void *library, const char *name) {
    /* ISO C has no cast from an object pointer to a function pointer. */
    void *symbol = dlsym(library, name);
    gso_function *function = NULL;
    memcpy(&function, &symbol, sizeof function);
    return function;
}

void gso_library_close(void *library) {
    dlclose(library);
}

FILE *gso_file_open(const char *path, const char *mode) {
    return fopen(path, mode);
}

bool gso_file_remove(const char *path) {
    return remove(path) == 0;
}

bool gso_file_rename(const char *from, const char *to) {
    return rename(from, to) == 0;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows changes the count. */
char **gso_arguments(int *count, char **arguments) {
    (void)count;
    return arguments;
}

char *gso_real_path(const char *path) {
    return realpath(path, NULL);
}

bool gso_is_plain_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

size_t gso_folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash - path) + 1 : 0;
}

uint32_t gso_processor_count(void) {
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (uint32_t)count : 1;
}
