/* What an error's message is expected to hold. */
#ifndef SUPPORT_WORDS_H
#define SUPPORT_WORDS_H

#include <stddef.h>

/* For a value one past a limit: `label`, the value and the limit. It lasts until the case ends. */
const char *limit_words(const char *label, size_t limit);

#endif
