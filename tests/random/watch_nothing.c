#include "watch.h"

void watch_driver(void) {
}
