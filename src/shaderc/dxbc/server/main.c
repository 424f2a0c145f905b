/* gesso-dxbc-server.exe DLL: runs under Wine, and compiles HLSL for a program outside it. */
#include "shaderc/dxbc/dxbc.h"
#include "shaderc/dxbc/server/protocol.h"

#include <stdlib.h>
#include <string.h>
#include <windows.h>

/* The compiler recurses as deeply as an expression nests. */
enum { STACK_BYTES = 64 << 20 };

typedef struct task {
    gso_dxbc_compiler *compiler;
    gso_dxbc_request request;
    bool finished, compiled;
    gesso_bytes dxbc;
    gso_problem problem;
    char hlsl[];
} task;

/* Unlike exit, this cannot wait for a lock that the compiler holds. */
static _Noreturn void end(UINT status) {
    TerminateProcess(GetCurrentProcess(), status);
    abort();
}

/* Otherwise Wine would start a debugger. */
static LONG WINAPI end_on_crash(EXCEPTION_POINTERS *exception) {
    (void)exception;
    end(EXIT_FAILURE);
}

static void receive(void *data, DWORD size) {
    for (DWORD done = 0, count = 0; done < size; done += count) {
        HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
        if (!ReadFile(input, (char *)data + done, size - done, &count, NULL) || count == 0) {
            end(EXIT_SUCCESS);
        }
    }
}

static void transmit(const void *data, DWORD size) {
    for (DWORD done = 0, count = 0; done < size; done += count) {
        HANDLE output = GetStdHandle(STD_OUTPUT_HANDLE);
        if (!WriteFile(output, (const char *)data + done, size - done, &count, NULL)) {
            end(EXIT_FAILURE);
        }
    }
}

static void reply(bool succeeded, gesso_bytes dxbc, const gso_problem *problem) {
    gesso_bytes body = succeeded ? dxbc : (gesso_bytes){problem->text, strlen(problem->text)};
    gso_dxbc_reply header = {GSO_DXBC_PROTOCOL, succeeded, (uint32_t)body.size};
    transmit(&header, sizeof header);
    transmit(body.data, header.size);
}

static HANDLE start_thread(LPTHREAD_START_ROUTINE run, task *work, SIZE_T stack_bytes) {
    HANDLE thread =
        CreateThread(NULL, stack_bytes, run, work, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (!thread) {
        end(EXIT_FAILURE);
    }
    return thread;
}

static DWORD WINAPI compile(void *argument) {
    task *work = argument;
    work->compiled = gso_dxbc_compile(work->compiler, work->hlsl, work->request.profile,
                                      &work->dxbc, &work->problem);
    work->finished = true;
    return 0;
}

/* Wine may end a thread that overflows its stack and tell no one, so this one watches for that. */
static DWORD WINAPI serve(void *argument) {
    task *work = argument;
    HANDLE thread = start_thread(compile, work, STACK_BYTES);
    WaitForSingleObject(thread, INFINITE);
    CloseHandle(thread);
    if (!work->finished) {
        end(EXIT_FAILURE);
    }
    reply(work->compiled, work->dxbc, &work->problem);
    free(work);
    return 0;
}

/* Another thread serves it, so that this one is back at the input in time to see it end. */
static void take_request(gso_dxbc_compiler *compiler) {
    gso_dxbc_request request;
    receive(&request, sizeof request);
    task *work = calloc(1, sizeof *work + request.size + 1);
    if (!work) {
        end(EXIT_FAILURE);
    }
    work->compiler = compiler;
    work->request = request;
    receive(work->hlsl, request.size);
    CloseHandle(start_thread(serve, work, 0));
}

int main(int count, char **arguments) {
    SetUnhandledExceptionFilter(end_on_crash);
    gso_problem problem = {"this program is for gesso-shaderc to run"};
    gso_dxbc_compiler *compiler = count == 2 ? gso_dxbc_open(arguments[1], NULL, &problem) : NULL;
    reply(compiler != NULL, (gesso_bytes){0}, &problem);
    while (compiler) {
        take_request(compiler);
    }
    return EXIT_FAILURE;
}
