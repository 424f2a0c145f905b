#ifndef MODEL_BUILT_IN_H
#define MODEL_BUILT_IN_H

#include <gesso/model.h>

/* An animated gyroscope, loaded from a .glb file that is put together in memory. */
gesso_model_data *load_built_in(const gesso_model_options *options);

#endif
