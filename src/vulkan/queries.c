#include "queries.h"

#include "barriers.h"

#include <string.h>

enum { QUERIES_IN_A_POOL = 128 };

typedef struct pool {
    VkQueryPool pool;
    struct pool *next;
} pool;

typedef struct supply {
    pool *pools;
    size_t total;
    gso_array unused; /* of api_query, with room for `total` so that giving back cannot fail */
} supply;

static struct query_state {
    supply supplies[GESSO_QUERY_KIND_COUNT];
    uint64_t latest_ticks; /* counted on past the end of the device's narrower clock */
} state;

static void give_back(supply *source, api_query query) {
    memcpy(source->unused.data + source->unused.size, &query, sizeof query);
    source->unused.size += sizeof query;
}

static bool add_pool(gesso_query_kind kind) {
    supply *grown = &state.supplies[kind];
    const VkQueryPoolCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
        .queryType =
            kind == GESSO_QUERY_OCCLUSION ? VK_QUERY_TYPE_OCCLUSION : VK_QUERY_TYPE_TIMESTAMP,
        .queryCount = QUERIES_IN_A_POOL,
    };
    size_t total = grown->total + QUERIES_IN_A_POOL;
    pool *added = gso_allocate(sizeof *added);
    if (!added || !gso_array_reserve(&grown->unused, total * sizeof(api_query)) ||
        !gso_vk_check(vkCreateQueryPool(gso_vk.device, &info, NULL, &added->pool),
                      "create a query pool", NULL)) {
        gesso_free(added);
        return false;
    }
    added->next = grown->pools;
    grown->pools = added;
    grown->total = total;
    for (uint32_t i = 0; i < QUERIES_IN_A_POOL; i++) {
        give_back(grown, (api_query){added->pool, i});
    }
    return true;
}

bool gso_create_api_query(gso_query *query) {
    gso_array *unused = &state.supplies[query->kind].unused;
    if (!unused->size && !add_pool(query->kind)) {
        return false;
    }
    unused->size -= sizeof query->api;
    memcpy(&query->api, unused->data + unused->size, sizeof query->api);
    return true;
}

void gso_destroy_api_query(gso_query *query) {
    give_back(&state.supplies[query->kind], query->api);
}

void gso_vk_destroy_query_pools(void) {
    for (supply *each = state.supplies; each < state.supplies + GESSO_QUERY_KIND_COUNT; each++) {
        while (each->pools) {
            pool *destroyed = each->pools;
            each->pools = destroyed->next;
            vkDestroyQueryPool(gso_vk.device, destroyed->pool, NULL);
            gesso_free(destroyed);
        }
        gso_array_free(&each->unused);
    }
    state = (struct query_state){0};
}

/* On the host, because a command cannot do it inside a pass. Its last use has finished. */
static void reset(const gso_query *query) {
    vkResetQueryPool(gso_vk.device, query->api.pool, query->api.index, 1);
}

void gso_begin_occlusion(gso_query *query) {
    reset(query);
    vkCmdBeginQuery(gso_vk.commands, query->api.pool, query->api.index,
                    gso_vk.features.occlusionQueryPrecise ? VK_QUERY_CONTROL_PRECISE_BIT : 0);
}

void gso_end_occlusion(gso_query *query) {
    vkCmdEndQuery(gso_vk.commands, query->api.pool, query->api.index);
}

void gso_write_timestamp(gso_query *query, bool in_render_pass) {
    reset(query);
    vkCmdWriteTimestamp2(in_render_pass ? gso_vk.commands : gso_vk_commands(),
                         VK_PIPELINE_STAGE_2_ALL_COMMANDS_BIT, query->api.pool, query->api.index);
}

/* A clock of 36 bits can wrap every few minutes, which must not show between two timestamps. */
static uint64_t unwrap(uint64_t ticks) {
    uint64_t mask = UINT64_MAX >> (64 - gso_vk.adapter.timestamp_bits);
    uint64_t behind = (state.latest_ticks - ticks) & mask;
    if (behind < mask / 16 && behind <= state.latest_ticks) {
        return state.latest_ticks - behind;
    }
    state.latest_ticks += (ticks - state.latest_ticks) & mask;
    return state.latest_ticks;
}

bool gso_fetch_api_query(gso_query *query, uint64_t *result) {
    if (gso_vk.lost) {
        return false;
    }
    VkResult fetched =
        vkGetQueryPoolResults(gso_vk.device, query->api.pool, query->api.index, 1, sizeof *result,
                              result, sizeof *result, VK_QUERY_RESULT_64_BIT);
    if (!gso_vk_check(fetched, "read a query", NULL) || fetched == VK_NOT_READY) {
        return false;
    }
    if (query->kind == GESSO_QUERY_TIMESTAMP) {
        /* Some clocks count from 1970, which leaves a double too few bits. */
        *result = (uint64_t)((long double)unwrap(*result) * gso_vk.limits.timestampPeriod);
    }
    return true;
}
