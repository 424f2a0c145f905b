#include "protocol.h"

#include <string.h>

static const char digits[16] = "0123456789abcdef";

void write_hex_line(FILE *stream, const void *bytes, size_t size) {
    char chunk[1024];
    for (size_t done = 0; done < size;) {
        size_t length = 0;
        for (; done < size && length < sizeof chunk; done++) {
            unsigned char byte = ((const unsigned char *)bytes)[done];
            chunk[length++] = digits[byte / 16];
            chunk[length++] = digits[byte % 16];
        }
        fwrite(chunk, 1, length, stream);
    }
    fputc('\n', stream);
}

bool read_hex_line(FILE *stream, void *bytes, size_t capacity, size_t *size) {
    unsigned char *filled = bytes;
    size_t count = 0;
    for (int letter = getc(stream); letter != '\n'; letter = getc(stream)) {
        if (letter == '\r') {
            continue;
        }
        const char *digit = memchr(digits, letter, sizeof digits);
        if (!digit || count / 2 == capacity) {
            return false;
        }
        filled[count / 2] =
            (unsigned char)((count % 2 ? filled[count / 2] * 16 : 0) + (digit - digits));
        count++;
    }
    *size = count / 2;
    return count % 2 == 0;
}
