/* Has gesso-dxbc-server.exe call D3DCompile. One server does for all that a compiler is given. */
#include "shaderc/dxbc/dxbc.h"

#include "os/os.h"
#include "shaderc/dxbc/posix/wine.h"
#include "shaderc/dxbc/server/protocol.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

static const char server_name[] = "gesso-dxbc-server.exe";

struct gso_dxbc_compiler {
    gso_wine wine;
    char *reply; /* the body of the last one */
    const char *library;
    char server[];
};

static bool transmit(int socket, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = send(socket, (const char *)data + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

static bool receive(int socket, void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = recv(socket, (char *)data + done, size - done, 0);
        if (count == 0 || (count < 0 && errno != EINTR)) {
            return false;
        }
        done += count > 0 ? (size_t)count : 0;
    }
    return true;
}

/* The next request starts another server. */
static bool abandon_server(gso_dxbc_compiler *compiler, const char *why, gso_problem *problem) {
    gso_wine_stop(&compiler->wine);
    snprintf(problem->text, sizeof problem->text, "%s", why);
    return false;
}

static bool note_crash(gso_dxbc_compiler *compiler, gso_problem *problem) {
    return abandon_server(compiler, "d3dcompiler_47.dll crashed, or Wine was killed", problem);
}

static bool receive_reply(gso_dxbc_compiler *compiler, gesso_bytes *dxbc, gso_problem *problem) {
    gso_dxbc_reply header;
    if (!receive(compiler->wine.socket, &header, sizeof header)) {
        return note_crash(compiler, problem);
    }
    if (header.protocol != GSO_DXBC_PROTOCOL) {
        return abandon_server(compiler, "gesso-dxbc-server.exe is not of this version of Gesso",
                              problem);
    }
    free(compiler->reply);
    compiler->reply = calloc((size_t)header.size + 1, 1);
    if (!compiler->reply) {
        return abandon_server(compiler, "out of memory", problem);
    }
    if (!receive(compiler->wine.socket, compiler->reply, header.size)) {
        return note_crash(compiler, problem);
    }
    if (header.succeeded) {
        *dxbc = (gesso_bytes){compiler->reply, header.size};
    } else {
        snprintf(problem->text, sizeof problem->text, "%s", compiler->reply);
    }
    return header.succeeded;
}

static bool start_server(gso_dxbc_compiler *compiler, gso_problem *problem) {
    if (!gso_is_plain_file(compiler->server)) {
        snprintf(problem->text, sizeof problem->text,
                 "%s is missing. `scripts/setup d3d11` builds it, and a Gesso for Windows has it",
                 compiler->server);
        return false;
    }
    gesso_bytes nothing;
    if (gso_wine_start(&compiler->wine, compiler->server, compiler->library, problem) &&
        receive_reply(compiler, &nothing, problem)) {
        return true;
    }
    gso_wine_stop(&compiler->wine);
    return false;
}

gso_dxbc_compiler *gso_dxbc_open(const char *library, const char *server, gso_problem *problem) {
    size_t folder_length = server ? 0 : gso_folder_length(library);
    const char *rest = server ? server : server_name;
    size_t size = folder_length + strlen(rest) + 1;
    gso_dxbc_compiler *compiler = calloc(1, sizeof *compiler + size);
    if (!compiler) {
        *problem = (gso_problem){"out of memory"};
        return NULL;
    }
    compiler->library = library;
    snprintf(compiler->server, size, "%.*s%s", (int)folder_length, library, rest);
    if (!start_server(compiler, problem)) {
        gso_dxbc_close(compiler);
        return NULL;
    }
    return compiler;
}

bool gso_dxbc_compile(gso_dxbc_compiler *compiler, const char *hlsl, const char *profile,
                      gesso_bytes *dxbc, gso_problem *problem) {
    if (!compiler->wine.process && !start_server(compiler, problem)) {
        return false;
    }
    gso_dxbc_request request = {.size = (uint32_t)strlen(hlsl)};
    snprintf(request.profile, sizeof request.profile, "%s", profile);
    bool sent = transmit(compiler->wine.socket, &request, sizeof request) &&
                transmit(compiler->wine.socket, hlsl, request.size);
    return sent ? receive_reply(compiler, dxbc, problem) : note_crash(compiler, problem);
}

void gso_dxbc_close(gso_dxbc_compiler *compiler) {
    gso_wine_stop(&compiler->wine);
    free(compiler->reply);
    free(compiler);
}
