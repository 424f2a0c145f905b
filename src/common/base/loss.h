/* Whether the device is lost. Any thread. */
#ifndef GSO_LOSS_H
#define GSO_LOSS_H

#include <stdbool.h>

typedef enum gso_loss {
    GSO_NOT_LOST,
    GSO_LOSS_PRETENDED, /* by gesso_lose_device, so the GPU may still be at work */
    GSO_LOSS_REAL       /* a backend has reported GESSO_ERROR_DEVICE_LOST */
} gso_loss;

gso_loss gso_get_loss(void);
void gso_set_loss(gso_loss now);
/* Unless it is lost already. */
void gso_pretend_loss(void);

bool gso_check_not_lost(void);

/* Reports GESSO_ERROR_DEVICE_LOST as something already known, which loses nothing anew. */
bool gso_fail_for_loss(const char *message);

#endif
