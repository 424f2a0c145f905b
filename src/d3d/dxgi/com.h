/* COM from C: results, references and system libraries. Include it before any Windows header. */
#ifndef GSO_DXGI_COM_H
#define GSO_DXGI_COM_H

#define COBJMACROS
#define WIN32_LEAN_AND_MEAN

#include <stdbool.h>
#include <windows.h>

/* True on success. Otherwise reports that Direct3D cannot do `action` to `label`, which may be
 * NULL. */
bool gso_com_check(HRESULT result, const char *action, const char *label);

/* Gives up a reference to any interface, or to none. */
void gso_com_release(void *object);

/* Another interface of `object`, or NULL. */
void *gso_com_query(void *object, const IID *id);

/*
 * From the system folder alone, never from wherever the program happens to run. NULL if absent.
 * It is never unloaded, since the program may keep native objects after the device has gone.
 */
HMODULE gso_load_system_library(const wchar_t *name);

const IMAGE_NT_HEADERS *gso_library_headers(HMODULE library);

/* Whether `library` is linked with the one of that name, which anything else may have loaded. */
bool gso_library_imports(HMODULE library, const char *name);

#endif
