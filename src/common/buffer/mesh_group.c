/* Groups of meshes, for indirect draws. Growing an arena moves no part, and packing one waits. */
#include "common/buffer/mesh.h"
#include "common/device/device.h"

static bool check_member(const gso_mesh *mesh, const gso_mesh *first) {
    const char *label = gso_label(&mesh->object);
    const char *other = gso_label(&first->object);
    if (mesh->object.broken) {
        return gso_fail(GESSO_ERROR_HANDLE, "mesh \"%s\" could not be made", label);
    }
    if (!mesh->vertices.block || mesh->empty) {
        return gso_fail(GESSO_ERROR_USAGE, "mesh \"%s\" holds nothing for a group to draw", label);
    }
    const gso_source *has = &mesh->source;
    if (has->layout != first->source.layout || !has->indices != !first->source.indices ||
        (has->indices && has->index_type != first->source.index_type)) {
        return gso_fail(GESSO_ERROR_MISMATCH,
                        "meshes \"%s\" and \"%s\" differ in their layout or their type of index",
                        other, label);
    }
    return (mesh->vertices.block == first->vertices.block &&
            mesh->indices.block == first->indices.block) ||
           gso_fail(
               GESSO_ERROR_MISMATCH,
               "meshes \"%s\" and \"%s\" lie in different buffers, so each needs its own group",
               other, label);
}

static bool check_desc(const gesso_mesh_group_desc *desc) {
    gso_name_subject("group", desc->label);
    if (!gso_check_pointer("meshes", desc->meshes) || !gso_check_pointer("ranges", desc->ranges)) {
        return false;
    }
    return desc->count > 0 || gso_fail_field(GESSO_ERROR_ARGUMENT, "count is 0");
}

static gso_mesh *begin_group(const gso_mesh *first, const char *label) {
    gso_group *group = gso_allocate(sizeof *group);
    gso_mesh *made = group ? gso_object_create(&gso_mesh_class, label) : NULL;
    if (!made) {
        gesso_free(group);
        return NULL;
    }
    *group = (gso_group){{.object = &made->object}, first->vertices.block, first->indices.block};
    group->vertices->groups++;
    if (group->indices) {
        group->indices->groups++;
    }
    made->source = first->source;
    made->group = group;
    return made;
}

static gesso_mesh_range range_of(const gso_mesh *mesh) {
    const gso_draw *whole = &mesh->whole;
    return (gesso_mesh_range){whole->plain.count, whole->plain.first,
                              mesh->source.indices ? whole->indexed.base_vertex : 0};
}

static bool add_members(gso_mesh *made, const gso_mesh *first, const gesso_mesh_group_desc *desc) {
    for (size_t i = 0; i < desc->count; i++) {
        gso_mesh *mesh = gso_mesh_of(desc->meshes[i]);
        if (!mesh || !check_member(mesh, first) ||
            !gso_hold_object(&made->group->holder, &mesh->object)) {
            return false;
        }
        desc->ranges[i] = range_of(mesh);
    }
    return true;
}

/* Only this thread frees a mesh, and it has caught up, so each has its place on the device. */
gesso_mesh gesso_mesh_group(const gesso_mesh_group_desc *desc) {
    if (!gso_enter_caught_up(__func__) || !gso_check_pointer("desc", desc) || !check_desc(desc)) {
        return (gesso_mesh){0};
    }
    gso_lock();
    const gso_mesh *first = gso_mesh_of(desc->meshes[0]);
    gso_mesh *made = first && check_member(first, first) ? begin_group(first, desc->label) : NULL;
    if (made && !add_members(made, first, desc)) {
        gso_object_destroy(&made->object);
        made = NULL;
    }
    gso_unlock();
    return (gesso_mesh){made ? gso_id(&made->object) : 0};
}
