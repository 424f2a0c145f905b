/* A game's frame, and two of its parts on their own. */
#ifndef BENCH_GAME_H
#define BENCH_GAME_H

#include "workloads.h"

scene *game_frame(workload_scale scale);
scene *game_bundled(workload_scale scale);
scene *game_post_chain(workload_scale scale);
scene *game_interface(workload_scale scale);

#endif
