#include <gesso/renderer.h>
