/* Builds glTF files in memory. In their JSON, ' stands for ". All of it lasts until the case ends.
 */
#ifndef MODELS_SKETCH_H
#define MODELS_SKETCH_H

#include "harness/harness.h"

#include <gesso/model_renderer.h>

enum { BYTE = 5120, UBYTE, SHORT, USHORT, UINT = 5125, FLOAT };

#define ASSET "'asset':{'version':'2.0'}"

typedef struct sketch sketch;

sketch *begin_sketch(void);

/* Buffer views and accessors are each numbered from 0. These return the number. */
int add_view(sketch *file, gesso_bytes bytes, int stride);
int add_accessor(sketch *file, const char *fields, ...) GESSO_PRINTF(2, 3);

/* An accessor with a view of its own. */
int add_numbers(sketch *file, const char *type, int component, bool normalized, gesso_bytes bytes);

#define ARRAY(type, ...) ((gesso_bytes){(type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__})})
#define ADD_FLOATS(file, type, ...) add_numbers(file, type, FLOAT, false, ARRAY(float, __VA_ARGS__))

/* A view that holds an image file of one row. */
int add_image(sketch *file, const rgba *texels, size_t count);

/* A .glb file. `members` is the rest of its JSON, without braces. */
gesso_bytes glb_of(const sketch *file, const char *members, ...) GESSO_PRINTF(2, 3);

/* A .gltf file. */
gesso_bytes gltf_of(const char *json, ...) GESSO_PRINTF(1, 2);

/* Ends the case unless it loads. */
gesso_model_data *must_decode(gesso_bytes file);

#define EXPECT_FLOATS(actual, ...) expect_floats(HERE, actual, ARRAY(float, __VA_ARGS__))
void expect_floats(source_line line, const float *actual, gesso_bytes expected);

/* Returns the one warning of this kind that holds `words`, or fails and returns a blank one. */
#define EXPECT_WARNING(data, kind, words) expect_warning(HERE, data, GESSO_WARNING_##kind, words)
gesso_warning expect_warning(source_line line, const gesso_model_data *data,
                             gesso_warning_kind kind, const char *words);

#endif
