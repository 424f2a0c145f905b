/* A handle is a serial number, which is zero in a vacant place, then a page and a place in it. */
#include "scene/pool.h"

#include <gesso/memory.h>

#include <string.h>

enum {
    PLACE_BITS = 8,
    PAGE_BITS = 24,
    SERIAL_SHIFT = PLACE_BITS + PAGE_BITS,
    MOST_PLACES = 1 << PLACE_BITS,
    MOST_PAGES = 1 << PAGE_BITS,
    USUAL_PAGE_BYTES = 1 << 16
};

/* A state can hold vector types, which need more alignment than a 32-bit malloc may give. */
enum {
    STATE_ALIGNMENT = 16,
    SLACK = _Alignof(max_align_t) < STATE_ALIGNMENT ? STATE_ALIGNMENT - _Alignof(max_align_t) : 0
};

typedef struct gso_page {
    gso_pool *pool;
    struct gso_page *next, **leads_here; /* while it has room */
    gesso_object_header *vacant;         /* each points to the next through its `prototype` */
    size_t stride;
    uint32_t number, places, live;
    _Alignas(max_align_t) unsigned char bytes[];
} gso_page;

static gso_page **pages; /* by number, with gaps */
static uint32_t page_capacity;
static uint32_t page_count;
static uint32_t lowest_gap; /* none lies below this */
static uint32_t last_serial;

static gesso_object_header *header_at(gso_page *page, uint32_t place) {
    size_t padding = (0 - (uintptr_t)page->bytes) & SLACK;
    return (gesso_object_header *)(page->bytes + padding + place * page->stride);
}

static bool find_gap(void) {
    while (lowest_gap < page_capacity && pages[lowest_gap]) {
        lowest_gap++;
    }
    if (lowest_gap < page_capacity) {
        return true;
    }
    uint32_t capacity = page_capacity ? 2 * page_capacity : 16;
    gso_page **grown =
        capacity <= MOST_PAGES ? gesso_reallocate(pages, capacity * sizeof *grown) : NULL;
    if (!grown) {
        return false;
    }
    for (pages = grown; page_capacity < capacity; page_capacity++) {
        pages[page_capacity] = NULL;
    }
    return true;
}

static void free_index_if_empty(void) {
    if (page_count == 0) {
        gesso_free(pages);
        pages = NULL;
        page_capacity = 0;
    }
}

static void offer_room(gso_page *page) {
    page->leads_here = &page->pool->with_room;
    page->next = *page->leads_here;
    if (page->next) {
        page->next->leads_here = &page->next;
    }
    *page->leads_here = page;
}

static void withdraw_room(gso_page *page) {
    *page->leads_here = page->next;
    if (page->next) {
        page->next->leads_here = page->leads_here;
    }
}

static bool add_page(gso_pool *pool) {
    if (pool->type->state_size > SIZE_MAX / 4 || !find_gap()) {
        return false;
    }
    /* A state that needs more alignment than a header is already a multiple of it in size. */
    size_t unit = _Alignof(gesso_object_header);
    size_t stride = sizeof(gesso_object_header) + (pool->type->state_size + unit - 1) / unit * unit;
    size_t places = USUAL_PAGE_BYTES / stride + 1;
    places = places < MOST_PLACES ? places : MOST_PLACES;
    gso_page *page = gesso_reallocate(NULL, sizeof *page + SLACK + places * stride);
    if (!page) {
        free_index_if_empty();
        return false;
    }
    page_count++;
    *page = (gso_page){
        .pool = pool, .stride = stride, .number = lowest_gap, .places = (uint32_t)places};
    pages[page->number] = page;
    uint32_t place = page->places;
    do {
        gesso_object_header *header = header_at(page, --place);
        *header = (gesso_object_header){{page->number << PLACE_BITS | place}, page->vacant};
        page->vacant = header;
    } while (place > 0);
    offer_room(page);
    return true;
}

static void free_page(gso_page *page) {
    withdraw_room(page);
    pages[page->number] = NULL;
    lowest_gap = page->number < lowest_gap ? page->number : lowest_gap;
    gesso_free(page);
    page_count--;
}

gesso_object_header *gso_pool_take(gso_pool *pool) {
    gso_page *page = pool->with_room || add_page(pool) ? pool->with_room : NULL;
    if (!page) {
        return NULL;
    }
    gesso_object_header *header = page->vacant;
    page->vacant = (gesso_object_header *)header->prototype;
    if (++page->live == page->places) {
        withdraw_room(page);
    }
    if (pool->empty == page) {
        pool->empty = NULL;
    }
    pool->live++;
    last_serial = last_serial % UINT32_MAX + 1;
    header->object.id |= (uint64_t)last_serial << SERIAL_SHIFT;
    header->prototype = NULL;
    memset(header + 1, 0, pool->type->state_size);
    return header;
}

/* An empty page stays, so that one object that comes and goes does not make a page each time. */
static void keep_only_this_empty_page(gso_pool *pool, gso_page *kept) {
    if (pool->empty) {
        free_page(pool->empty);
    }
    pool->empty = kept;
}

void gso_pool_give_back(gso_pool *pool, gesso_object_header *header) {
    gso_page *page = pages[(uint32_t)header->object.id >> PLACE_BITS];
    *header = (gesso_object_header){{(uint32_t)header->object.id}, page->vacant};
    page->vacant = header;
    if (page->live-- == page->places) {
        offer_room(page);
    }
    if (page->live == 0) {
        keep_only_this_empty_page(pool, page);
    }
    if (--pool->live == 0) {
        keep_only_this_empty_page(pool, NULL);
        free_index_if_empty();
    }
}

gesso_object_header *gso_pool_find(gesso_object object, gso_pool **pool) {
    uint32_t number = (uint32_t)object.id >> PLACE_BITS;
    uint32_t place = object.id % MOST_PLACES;
    gso_page *page = object.id >> SERIAL_SHIFT && number < page_capacity ? pages[number] : NULL;
    if (!page || place >= page->places || header_at(page, place)->object.id != object.id) {
        return NULL;
    }
    *pool = page->pool;
    return header_at(page, place);
}
