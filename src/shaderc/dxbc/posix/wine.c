/*
 * Each start makes a Wine prefix in a temporary folder, so that parallel builds cannot meet. The
 * folder is removed as soon as the server has loaded, so that a killed build leaves nothing.
 */
#include "shaderc/dxbc/posix/wine.h"

#include "os/os.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

#define LIBRARY "d3dcompiler_47.dll"
#define SERVER "gesso-dxbc-server.exe"
/* Never Wine's own compiler, and no debugger, menu entries or offers to download. */
#define OVERRIDES \
    "WINEDLLOVERRIDES=d3dcompiler_47=n;winedbg.exe,winemenubuilder.exe,mscoree,mshtml=d"

/*
 * The compiler needs none of Wine's services, and none of what wineboot takes seconds to put in a
 * prefix. So a quick start leaves it out, and has Wine find its libraries as wineboot itself would.
 * A full start is for a Wine on which that fails.
 */
typedef enum boot { QUICK, FULL, BOOT_COUNT } boot;

typedef struct path {
    char text[PATH_MAX + 64];
} path;

/* Empty, and so the name of no file, if it is too long. */
static path join(const char *start, const char *end) {
    path joined;
    int length = snprintf(joined.text, sizeof joined.text, "%s%s", start, end);
    return (size_t)length < sizeof joined.text ? joined : (path){""};
}

static bool fail(gso_problem *problem, const char *action, const char *subject, int error) {
    snprintf(problem->text, sizeof problem->text, "cannot %s %.300s: %s", action, subject,
             strerror(error));
    return false;
}

/* Wine wants a whole path. */
static bool make_prefix(path *prefix, gso_problem *problem) {
    const char *chosen = getenv("TMPDIR");
    const char *folder = chosen && chosen[0] == '/' ? chosen : "/tmp";
    *prefix = join(folder, "/gesso-wine-XXXXXX");
    return mkdtemp(prefix->text) || fail(problem, "make a folder for Wine in", folder, errno);
}

/* Under a plain name on drive C, a file is within Wine's reach whatever its own path holds. */
static bool link_into(const path *drive, const char *name, const char *file, gso_problem *problem) {
    char *target = gso_real_path(file);
    bool linked = (target && symlink(target, join(drive->text, name).text) == 0) ||
                  fail(problem, "give Wine", file, errno);
    free(target);
    return linked;
}

/*
 * Debian's Wine leaves a folder for its socket in TMPDIR, and Debian 13's crashes if that is set.
 * This file names another folder, by its way from /tmp, so that it is removed with the prefix.
 */
static bool place_socket(const path *prefix, gso_problem *problem) {
    path note = join(prefix->text, "/wineserver");
    int file = open(note.text, O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR);
    if (file < 0) {
        return fail(problem, "make", note.text, errno);
    }
    bool written = dprintf(file, "../../..%s/socket", prefix->text) > 0 ||
                   fail(problem, "write", note.text, errno);
    close(file);
    return written;
}

static bool fill_prefix(const path *prefix, const char *server, const char *library,
                        gso_problem *problem) {
    path drive = join(prefix->text, "/drive_c/");
    return (mkdir(drive.text, S_IRWXU) == 0 || fail(problem, "make", drive.text, errno)) &&
           place_socket(prefix, problem) && link_into(&drive, SERVER, server, problem) &&
           link_into(&drive, LIBRARY, library, problem);
}

static int remove_entry(const char *name, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(name);
    return 0;
}

