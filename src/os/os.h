/* What Gesso needs of the operating system. CMake picks posix/ or win32/. Paths are UTF-8. */
#ifndef GSO_OS_H
#define GSO_OS_H

#include "os_types.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* A gso_mutex is static, and starts as GSO_MUTEX_INIT. */
void gso_mutex_lock(gso_mutex *mutex);
void gso_mutex_unlock(gso_mutex *mutex);

typedef struct gso_thread {
    void (*run)(void *argument);
    void *argument;
    gso_native_thread native;
} gso_thread;

/* Calls `thread->run` on a new thread. `thread` stays where it is until it has been joined. */
bool gso_thread_start(gso_thread *thread);
void gso_thread_join(gso_thread *thread);
void gso_thread_sleep(uint64_t nanoseconds);

/* How long to sleep in a loop that waits for what it cannot be woken by. */
enum { GSO_NAP_NS = 100000 };

/* Nanoseconds on a clock that never goes back. */
uint64_t gso_clock_ns(void);

typedef void gso_function(void);

/* NULL if it cannot be loaded. */
void *gso_library_open(const char *path);
gso_function *gso_library_function(void *library, const char *name);
void gso_library_close(void *library);

/* Loads the very file that `path` names, with no search. NULL, with `reason`, if it cannot. */
void *gso_library_load(const char *path, char *reason, size_t reason_size);

/* That of a shared library's file, with its dot. */
extern const char gso_library_suffix[];

/* Gives `visit` each name in a folder that has the suffix, until it fails. It sets errno. */
typedef bool gso_name_visitor(const char *name, void *user);
bool gso_names_in(const char *folder, const char *suffix, gso_name_visitor *visit, void *user);

/* The folder that holds the running program, to be freed. NULL if that is not known. */
char *gso_program_folder(void);

/* As fopen, remove and rename, which replaces `to`. They set errno. */
FILE *gso_file_open(const char *path, const char *mode);
bool gso_file_remove(const char *path);
bool gso_file_rename(const char *from, const char *to);

/*
 * The whole path of a file or folder that exists, with links followed and / between names, to be
 * freed. NULL, with errno set, if there is none.
 */
char *gso_real_path(const char *path);

/* False for a folder, a device or a pipe, and also, with errno set, if nothing is there. */
bool gso_is_plain_file(const char *path);

typedef struct gso_file_facts {
    uint64_t size;
    int64_t modified; /* a later time is greater */
} gso_file_facts;

/* False unless it is a plain file. It sets errno if it finds nothing. */
bool gso_file_describe(const char *path, gso_file_facts *facts);

/* Marks a file as modified now, if it can. */
void gso_file_touch(const char *path);

/* How much of a path comes before its last name. */
size_t gso_folder_length(const char *path);

/* At least 1. */
uint32_t gso_processor_count(void);

/* The program's arguments as UTF-8, given those of main. They last until it exits. */
char **gso_arguments(int *count, char **arguments);

#endif
