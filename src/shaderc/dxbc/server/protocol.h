/*
 * What gesso-dxbc-server.exe reads from its input and writes to its output. It first replies
 * unasked, to say whether the DLL has loaded, and then once to each request. It ends as soon as its
 * input does, even in the middle of a request.
 */
#ifndef GSO_SHADERC_SERVER_PROTOCOL_H
#define GSO_SHADERC_SERVER_PROTOCOL_H

#include <stdint.h>

/* Change it with the structs, and with the flags that the server compiles with. */
enum { GSO_DXBC_PROTOCOL = 0x47534F03 };

/* The HLSL follows, with no terminator. */
typedef struct gso_dxbc_request {
    char profile[28];
    uint32_t size;
} gso_dxbc_request;

/* The DXBC follows, or else the text of the problem. */
typedef struct gso_dxbc_reply {
    uint32_t protocol;
    uint32_t succeeded;
    uint32_t size;
} gso_dxbc_reply;

#endif