static void remove_prefix(const path *prefix) {
    enum { TRIES = 4, OPEN_FOLDERS = 8 };
    /* A Wine that is ending saves its registry, perhaps just behind the walk. */
    for (int i = 0; i < TRIES && access(prefix->text, F_OK) == 0; i++) {
        /* A prefix has a link to the root folder, which FTW_PHYS does not follow. */
        nftw(prefix->text, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
    }
}

/* The child keeps none of our standard streams, nor our choice of signals. Returns an errno. */
static int spawn(pid_t *process, const char *const *arguments, int socket, const path *log) {
    posix_spawn_file_actions_t files;
    posix_spawnattr_t attributes;
    if (posix_spawn_file_actions_init(&files) != 0) {
        return ENOMEM;
    }
    int error = posix_spawnattr_init(&attributes);
    if (!error) {
        sigset_t signals;
        sigemptyset(&signals);
        posix_spawnattr_setsigmask(&attributes, &signals);
        sigaddset(&signals, SIGCHLD);
        posix_spawnattr_setsigdefault(&attributes, &signals);
        posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
        bool ready = posix_spawn_file_actions_adddup2(&files, socket, STDIN_FILENO) == 0 &&
                     posix_spawn_file_actions_adddup2(&files, socket, STDOUT_FILENO) == 0 &&
                     posix_spawn_file_actions_addopen(&files, STDERR_FILENO, log->text,
                                                      O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR) == 0;
        error = ready ? posix_spawn(process, arguments[0], &files, &attributes,
                                    (char *const *)arguments, environ)
                      : ENOMEM;
        posix_spawnattr_destroy(&attributes);
    }
    posix_spawn_file_actions_destroy(&files);
    return error;
}

static bool launch(gso_wine *wine, const path *prefix, boot how, const path *log,
                   gso_problem *problem) {
    static const char server_in_wine[] = "C:\\" SERVER;
    static const char library_in_wine[] = "C:\\" LIBRARY;
    path as_prefix = join("WINEPREFIX=", prefix->text);
    const char *const arguments[] = {"/usr/bin/env",
                                     "-uDISPLAY",
                                     "-uTMPDIR",
                                     "-uWAYLAND_DISPLAY",
                                     how == QUICK ? "WINEBOOTSTRAPMODE=1" : "-uWINEBOOTSTRAPMODE",
                                     how == QUICK ? OVERRIDES ";wineboot.exe=d" : OVERRIDES,
                                     "WINEARCH=win64",
                                     "WINEDEBUG=-all",
                                     as_prefix.text,
                                     "wine",
                                     server_in_wine,
                                     library_in_wine,
                                     NULL};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        return fail(problem, "connect to", "Wine", errno);
    }
    fcntl(ends[0], F_SETFD, FD_CLOEXEC); /* on macOS, CMake defines SOCK_CLOEXEC as 0 */
    pid_t process = 0;
    int error = spawn(&process, arguments, ends[1], log);
    close(ends[1]);
    if (error) {
        close(ends[0]);
        return fail(problem, "run", arguments[0], error);
    }
    *wine = (gso_wine){process, ends[0]};
    return true;
}

static bool await_reply(gso_wine *wine, const path *log, gso_problem *problem) {
    char first = 0;
    ssize_t count = 0;
    do {
        count = recv(wine->socket, &first, 1, MSG_PEEK);
    } while (count < 0 && errno == EINTR);
    if (count > 0) {
        return true;
    }
    gso_wine_stop(wine);
    char line[256];
    FILE *file = fopen(log->text, "r");
    const char *reason = file && fgets(line, sizeof line, file) ? line : "it gave no reason";
    snprintf(problem->text, sizeof problem->text,
             LIBRARY " needs Wine here, and `wine " SERVER "` failed: %.*s",
             (int)strcspn(reason, "\r\n"), reason);
    if (file) {
        fclose(file);
    }
    return false;
}

bool gso_wine_start(gso_wine *wine, const char *server, const char *library, gso_problem *problem) {
    bool started = false;
    for (boot how = QUICK; how < BOOT_COUNT && !started; how++) {
        path prefix;
        if (!make_prefix(&prefix, problem)) {
            return false;
        }
        path log = join(prefix.text, "/log");
        started = fill_prefix(&prefix, server, library, problem) &&
                  launch(wine, &prefix, how, &log, problem) && await_reply(wine, &log, problem);
        remove_prefix(&prefix);
    }
    return started;
}

void gso_wine_stop(gso_wine *wine) {
    if (!wine->process) {
        return;
    }
    /* Closing is not enough if the host program has forked, since its child has the socket too. */
    shutdown(wine->socket, SHUT_RDWR);
    close(wine->socket);
    while (waitpid(wine->process, NULL, 0) < 0 && errno == EINTR) {
    }
    wine->process = 0;
}
