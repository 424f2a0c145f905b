/* The entry of a program, apart from runtime.c because a DLL has no main. */
#include <process.h>
#include <stdlib.h>

void initialize(void);
int main(int count, char **arguments);

void mainCRTStartup(void) {
    _configure_narrow_argv(_crt_argv_unexpanded_arguments);
    _initialize_narrow_environment();
    initialize();
    exit(main(__argc, __argv));
}
