/* Times a glTF file: loading it to the device, then frames of one copy and of many. */
#ifndef BENCH_MODEL_SCENE_H
#define BENCH_MODEL_SCENE_H

#include <stdint.h>

void measure_model_scene(const char *path, uint32_t runs);

#endif
