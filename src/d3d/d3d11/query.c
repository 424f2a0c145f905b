/* Occlusion and timestamp queries. */
#include "internal.h"

enum { NANOSECONDS = 1000000000 };

bool gso_create_api_query(gso_query *query) {
    bool occlusion = query->kind == GESSO_QUERY_OCCLUSION;
    return gso_d3d11_create_query(occlusion ? D3D11_QUERY_OCCLUSION : D3D11_QUERY_TIMESTAMP,
                                  &query->api.query);
}

void gso_destroy_api_query(gso_query *query) {
    gso_com_release(query->api.query);
}

void gso_begin_occlusion(gso_query *query) {
    ID3D11DeviceContext1_Begin(gso_d3d11.context, (ID3D11Asynchronous *)query->api.query);
}

void gso_end_occlusion(gso_query *query) {
    ID3D11DeviceContext1_End(gso_d3d11.context, (ID3D11Asynchronous *)query->api.query);
}

void gso_write_timestamp(gso_query *query, bool in_render_pass) {
    (void)in_render_pass;
    query->api.clock = gso_d3d11_submission_clock();
    ID3D11DeviceContext1_End(gso_d3d11.context, (ID3D11Asynchronous *)query->api.query);
}

bool gso_fetch_api_query(gso_query *query, uint64_t *result) {
    UINT64 count = 0;
    if (FAILED(gso_d3d11_wait_for_query(query->api.query, &count, sizeof count))) {
        return false;
    }
    if (query->kind == GESSO_QUERY_OCCLUSION) {
        *result = count;
        return true;
    }
    D3D11_QUERY_DATA_TIMESTAMP_DISJOINT clock = {0};
    if (FAILED(gso_d3d11_wait_for_query(query->api.clock, &clock, sizeof clock)) ||
        clock.Disjoint || clock.Frequency == 0) {
        return false;
    }
    /* Whole seconds apart from the rest, or the product would overflow. */
    *result = count / clock.Frequency * NANOSECONDS +
              count % clock.Frequency * NANOSECONDS / clock.Frequency;
    return true;
}
