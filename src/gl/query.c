/* Occlusion and timestamp queries. */
#include "context.h"
#include "internal.h"

bool gso_create_api_query(gso_query *query) {
    gso_gl_begin_attempt();
    gso_gl.GenQueries(1, &query->api.name);
    return gso_gl_attempt_succeeded("query", NULL);
}

void gso_destroy_api_query(gso_query *query) {
    gso_gl.DeleteQueries(1, &query->api.name);
}

static GLenum occlusion_target(void) {
    return gso_gl_dialect.es ? GL_ANY_SAMPLES_PASSED : GL_SAMPLES_PASSED;
}

void gso_begin_occlusion(gso_query *query) {
    gso_gl.BeginQuery(occlusion_target(), query->api.name);
}

void gso_end_occlusion(gso_query *query) {
    (void)query;
    gso_gl.EndQuery(occlusion_target());
}

/* The clock of a mobile GPU jumps when its speed changes. The driver tells of that only once. */
static uint32_t count_clock_jumps(void) {
    static uint32_t jumps;
    jumps += gso_gl.EXT_disjoint_timer_query && gso_gl_limit(GL_GPU_DISJOINT_EXT);
    return jumps;
}

void gso_write_timestamp(gso_query *query, bool in_render_pass) {
    (void)in_render_pass;
    query->api.clock_jumps = count_clock_jumps();
    gso_gl.QueryCounter(query->api.name, GL_TIMESTAMP);
}

bool gso_fetch_api_query(gso_query *query, uint64_t *result) {
    if (!gso_gl.GetQueryObjectui64v) {
        GLuint passed = 0;
        gso_gl.GetQueryObjectuiv(query->api.name, GL_QUERY_RESULT, &passed);
        *result = passed;
        return true;
    }
    GLuint64 value = 0;
    gso_gl.GetQueryObjectui64v(query->api.name, GL_QUERY_RESULT, &value);
    *result = value;
    return query->kind != GESSO_QUERY_TIMESTAMP || query->api.clock_jumps == count_clock_jumps();
}
