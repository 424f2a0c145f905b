#include "common/pass/grouping.h"

#include <string.h>

/* A counting sort of one batch, in the segment's GSO_WORKSPACE. */
typedef struct sorter {
    bool indexed;
    uint32_t bucket_bits;
    uint32_t *buckets;  /* a group's place plus 1, or 0 */
    uint32_t *group_of; /* each of the batch's draw commands */
    gso_draw *groups;   /* one for each mesh */
    uint32_t group_count;
    uint8_t *old_rows;
} sorter;

static bool begin_sort(gso_array *workspace, const gso_batch *batch, size_t row_bytes,
                       sorter *sort) {
    *sort = (sorter){.indexed = batch->indexed, .bucket_bits = 1};
    while (1U << sort->bucket_bits < 2 * batch->count) {
        sort->bucket_bits++;
    }
    size_t buckets = (size_t)1 << sort->bucket_bits;
    workspace->size = 0;
    sort->buckets = gso_array_push(workspace, (buckets + batch->count) * sizeof(uint32_t) +
                                                  batch->count * sizeof(gso_draw) + row_bytes);
    if (!sort->buckets) {
        return false;
    }
    memset(sort->buckets, 0, buckets * sizeof(uint32_t));
    sort->group_of = sort->buckets + buckets;
    sort->groups = (gso_draw *)(sort->group_of + batch->count);
    sort->old_rows = (uint8_t *)(sort->groups + batch->count);
    return true;
}

/* Adds the draw's instances to its mesh's group, and returns that. */
static uint32_t join_group(sorter *sort, const gso_draw *draw) {
    uint32_t key = draw->plain.first + (sort->indexed ? (uint32_t)draw->indexed.base_vertex : 0);
    uint32_t bucket = (key + 4099 * draw->plain.count) * 0x9E3779B1U >> (32 - sort->bucket_bits);
    for (; sort->buckets[bucket]; bucket = (bucket + 1) % (1U << sort->bucket_bits)) {
        gso_draw *group = &sort->groups[sort->buckets[bucket] - 1];
        if (gso_same_range(group, draw, sort->indexed)) {
            group->plain.instances += draw->plain.instances;
            return sort->buckets[bucket] - 1;
        }
    }
    sort->groups[sort->group_count] = *draw;
    sort->buckets[bucket] = ++sort->group_count;
    return sort->group_count - 1;
}

/* `rows` starts with that of instance `first`. Each group counts its instances again as they come.
 */
static void move_rows(const sorter *sort, const gso_batch *batch, const gso_draw *draws,
                      uint8_t *rows, uint32_t first) {
    uint32_t next = first;
    for (gso_draw *group = sort->groups; group < sort->groups + sort->group_count; group++) {
        *gso_first_instance(group, sort->indexed) = next;
        next += group->plain.instances;
        group->plain.instances = 0;
    }
    const size_t stride = batch->row_stride;
    const uint8_t *from = memcpy(sort->old_rows, rows, (next - first) * stride);
    for (uint32_t i = 0; i < batch->count; i++) {
        gso_draw *group = &sort->groups[sort->group_of[i]];
        size_t place = *gso_first_instance(group, sort->indexed) + group->plain.instances - first;
        size_t size = draws[i].plain.instances * stride;
        memcpy(rows + place * stride, from, size);
        from += size;
        group->plain.instances += draws[i].plain.instances;
    }
}

static bool group_batch(gso_segment *segment, gso_batch *batch) {
    gso_draw *draws = (gso_draw *)segment->arrays[GSO_DRAWS].data + batch->first;
    size_t row_bytes = (size_t)gso_merged_draws(batch, draws) * batch->row_stride;
    sorter sort;
    if (!begin_sort(&segment->arrays[GSO_WORKSPACE], batch, row_bytes, &sort)) {
        return false;
    }
    for (uint32_t i = 0; i < batch->count; i++) {
        sort.group_of[i] = join_group(&sort, &draws[i]);
    }
    if (sort.group_count < batch->count) {
        uint32_t first = *gso_first_instance(draws, batch->indexed);
        uint8_t *rows = segment->arrays[batch->rows].data;
        move_rows(&sort, batch, draws, rows + batch->first_row + (size_t)first * batch->row_stride,
                  first);
        memcpy(draws, sort.groups, sort.group_count * sizeof *draws);
        batch->count = sort.group_count;
    }
    return true;
}

bool gso_group_by_mesh(gso_segment *segment) {
    gso_command *commands = gso_first_command(segment);
    for (size_t i = 0; i < gso_command_count(segment); i++) {
        gso_batch *batch = &commands[i].draws;
        if (commands[i].op == GSO_OP_DRAWS && batch->count > 2 && batch->any_order &&
            !group_batch(segment, batch)) {
            return false;
        }
    }
    return true;
}
