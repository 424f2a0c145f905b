#include "os/isolation.h"

#include <locale.h>
#include <pthread.h>

typedef struct call {
    void (*run)(void *argument);
    void *argument;
    locale_t locale;
} call;

static void *run_in_locale(void *argument) {
    const call *wanted = argument;
    locale_t before = uselocale(wanted->locale);
    wanted->run(wanted->argument);
    uselocale(before);
    return NULL;
}

static bool run_on_thread(call *wanted, size_t stack_bytes) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0) {
        return false;
    }
    pthread_t thread;
    bool started = pthread_attr_setstacksize(&attributes, stack_bytes) == 0 &&
                   pthread_create(&thread, &attributes, run_in_locale, wanted) == 0;
    pthread_attr_destroy(&attributes);
    if (started) {
        pthread_join(thread, NULL);
    }
    return started;
}

bool gso_run_isolated(void (*run)(void *argument), void *argument, size_t stack_bytes) {
    call wanted = {run, argument, newlocale(LC_ALL_MASK, "C", (locale_t)0)};
    if (!wanted.locale) {
        return false;
    }
    bool ran = run_on_thread(&wanted, stack_bytes);
    freelocale(wanted.locale);
    return ran;
}
