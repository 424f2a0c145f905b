#include "buffers.h"

#include "harness/idle_gpu.h"
#include "os/os.h"

#include <string.h>

gesso_buffer make_buffer(uint32_t usage, const void *data, size_t size) {
    gesso_buffer buffer = gesso_buffer_create(&(gesso_buffer_desc){
        .size = size, .data = {data, data ? size : 0}, .usage = usage, .label = "store"});
    REQUIRE(buffer.id != 0);
    return buffer;
}

gesso_buffer_range all_of(gesso_buffer buffer) {
    return (gesso_buffer_range){.buffer = buffer};
}

void *read_buffer(gesso_buffer buffer, size_t size) {
    gesso_output output = {scratch(size), size};
    REQUIRE(gesso_buffer_read(buffer, 0, output));
    return output.data;
}

gesso_staging *stage(gesso_bytes data) {
    gesso_staging *staging = gesso_staging_create(data.size);
    REQUIRE(staging != NULL);
    memcpy(gesso_staging_data(staging), data.data, data.size);
    return staging;
}

void keep_waiting(uint64_t since_ns) {
    const uint64_t a_second = 1000000000;
    const uint64_t half_a_minute = 30 * a_second;
    /* A driver that is only polled may look for a mark that the GPU would have written. */
    if (gpu_is_idle() && gso_clock_ns() - since_ns > a_second) {
        SKIP("an idle GPU never says that it has finished");
    }
    REQUIRE(gso_clock_ns() - since_ns < half_a_minute);
    gso_thread_sleep(GSO_NAP_NS);
}
