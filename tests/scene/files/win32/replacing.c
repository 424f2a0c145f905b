/* Saving while another program holds the file, and paths of more than MAX_PATH characters. */
#include "../support.h"

#include "os/files.h"
#include "os/os.h"
#include "wide.h"

#include <stdlib.h>
#include <wchar.h>

enum { PATH_BYTES = 2048, SCAN_MS = 300 };

#define TEN "0123456789"
#define HUNDRED TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN

static const char EMPTY_SAVE[] = "{\n  \"version\": 1,\n  \"prototypes\": [],\n"
                                 "  \"objects\": [\n  ]\n}\n";

static bool save_to(const char *path) {
    gesso_world world = gesso_world_create();
    bool saved = gesso_world_save(world, path);
    gesso_world_destroy(world);
    return saved;
}

static const wchar_t *wide(const char *path) {
    wchar_t *made = gso_widen_path(path);
    REQUIRE(made);
    wchar_t *kept = wmemcpy(scratch((wcslen(made) + 1) * sizeof *made), made, wcslen(made));
    free(made);
    return kept;
}

static const char *within(const char *folder, const char *name) {
    char *path = scratch(PATH_BYTES);
    snprintf(path, PATH_BYTES, "%s/%s", folder, name);
    return path;
}

static const char *put_folder(const char *path) {
    REQUIRE(CreateDirectoryW(wide(path), NULL));
    return path;
}

/* It fails if anything else was left there. */
static void remove_with(const char *folder, const char *name) {
    EXPECT(gso_file_remove(within(folder, name)));
    EXPECT(RemoveDirectoryW(wide(folder)));
}

static HANDLE hold(const char *path, DWORD sharing) {
    HANDLE file = CreateFileW(wide(path), GENERIC_READ, sharing, NULL, OPEN_EXISTING, 0, NULL);
    REQUIRE(file != INVALID_HANDLE_VALUE);
    return file;
}

static void finish_scan(void *file) {
    Sleep(SCAN_MS);
    CloseHandle(file);
}

CASE_WITHOUT_DEVICE(replacing, a_save_waits_for_a_scanner) {
    static const DWORD SHARING[] = {0, FILE_SHARE_READ, FILE_SHARE_READ | FILE_SHARE_WRITE};
    for (size_t i = 0; i < COUNT_OF(SHARING); i++) {
        note("sharing %lu", SHARING[i]);
        const char *folder = put_folder(path_of("@-scanned"));
        const char *path = put_file("@-scanned/save.json", "old");
        gso_thread scanner = {.run = finish_scan, .argument = hold(path, SHARING[i])};
        REQUIRE(gso_thread_start(&scanner));
        EXPECT(save_to(path));
        gso_thread_join(&scanner);
        EXPECT_TEXT(text_of(path), EMPTY_SAVE);
        remove_with(folder, "save.json");
    }
}

CASE_WITHOUT_DEVICE(replacing, a_file_that_stays_held_is_left_as_it_was) {
    const char *folder = put_folder(path_of("@-held"));
    const char *path = put_file("@-held/save.json", "old");
    HANDLE file = hold(path, FILE_SHARE_READ);
    EXPECT_REFUSED(GESSO_ERROR_FILE, "save.json another program", save_to(path));
    CloseHandle(file);
    EXPECT_TEXT(text_of(path), "old");
    remove_with(folder, "save.json");
}

typedef BOOL WINAPI replace_function(LPCWSTR, LPCWSTR, LPCWSTR, DWORD, LPVOID, LPVOID);

/* The entry of the import table through which this program calls ReplaceFileW. */
extern replace_function *__imp_ReplaceFileW; /* NOLINT(bugprone-reserved-identifier) */
#define replace_entry __imp_ReplaceFileW

static replace_function *real_replace;
static bool keeps_holding;
static HANDLE held_replacement;

static replace_function *redirect_replace(replace_function *function) {
    DWORD protection = 0;
    REQUIRE(VirtualProtect(&replace_entry, sizeof replace_entry, PAGE_READWRITE, &protection));
    replace_function *old = replace_entry;
    replace_entry = function;
    VirtualProtect(&replace_entry, sizeof replace_entry, protection, &protection);
    return old;
}

/* Fails once, in the worst way that Windows documents: with the old file gone from its name. */
static BOOL WINAPI stop_halfway(LPCWSTR old, LPCWSTR fresh, LPCWSTR backup, DWORD flags,
                                LPVOID exclude, LPVOID reserved) {
    (void)flags, (void)exclude, (void)reserved;
    redirect_replace(real_replace);
    EXPECT(backup ? MoveFileW(old, backup) : DeleteFileW(old));
    if (keeps_holding) {
        held_replacement = CreateFileW(fresh, GENERIC_READ, 0, NULL, OPEN_EXISTING, 0, NULL);
    }
    SetLastError(backup ? ERROR_UNABLE_TO_MOVE_REPLACEMENT_2 : ERROR_UNABLE_TO_MOVE_REPLACEMENT);
    return FALSE;
}

