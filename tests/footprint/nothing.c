/* A program without Gesso, whose size is the system's share of least.c's. */
#include <stdio.h>

int main(int count, char **arguments) {
    return printf("%d %s\n", count, arguments[0]) < 0;
}
