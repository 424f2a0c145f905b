/* What hot reload needs of a compilation, beyond the public struct. */
#ifndef GSO_SHADERC_COMPILATION_H
#define GSO_SHADERC_COMPILATION_H

#include <gesso/shaderc.h>

/* These report errors under the name `call`. */
bool gso_check_compile_desc(const char *call, const gesso_compile_desc *desc);
gesso_compilation *gso_compile_as(const char *call, const gesso_compile_desc *desc);
/* `note` follows the message. */
void gso_report_diagnostic(const char *call, const gesso_diagnostic *diagnostic, const char *note);

/* Hashes of what the compilation's files held as it read them, and of what they hold now. */
uint64_t gso_files_then(const gesso_compilation *result);
uint64_t gso_files_now(const gesso_compilation *result);

/* To be freed with gesso_free. NULL if memory has run out. */
char *gso_duplicate_text(const char *text);

#endif
