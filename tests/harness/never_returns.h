/* Some cases are C++, which spells this in another way. */
#ifndef HARNESS_NEVER_RETURNS_H
#define HARNESS_NEVER_RETURNS_H

#ifdef __cplusplus
#define NEVER_RETURNS [[noreturn]]
#else
#define NEVER_RETURNS _Noreturn
#endif

#endif
