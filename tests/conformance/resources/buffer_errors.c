/* The rules for buffers and their readbacks. A refusal changes nothing. */
#include "support/buffers.h"
#include "support/texels.h"
#include "support/words.h"

#include <string.h>

enum { SIZE = 10 };

#define CREATE(...) gesso_buffer_create(&(gesso_buffer_desc){__VA_ARGS__, .label = "store"}).id

CASE(buffer_errors, creation) {
    size_t limit = gesso_get_caps()->max_buffer_size;
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_buffer_create(NULL).id);
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "store 0", CREATE(.size = 0));
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, limit_words("store", limit), CREATE(.size = limit + 1));
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, "store", CREATE(.size = SIZE_MAX));
    EXPECT_REFUSED(GESSO_ERROR_SIZE, "store 10 11",
                   CREATE(.size = SIZE, .data = noise_bytes(11, 1)));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", CREATE(.data.size = SIZE));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "usage", CREATE(.size = SIZE, .usage = 16));
    EXPECT_EQ(end_frame().buffer_memory, 0);
    EXPECT(CREATE(.size = 1) != 0);
    EXPECT(CREATE(.size = SIZE, .data = noise_bytes(SIZE, 1)) != 0);

    gesso_bytes byte = noise_bytes(1, 1);
    EXPECT_REFUSED(GESSO_ERROR_LIMIT, limit_words("", limit),
                   gesso_transient((gesso_bytes){byte.data, limit + 1}).buffer.id);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL", gesso_transient((gesso_bytes){NULL, 4}).buffer.id);
    EXPECT_EQ(gesso_transient(byte).length.value, 1);
}

/* Every transfer of `size` bytes at `offset` of `buffer` is refused. */
static void expect_no_transfer(gesso_error_code code, const char *words, gesso_buffer buffer,
                               size_t offset, size_t size) {
    note("%s, %zu bytes at %zu", gesso_error_name(code), size, offset);
    uint8_t memory[2 * SIZE] = {0};
    gesso_buffer other = make_buffer(0, NULL, sizeof memory);
    gesso_buffer_range range = {buffer, offset, GESSO_SET(size)};
    EXPECT_REFUSED(code, words, gesso_buffer_write(buffer, offset, (gesso_bytes){memory, size}));
    EXPECT_REFUSED(code, words, gesso_buffer_read(buffer, offset, (gesso_output){memory, size}));
    EXPECT_REFUSED(code, words, gesso_buffer_request(range).id);
    EXPECT_REFUSED(code, words, gesso_buffer_copy(other, 0, range));
    EXPECT_REFUSED(
        code, words,
        gesso_buffer_copy(buffer, offset, (gesso_buffer_range){other, 0, GESSO_SET(size)}));
    EXPECT_BYTES(memory, scratch(sizeof memory), sizeof memory);
    EXPECT_BUFFER(other, memory, sizeof memory);
}

CASE(buffer_errors, transfers) {
    uint8_t expected[SIZE];
    fill_noise(expected, SIZE, 1);
    gesso_buffer buffer = make_buffer(0, expected, SIZE);
    expect_no_transfer(GESSO_ERROR_RANGE, "store 10", buffer, 0, SIZE + 1);
    expect_no_transfer(GESSO_ERROR_RANGE, "store 10", buffer, SIZE - 1, 2);
    expect_no_transfer(GESSO_ERROR_RANGE, "store 10", buffer, SIZE, 1);
    expect_no_transfer(GESSO_ERROR_RANGE, "store", buffer, SIZE_MAX, 2);
    expect_no_transfer(GESSO_ERROR_RANGE, "store", buffer, 2, SIZE_MAX);

    gesso_buffer gone = make_buffer(0, NULL, SIZE);
    gesso_buffer_destroy(gone);
    expect_no_transfer(GESSO_ERROR_HANDLE, "", gone, 0, 1);
    EXPECT_ERROR(GESSO_ERROR_HANDLE, "", gesso_buffer_destroy(gone));
    gesso_buffer_destroy((gesso_buffer){0});

    gesso_buffer_range transient = gesso_transient(GESSO_BYTES(expected));
    expect_no_transfer(GESSO_ERROR_USAGE, "transient", transient.buffer, transient.offset, 1);
    EXPECT_ERROR(GESSO_ERROR_USAGE, "transient", gesso_buffer_destroy(transient.buffer));

    note("the rest");
    EXPECT_REFUSED(GESSO_ERROR_RANGE, "store",
                   gesso_buffer_request((gesso_buffer_range){.buffer = buffer, .offset = SIZE}).id);
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL",
                   gesso_buffer_write(buffer, 0, (gesso_bytes){NULL, 1}));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL",
                   gesso_buffer_read(buffer, 0, (gesso_output){NULL, 1}));

    EXPECT(gesso_buffer_write(buffer, SIZE, GESSO_NO_BYTES));
    EXPECT(gesso_buffer_read(buffer, SIZE, (gesso_output){0}));
    expected[SIZE - 1] = 77;
    EXPECT(gesso_buffer_write(buffer, SIZE - 1, GESSO_BYTES(expected[SIZE - 1])));
    EXPECT_BUFFER(buffer, expected, SIZE);
}

CASE(buffer_errors, readbacks_are_taken_once) {
    gesso_bytes bytes = noise_bytes(SIZE, 1);
    gesso_buffer buffer = make_buffer(0, bytes.data, SIZE);
    gesso_readback readback = gesso_buffer_request(all_of(buffer));
    uint8_t found[SIZE + 1] = {0};
    uint8_t expected[SIZE + 1] = {0};
    EXPECT_REFUSED(GESSO_ERROR_SIZE, "store 9 10",
                   gesso_readback_take(readback, (gesso_output){found, SIZE - 1}));
    EXPECT_REFUSED(GESSO_ERROR_ARGUMENT, "NULL",
                   gesso_readback_take(readback, (gesso_output){NULL, SIZE}));
    EXPECT_BYTES(found, expected, sizeof found);
    EXPECT(gesso_readback_take(readback, GESSO_OUTPUT(found)));
    memcpy(expected, bytes.data, SIZE);
    EXPECT_BYTES(found, expected, sizeof found);

    gesso_readback given_up = gesso_buffer_request(all_of(buffer));
    gesso_readback_destroy(given_up);
    const gesso_readback spent[] = {readback, given_up};
    for (size_t i = 0; i < COUNT_OF(spent); i++) {
        EXPECT_REFUSED(GESSO_ERROR_HANDLE, "", gesso_readback_ready(spent[i]));
        EXPECT_REFUSED(GESSO_ERROR_HANDLE, "", gesso_readback_take(spent[i], GESSO_OUTPUT(found)));
        EXPECT_ERROR(GESSO_ERROR_HANDLE, "", gesso_readback_destroy(spent[i]));
    }
    gesso_readback_destroy((gesso_readback){0});
}
