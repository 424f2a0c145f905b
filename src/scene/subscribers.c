#include "scene/subscribers.h"

#include <gesso/memory.h>

enum { FEWEST = 16, MOST = 1 << 30 };

static uint32_t first_slot(const gso_subscribers *set, gso_subscriber key) {
    static const uint64_t GOLDEN = 0x9E3779B97F4A7C15U;
    uint64_t bits = ((uintptr_t)key.self ^ (uintptr_t)key.draw * GOLDEN) * GOLDEN;
    bits = (bits ^ bits >> 32) * GOLDEN;
    return (uint32_t)(bits >> 32) & (set->slot_count - 1);
}

static uint32_t next_slot(const gso_subscribers *set, uint32_t slot) {
    return (slot + 1) & (set->slot_count - 1);
}

static gso_subscriber *find(const gso_subscribers *set, gso_subscriber key) {
    if (set->slot_count == 0) {
        return NULL;
    }
    for (uint32_t slot = first_slot(set, key); set->slots[slot]; slot = next_slot(set, slot)) {
        gso_subscriber *entry = &set->entries[set->slots[slot] - 1];
        if (entry->self == key.self && entry->draw == key.draw) {
            return entry;
        }
    }
    return NULL;
}

/* A gap's slot is taken over, so that one renderable that comes and goes leaves no trail. */
static void index_entry(gso_subscribers *set, uint32_t position) {
    uint32_t slot = first_slot(set, set->entries[position]);
    while (set->slots[slot] && set->entries[set->slots[slot] - 1].draw) {
        slot = next_slot(set, slot);
    }
    set->slots[slot] = position + 1;
}

static bool table_holds(uint32_t slot_count, uint32_t entries) {
    return entries <= slot_count / 5 * 4;
}

/* Gives the set a table that is empty and large enough for `entries`. */
static bool replace_table(gso_subscribers *set, uint32_t entries) {
    uint32_t count = FEWEST;
    while (!table_holds(count, entries)) {
        count *= 2;
    }
    uint32_t *slots = gesso_allocate(count, sizeof *slots);
    if (!slots) {
        return false;
    }
    gesso_free(set->slots);
    set->slots = slots;
    set->slot_count = count;
    return true;
}

static void index_all(gso_subscribers *set) {
    for (uint32_t position = 0; position < set->length; position++) {
        if (set->entries[position].draw) {
            index_entry(set, position);
        }
    }
}

/* With an eighth to spare: spare room counts against what an object costs. */
static bool fit_entries(gso_subscribers *set) {
    uint32_t capacity = set->length + set->length / 8 + FEWEST;
    gso_subscriber *entries =
        capacity <= MOST ? gesso_reallocate(set->entries, capacity * sizeof *entries) : NULL;
    if (!entries) {
        return false;
    }
    set->entries = entries;
    set->capacity = capacity;
    return true;
}

bool gso_subscribers_contain(const gso_subscribers *set, gso_subscriber wanted) {
    return find(set, wanted) != NULL;
}

bool gso_subscribers_add(gso_subscribers *set, gso_subscriber added) {
    if (find(set, added)) {
        return true;
    }
    if (set->length == set->capacity && !fit_entries(set)) {
        return false;
    }
    if (!table_holds(set->slot_count, set->length + 1)) {
        if (!replace_table(set, set->length + 1)) {
            return false;
        }
        index_all(set);
    }
    set->entries[set->length] = added;
    index_entry(set, set->length++);
    return true;
}

void gso_subscribers_remove(gso_subscribers *set, gso_subscriber removed) {
    gso_subscriber *entry = find(set, removed);
    if (entry) {
        entry->draw = NULL;
        set->gaps++;
    }
}

void gso_subscribers_tidy(gso_subscribers *set) {
    if (set->gaps <= set->length / 2 || !replace_table(set, set->length - set->gaps)) {
        return;
    }
    uint32_t kept = 0;
    for (uint32_t position = 0; position < set->length; position++) {
        if (set->entries[position].draw) {
            set->entries[kept++] = set->entries[position];
        }
    }
    set->length = kept;
    set->gaps = 0;
    index_all(set);
    if (kept + FEWEST < set->capacity / 4) {
        fit_entries(set);
    }
}

void gso_subscribers_free(gso_subscribers *set) {
    gesso_free(set->entries);
    gesso_free(set->slots);
}
