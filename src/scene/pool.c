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

typedef struct gso_page {
    gso_pool *pool;
    struct gso_page *next;
    size_t stride;
    uint32_t number, places;
    _Alignas(max_align_t) unsigned char bytes[];
} gso_page;

static gso_page **pages; /* by number, with gaps */
static uint32_t page_capacity;
static uint32_t page_count;
static uint32_t lowest_gap; /* none lies below this */
static uint32_t last_serial;

static gesso_object_header *header_at(gso_page *page, uint32_t place) {
    return (gesso_object_header *)(page->bytes + place * page->stride);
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

static bool add_page(gso_pool *pool) {
    if (pool->type->state_size > SIZE_MAX / 4 || !find_gap()) {
        return false;
    }
    /* A state that needs more alignment than a header is already a multiple of it in size. */
    size_t unit = _Alignof(gesso_object_header);
    size_t stride = sizeof(gesso_object_header) + (pool->type->state_size + unit - 1) / unit * unit;
    size_t places = USUAL_PAGE_BYTES / stride + 1;
    places = places < MOST_PLACES ? places : MOST_PLACES;
    gso_page *page = gesso_reallocate(NULL, sizeof *page + places * stride);
    if (!page) {
        free_index_if_empty();
        return false;
    }
    page_count++;
    *page = (gso_page){pool, pool->pages, stride, lowest_gap, (uint32_t)places};
    pool->pages = pages[page->number] = page;
    for (uint32_t place = page->places; place-- > 0;) {
        gesso_object_header *header = header_at(page, place);
        *header = (gesso_object_header){{page->number << PLACE_BITS | place}, pool->vacant};
        pool->vacant = header;
    }
    return true;
}

static void free_pages(gso_pool *pool) {
    while (pool->pages) {
        gso_page *page = pool->pages;
        pool->pages = page->next;
        pages[page->number] = NULL;
        lowest_gap = page->number < lowest_gap ? page->number : lowest_gap;
        gesso_free(page);
        page_count--;
    }
    free_index_if_empty();
    pool->vacant = NULL;
}

gesso_object_header *gso_pool_take(gso_pool *pool) {
    gesso_object_header *header = pool->vacant || add_page(pool) ? pool->vacant : NULL;
    if (!header) {
        return NULL;
    }
    pool->vacant = (gesso_object_header *)header->prototype;
    pool->live++;
    last_serial = last_serial % UINT32_MAX + 1;
    header->object.id |= (uint64_t)last_serial << SERIAL_SHIFT;
    header->prototype = NULL;
    memset(header + 1, 0, pool->type->state_size);
    return header;
}

void gso_pool_give_back(gso_pool *pool, gesso_object_header *header) {
    *header = (gesso_object_header){{(uint32_t)header->object.id}, pool->vacant};
    pool->vacant = header;
    if (--pool->live == 0) {
        free_pages(pool);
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
