#include "d3d/dxgi/com.h"

#include "common/base/error.h"

#include <unknwn.h>

typedef struct failure {
    HRESULT result;
    gesso_error_code code;
    const char *reason;
} failure;

static const failure failures[] = {
    {E_OUTOFMEMORY, GESSO_ERROR_MEMORY, "out of memory"},
    {D3D11_ERROR_TOO_MANY_UNIQUE_STATE_OBJECTS, GESSO_ERROR_LIMIT,
     "Direct3D holds only 4096 different states of a kind"},
    {D3D11_ERROR_TOO_MANY_UNIQUE_VIEW_OBJECTS, GESSO_ERROR_LIMIT,
     "Direct3D holds only 1048576 views of a kind"},
    {E_INVALIDARG, GESSO_ERROR_DRIVER, "the driver refused an argument"},
    {DXGI_ERROR_UNSUPPORTED, GESSO_ERROR_DRIVER, "the driver does not support it"},
    {DXGI_ERROR_DEVICE_REMOVED, GESSO_ERROR_DEVICE_LOST, "the device was removed"},
    {DXGI_ERROR_DEVICE_HUNG, GESSO_ERROR_DEVICE_LOST, "the device hung"},
    {DXGI_ERROR_DEVICE_RESET, GESSO_ERROR_DEVICE_LOST, "the device was reset"},
    {DXGI_ERROR_DRIVER_INTERNAL_ERROR, GESSO_ERROR_DEVICE_LOST, "the driver broke down"},
    {S_OK, GESSO_ERROR_DRIVER, "the call failed"}, /* any other */
};

bool gso_com_check(HRESULT result, const char *action, const char *label) {
    if (SUCCEEDED(result)) {
        return true;
    }
    const failure *known = failures;
    while (known->result != result && known->result != S_OK) {
        known++;
    }
    unsigned long number = (unsigned long)result;
    if (label) {
        return gso_fail(known->code, "cannot %s \"%s\": %s (HRESULT 0x%08lX)", action, label,
                        known->reason, number);
    }
    return gso_fail(known->code, "cannot %s: %s (HRESULT 0x%08lX)", action, known->reason, number);
}

void gso_com_release(void *object) {
    IUnknown *unknown = object;
    if (unknown) {
        IUnknown_Release(unknown);
    }
}

void *gso_com_query(void *object, const IID *id) {
    IUnknown *unknown = object;
    void *other = NULL;
    return SUCCEEDED(IUnknown_QueryInterface(unknown, id, &other)) ? other : NULL;
}

HMODULE gso_load_system_library(const wchar_t *name) {
    return LoadLibraryExW(name, NULL, LOAD_LIBRARY_SEARCH_SYSTEM32);
}

const IMAGE_NT_HEADERS *gso_library_headers(HMODULE library) {
    const IMAGE_DOS_HEADER *image = (const IMAGE_DOS_HEADER *)library;
    return (const void *)((const char *)image + image->e_lfanew);
}

bool gso_library_imports(HMODULE library, const char *name) {
    const char *base = (const char *)library;
    const IMAGE_DATA_DIRECTORY *imports =
        &gso_library_headers(library)->OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT];
    const IMAGE_IMPORT_DESCRIPTOR *entry = (const void *)(base + imports->VirtualAddress);
    for (; imports->Size && entry->Name; entry++) {
        if (lstrcmpiA(base + entry->Name, name) == 0) {
            return true;
        }
    }
    return false;
}
