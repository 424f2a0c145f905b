#include "uploads.h"

#include "support.h"

#include <string.h>

uint8_t *spread_materials(const scene *work) {
    uint8_t *blocks = allocate(work->material_count, MATERIAL_STRIDE);
    for (size_t i = 0; i < work->material_count; i++) {
        memcpy(blocks + i * MATERIAL_STRIDE, &work->materials[i], sizeof work->materials[i]);
    }
    return blocks;
}

uint32_t count_uniform_blocks(const scene *work) {
    const scene_pass *last = &work->passes[work->pass_count - 1];
    return work->pass_count + (last->states && last->kind != PASS_STREAMED ? last->draw_count : 0);
}

size_t count_streamed_bytes(const scene *work) {
    for (const scene_pass *pass = work->passes; pass < work->passes + work->pass_count; pass++) {
        if (pass->kind == PASS_STREAMED) {
            return pass->draw_count * scene_vertex_bytes(&work->meshes[pass->draws[0].mesh]);
        }
    }
    return 0;
}

void copy_streamed(const scene *work, const scene_pass *pass, uint8_t *to) {
    for (uint32_t i = 0; i < pass->draw_count; i++) {
        const scene_mesh *mesh = &work->meshes[pass->draws[i].mesh];
        memcpy(to, mesh->vertices, scene_vertex_bytes(mesh));
        to += scene_vertex_bytes(mesh);
    }
}
