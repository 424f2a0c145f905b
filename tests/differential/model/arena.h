/* Memory that lasts as long as one program. */
#ifndef DIFFERENTIAL_ARENA_H
#define DIFFERENTIAL_ARENA_H

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof(array)[0])

/* Zeroed. It ends the process rather than fail. */
void *allocate(size_t size);
void free_everything(void);

#endif
