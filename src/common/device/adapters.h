/* Choosing an adapter, and opening the API's device on it. */
#ifndef GSO_ADAPTERS_H
#define GSO_ADAPTERS_H

#include "common/seam/backend.h"

/* Whether gso_open_device would find one. */
bool gso_check_adapter(const gesso_desc *desc);

/* Takes the adapter named `preferred` if that is given and there, and else heeds `desc`. */
bool gso_open_device(const gesso_desc *desc, const char *preferred, gso_device_info *info);

/* Does nothing if none is open. */
void gso_close_device(void);

#endif
