/*
 * The vertices of a gesso_model, placed, skinned and morphed as Gesso's own renderer does it.
 * docs/model-renderer.md is the guide. The shader compiler has this file built in, so
 * `#include <gesso/model.glsl>` needs no search path.
 */
#pragma once

/* As normalize, but zero stays zero: drivers disagree on NaNs. */
vec3 gesso_unit(vec3 v) {
    v /= max(max(abs(v.x), abs(v.y)), max(abs(v.z), 1e-30));
    return v * inversesqrt(max(dot(v, v), 1e-6));
}

#ifdef GL_VERTEX_SHADER

/* A gesso_model_vertex. */
layout(location = 0) in vec3 gesso_position;
layout(location = 1) in vec3 gesso_normal;
layout(location = 2) in vec4 gesso_tangent;
layout(location = 3) in vec4 gesso_uv; /* the first set in xy, and the second in zw */
layout(location = 4) in vec4 gesso_color;
layout(location = 5) in uint gesso_first_row;

/* gesso_model_append binds both. Only gesso_posed_vertex reads them. */
layout(binding = 0) readonly buffer GessoPoses { uvec4 rows[]; } gesso_poses;
layout(binding = 1) readonly buffer GessoRows { vec4 rows[]; } gesso_rows;

/* A vertex in the world. The normal and the tangent are zero if the primitive has none. */
struct GessoVertex {
    vec3 position;
    vec3 normal;
    vec4 tangent; /* w is the sign of the bitangent, as in glTF */
    vec4 color;
};

GessoVertex gesso_move_vertex(GessoVertex own, mat4 to_world) {
    /* The cofactors carry normals, and exist even where a scale of 0 leaves no inverse. */
    mat3 axes = mat3(to_world);
    mat3 cofactors =
        mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1]));
    float mirror = dot(axes[0], cofactors[0]) < 0 ? -1 : 1;
    return GessoVertex((to_world * vec4(own.position, 1)).xyz,
                       gesso_unit(cofactors * own.normal) * mirror,
                       vec4(gesso_unit(axes * own.tangent.xyz), own.tangent.w * mirror), own.color);
}

/* This vertex under an affine matrix, with no skin and no morph targets. It needs no storage. */
GessoVertex gesso_rigid_vertex(mat4 to_world) {
    return gesso_move_vertex(GessoVertex(gesso_position, gesso_normal, gesso_tangent, gesso_color),
                             to_world);
}

vec4 gesso_pose_row(uint row) {
    return uintBitsToFloat(gesso_poses.rows[row]);
}

/* Only targets with a weight are listed, each with its place among a vertex's rows. */
void gesso_morph(inout GessoVertex own, uint first_target, uint count) {
    for (uint i = 0; i < count; i++) {
        uvec4 target = gesso_poses.rows[first_target + i];
        float weight = uintBitsToFloat(target.x);
        uint row = gesso_first_row + target.y;
        own.position += weight * gesso_rows.rows[row].xyz;
        if (target.z > 1) {
            own.normal += weight * gesso_rows.rows[row + 1].xyz;
        }
        if (target.z > 2) {
            own.tangent.xyz += weight * gesso_rows.rows[row + 2].xyz;
        }
    }
}

/* An affine matrix is stored as its three rows. */
mat3x4 gesso_pose_matrix(uint row) {
    return mat3x4(gesso_pose_row(row), gesso_pose_row(row + 1), gesso_pose_row(row + 2));
}

mat4 gesso_skin(uint first_joint, uint influence_sets) {
    mat3x4 sum = mat3x4(influence_sets == 0 ? 1 : 0);
    for (uint i = 0; i < influence_sets; i++) {
        uvec4 rows = first_joint + 3 * uvec4(gesso_rows.rows[gesso_first_row + 2 * i]);
        vec4 weights = gesso_rows.rows[gesso_first_row + 2 * i + 1];
        sum += gesso_pose_matrix(rows.x) * weights.x + gesso_pose_matrix(rows.y) * weights.y +
               gesso_pose_matrix(rows.z) * weights.z + gesso_pose_matrix(rows.w) * weights.w;
    }
    return mat4(transpose(sum));
}

/*
 * This vertex in a part that gesso_model_append has numbered. Its colour is multiplied by the
 * material's base colour, and by the red, green and blue of the instance's colour.
 */
GessoVertex gesso_posed_vertex(uint part) {
    uint row = 5 * part;
    mat4 to_world = mat4(transpose(gesso_pose_matrix(row)));
    GessoVertex own = GessoVertex(gesso_position, gesso_normal, gesso_tangent,
                                  gesso_color * gesso_pose_row(row + 3));
    uvec4 lists = gesso_poses.rows[row + 4];
    gesso_morph(own, lists.z, lists.w);
    return gesso_move_vertex(own, to_world * gesso_skin(lists.x, lists.y));
}

#endif