CASE_WITHOUT_DEVICE(replacing, a_replacement_that_stops_halfway_is_finished_or_undone) {
    for (int holds = 0; holds < 2; holds++) {
        const char *folder = put_folder(path_of("@-halfway"));
        const char *path = put_file("@-halfway/save.json", "old");
        const char *fresh = put_file("@-halfway/fresh", "new");
        keeps_holding = holds;
        real_replace = redirect_replace(stop_halfway);
        EXPECT_EQ(gso_file_replace(fresh, path), !holds);
        EXPECT(redirect_replace(real_replace) == real_replace);
        EXPECT_TEXT(text_of(path), holds ? "old" : "new");
        if (holds) {
            EXPECT(CloseHandle(held_replacement) && gso_file_remove(fresh));
        }
        remove_with(folder, "save.json");
    }
}

/* Wine opens long paths that Windows would not, so this checks the form that they are given in. */
CASE_WITHOUT_DEVICE(long_paths, they_get_the_prefix_that_windows_needs) {
#define LONG HUNDRED "/" HUNDRED "/" HUNDRED
#define WIDE_LONG HUNDRED "\\" HUNDRED "\\" HUNDRED
    EXPECT(wcscmp(wide("C:/a/./b/../c"), L"C:\\a\\c") == 0);
    EXPECT(wcscmp(wide("C:/a/./../" LONG), L"\\\\?\\C:\\" WIDE_LONG) == 0);
    EXPECT(wcscmp(wide("//server/share/" LONG), L"\\\\?\\UNC\\server\\share\\" WIDE_LONG) == 0);
    EXPECT(wcscmp(wide("\\\\?\\C:\\" LONG), L"\\\\?\\C:\\" WIDE_LONG) == 0);
    EXPECT(wcsncmp(wide(LONG), L"\\\\?\\", 4) == 0);
    EXPECT(wcscmp(wide("NUL"), L"\\\\.\\NUL") == 0);
}

static bool count_library(const char *name, void *count) {
    EXPECT_TEXT(name, "a.dll");
    ++*(int *)count;
    return true;
}

static void expect_library_loads_from(const char *folder) {
    wchar_t original[MAX_PATH];
    REQUIRE(GetModuleFileNameW(LoadLibraryW(L"version.dll"), original, MAX_PATH));
    REQUIRE(CopyFileW(original, wide(within(folder, "b.dll")), TRUE));
    EXPECT(gso_file_rename(within(folder, "b.dll"), within(folder, "a.dll")));
    int count = 0;
    EXPECT(gso_names_in(folder, gso_library_suffix, count_library, &count) && count == 1);
    char reason[256];
    void *library = gso_library_load(within(folder, "a.dll"), reason, sizeof reason);
    if (EXPECT_TEXT(reason, "")) {
        gso_library_close(library);
    }
    EXPECT(gso_file_remove(within(folder, "a.dll")));
}

CASE_WITHOUT_DEVICE(long_paths, saves_prototypes_and_libraries_can_have_them) {
    const char *outer = put_folder(path_of("@-" HUNDRED));
    const char *middle = put_folder(within(outer, HUNDRED));
    const char *inner = put_folder(within(middle, HUNDRED));
    const char *kinds = put_file("@-" LONG "/kinds.json", KINDS(BOX));
    const char *path = within(middle, HUNDRED ".json");

    EXPECT(gesso_set_prototype_folder(inner));
    gesso_world world = gesso_world_create();
    EXPECT(gesso_prototypes_load(gesso_world_prototypes(world), kinds));
    for (size_t count = 1; count <= 2; count++) {
        gesso_world_spawn(world, "box");
        EXPECT(gesso_world_save(world, path));
        gesso_world_destroy(world);
        world = gesso_world_load(path, NULL);
        EXPECT_EQ(gesso_world_objects(world, NULL, 0), count);
    }
    gesso_world_destroy(world);
    gesso_set_prototype_folder(NULL);
    EXPECT(strstr(text_of(path), "[\"" HUNDRED "/./kinds.json\"]") != NULL);

    expect_library_loads_from(inner);
    remove_with(inner, "kinds.json");
    remove_with(middle, HUNDRED ".json");
    EXPECT(RemoveDirectoryW(wide(outer)));
}
