/*
 * Plays a demo for the launcher. Its copy named gesso-demo-API answers --probe as the variable
 * PROBE_API says: works, software, crashes, or else that text as its reason. Otherwise it prints
 * its API, its arguments and a line of input, and ends with the status 42.
 */
#include "os/os.h"

#include <stdlib.h>
#include <string.h>

enum { CHATTER_LINES = 2000 };

static int answer_probe(const char *api, bool hardware_only) {
    char name[64];
    snprintf(name, sizeof name, "PROBE_%s", api);
    const char *answer = getenv(name);
    for (int line = 0; line < CHATTER_LINES; line++) {
        printf("driver chatter, line %d\n", line);
    }
    fflush(stdout);
    if (answer && strcmp(answer, "crashes") == 0) {
        gso_function *volatile nowhere = (gso_function *)(uintptr_t)1;
        nowhere();
    }
    if (answer &&
        (strcmp(answer, "works") == 0 || (!hardware_only && strcmp(answer, "software") == 0))) {
        return EXIT_SUCCESS;
    }
    fprintf(stderr, "%s\n", answer ? answer : "no driver");
    return EXIT_FAILURE;
}

int main(int count, char **arguments) {
    arguments = gso_arguments(&count, arguments);
    char *api = strrchr(arguments[0], '-') + 1;
    api[strcspn(api, ".")] = '\0';
    if (count >= 2 && strcmp(arguments[1], "--probe") == 0) {
        return answer_probe(api, count > 2 && strcmp(arguments[2], "--hardware-only") == 0);
    }
    printf("%s", api);
    for (int i = 1; i < count; i++) {
        printf(" [%s]", arguments[i]);
    }
    char line[64] = "";
    printf(" <%s>", fgets(line, sizeof line, stdin) ? line : "");
    return 42;
}
