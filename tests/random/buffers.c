/* Steps on buffers, and on the readbacks of both buffers and textures. */
#include "steps.h"

#include <string.h>

/* There is room for 64 words at either offset at which storage can be bound. */
enum { LEAST_BYTES = 2 * GESSO_STORAGE_ALIGNMENT, ALL_USAGE = 15 };

typedef struct span {
    size_t offset, size;
} span;

uint32_t mask_of(const object *buffer) {
    return has(buffer, SMALL_WORDS) ? SMALL_WORD : UINT32_MAX;
}

bool has_storage(void) {
    const gesso_caps *caps = gesso_get_caps();
    return caps->compute || caps->vertex_storage || caps->fragment_storage;
}

static uint32_t possible_usage(void) {
    const gesso_caps *caps = gesso_get_caps();
    return GESSO_BUFFER_VERTEX | GESSO_BUFFER_INDEX | (has_storage() ? GESSO_BUFFER_STORAGE : 0U) |
           (caps->indirect ? GESSO_BUFFER_INDIRECT : 0U);
}

object *new_buffer(uint32_t traits) {
    if (!(traits & (SMALL_WORDS | ANY_WORDS))) {
        traits |= one_in(3) ? SMALL_WORDS : ANY_WORDS;
    }
    uint32_t usage = (traits & ALL_USAGE) | (roll() & possible_usage());
    usage = usage ? usage : GESSO_BUFFER_VERTEX;
    object *made = add_object(BUFFER, usage | (traits & (SMALL_WORDS | ANY_WORDS)));
    size_t size = LEAST_BYTES + below(16) * (one_in(2) ? 1U : 16U);
    size_t given = one_in(4) ? below((uint32_t)size) : size;
    made->buffer = (contents){allocate(size), size};
    fill_with_words(made->buffer.bytes, given, mask_of(made));
    say("%s = gesso_buffer_create(%zu bytes, %zu given, usage %u)", made->name, size, given, usage);
    gesso_buffer_desc desc = {
        .size = size, .data = {made->buffer.bytes, given}, .usage = usage, .label = made->name};
    set_id(made, gesso_buffer_create(&desc).id);
    return made;
}

object *some_buffer(uint32_t traits) {
    object *found = pick(BUFFER, traits);
    return found ? found : new_buffer(traits);
}

void create_buffer(void) {
    new_buffer(0);
}

supply supply_from(object *buffer, size_t offset, size_t size) {
    return (supply){{HANDLE(buffer, buffer), offset, {size, false}},
                    buffer->buffer.bytes + offset,
                    buffer->name};
}

supply transient_supply(size_t size, uint32_t mask) {
    uint8_t *bytes = allocate(size);
    fill_with_words(bytes, size, mask);
    say("transient = gesso_transient(%zu bytes)", size);
    gesso_buffer_range range = gesso_transient((gesso_bytes){bytes, size});
    succeeded(range.buffer.id != 0);
    return (supply){range, bytes, "transient"};
}

/* Small words stay small only if they are moved whole. */
static span span_for(const object *buffer, size_t room) {
    uint32_t unit = has(buffer, SMALL_WORDS) || one_in(2) ? WORD : 1;
    uint32_t units = (uint32_t)room / unit;
    uint32_t first = one_in(3) ? 0 : below(units);
    uint32_t count = one_in(3) ? units - first : between(1, units - first);
    return (span){(size_t)first * unit, (size_t)count * unit};
}

void write_buffer(void) {
    perhaps_end_parts();
    object *target = to_write(some_buffer(WRITABLE));
    span part = span_for(target, target->buffer.size);
    uint8_t *data = allocate(part.size);
    fill_with_words(data, part.size, mask_of(target));
    say("gesso_buffer_write(%s, %zu, %zu bytes)", target->name, part.offset, part.size);
    succeeded(
        gesso_buffer_write(HANDLE(buffer, target), part.offset, (gesso_bytes){data, part.size}));
    catch_up();
    memcpy(target->buffer.bytes + part.offset, data, part.size);
}

void copy_buffer(void) {
    perhaps_end_parts();
    object *target = some_buffer(WRITABLE);
    uint32_t traits = READABLE | (target->traits & SMALL_WORDS);
    object *source = some_buffer(traits);
    source = source == target ? new_buffer(traits) : source;
    span to = span_for(target, LEAST_BYTES);
    size_t from = below((uint32_t)(source->buffer.size - to.size) + 1);
    from -= to.offset % WORD ? 0 : from % WORD;
    say("gesso_buffer_copy(%s, %zu, {%s, %zu, %zu})", target->name, to.offset, source->name, from,
        to.size);
    succeeded(gesso_buffer_copy(HANDLE(buffer, target), to.offset,
                                supply_from(source, from, to.size).range));
    catch_up();
    memcpy(target->buffer.bytes + to.offset, source->buffer.bytes + from, to.size);
}

object *add_readback(const void *expected, size_t size) {
    object *made = add_object(READBACK, 0);
    made->readback = (contents){memcpy(allocate(size), expected, size), size};
    return made;
}

void request_buffer(const object *buffer, size_t offset, size_t size) {
    catch_up();
    object *made = add_readback(buffer->buffer.bytes + offset, size);
    say("%s = gesso_buffer_request({%s, %zu, %zu})", made->name, buffer->name, offset, size);
    set_id(made, gesso_buffer_request(
                     (gesso_buffer_range){HANDLE(buffer, buffer), offset, GESSO_SET(size)})
                     .id);
}

void read_buffer(void) {
    const object *source = some_buffer(READABLE);
    span part = span_for(source, source->buffer.size);
    if (one_in(2)) {
        request_buffer(source, part.offset, part.size);
        return;
    }
    gesso_output output = {allocate(part.size), part.size};
    say("gesso_buffer_read(%s, %zu, %zu bytes)", source->name, part.offset, part.size);
    succeeded(gesso_buffer_read(HANDLE(buffer, source), part.offset, output));
    catch_up();
    compare_read_bytes("what was read", output.data, source->buffer.bytes + part.offset, part.size);
}

void take_readback(object *readback) {
    gesso_output output = {allocate(readback->readback.size), readback->readback.size};
    say("gesso_readback_take(%s)", readback->name);
    succeeded(gesso_readback_take(HANDLE(readback, readback), output));
    compare_read_bytes(readback->name, output.data, readback->readback.bytes, output.size);
    retire(readback);
}

void settle_readback(void) {
    object *readback = pick(READBACK, 0);
    if (readback && one_in(2)) {
        say("gesso_readback_ready(%s)", readback->name);
        gesso_readback_ready(HANDLE(readback, readback));
    } else if (readback) {
        take_readback(readback);
    }
}
