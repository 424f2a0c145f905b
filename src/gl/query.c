/* Occlusion and timestamp queries. */
#include "internal.h"

bool gso_create_api_query(gso_query *query) {
    gso_gl.GenQueries(1, &query->api.name);
    return true;
}

void gso_destroy_api_query(gso_query *query) {
    gso_gl.DeleteQueries(1, &query->api.name);
}

void gso_begin_occlusion(gso_query *query) {
    gso_gl.BeginQuery(GL_SAMPLES_PASSED, query->api.name);
}

void gso_end_occlusion(gso_query *query) {
    (void)query;
    gso_gl.EndQuery(GL_SAMPLES_PASSED);
}

void gso_write_timestamp(gso_query *query) {
    gso_gl.QueryCounter(query->api.name, GL_TIMESTAMP);
}

bool gso_fetch_api_query(gso_query *query, uint64_t *result) {
    GLuint64 value = 0;
    gso_gl.GetQueryObjectui64v(query->api.name, GL_QUERY_RESULT, &value);
    *result = value;
    return true;
}
