/* An endless land of blocks, in chunks that any thread can turn into meshes. */
#ifndef VOXELS_TERRAIN_H
#define VOXELS_TERRAIN_H

#include <gesso/gesso.h>

/* The blocks along each side of a chunk. */
enum { CHUNK = 8 };

/* The mesh's origin is the chunk's corner, which is block (x * CHUNK, 0, z * CHUNK). */
gesso_mesh terrain_create_chunk(int32_t x, int32_t z);

#endif
