/*
 * Finds names, decorations and declarations without a walk of their lists. Each is filed when it is
 * inserted, among others that are like it. The caller compares, since passes edit in place.
 */
#include "shaderc/spirv/module.h"

#include <string.h>

/* Enough for a vector constant. */
enum { MAX_KEY_OPERANDS = 4 };

typedef struct gso_likes {
    gso_instruction *first, *last;
} gso_likes;

static bool is_annotation(SpvOp op) {
    return op == SpvOpName || op == SpvOpMemberName || op == SpvOpDecorate ||
           op == SpvOpMemberDecorate;
}

static bool is_declaration(SpvOp op) {
    return op == SpvOpUndef || (op >= SpvOpTypeVoid && op <= SpvOpSpecConstantOp);
}

/*
 * A declaration that is edited stays filed under its old operands, and may be made again. So the
 * operands count only for those that a module has many of, all of which SPIR-V lets repeat.
 */
static bool can_be_many(SpvOp op) {
    return op == SpvOpConstant || op == SpvOpConstantComposite || op == SpvOpTypePointer ||
           op == SpvOpTypeArray;
}

static gso_likes *declarations_like(gso_module *module, SpvOp op, SpvId type,
                                    const uint32_t *operands, size_t count) {
    uint32_t key[2 + MAX_KEY_OPERANDS] = {op, type};
    for (size_t i = 0; can_be_many(op) && i < count; i++) {
        uint32_t *word = &key[2 + i % MAX_KEY_OPERANDS];
        *word = *word * 31 + operands[i];
    }
    void **slot = gso_table_slot(module->job, &module->declarations, GESSO_BYTES(key));
    if (!*slot) {
        *slot = GSO_NEW(module->job, gso_likes, 1);
    }
    return *slot;
}

static gso_likes *annotations_of(gso_module *module, SpvId id) {
    while (module->annotated_count <= id) {
        *GSO_APPEND(module->job, module->annotations, module->annotated_count) = (gso_likes){0};
    }
    return &module->annotations[id];
}

void gso_index(gso_module *module, gso_instruction *instruction) {
    SpvOp op = instruction->op;
    if (!is_annotation(op) && !is_declaration(op)) {
        return;
    }
    gso_likes *likes = is_annotation(op)
                           ? annotations_of(module, instruction->operands[0])
                           : declarations_like(module, op, instruction->type, instruction->operands,
                                               instruction->count);
    *(likes->last ? &likes->last->next_alike : &likes->first) = instruction;
    likes->last = instruction;
}

SpvId gso_declare_once(gso_module *module, SpvOp op, SpvId type, const uint32_t *operands,
                       size_t count) {
    for (const gso_instruction *old = declarations_like(module, op, type, operands, count)->first;
         old; old = old->next_alike) {
        if (!old->removed && old->op == op && old->type == type && old->count == count &&
            (count == 0 || memcmp(old->operands, operands, count * sizeof *operands) == 0)) {
            return old->id;
        }
    }
    return gso_declare(module, op, type, operands, count);
}

static gso_instruction *first_annotation(const gso_module *module, SpvId id) {
    return id < module->annotated_count ? module->annotations[id].first : NULL;
}

/* The operands after the target, if the annotation is an `op` of that member. */
static const uint32_t *content_of(const gso_instruction *annotation, SpvOp op, int member) {
    if (annotation->removed || annotation->op != op) {
        return NULL;
    }
    if (member == GSO_WHOLE) {
        return annotation->operands + 1;
    }
    return annotation->operands[1] == (uint32_t)member ? annotation->operands + 2 : NULL;
}

const char *gso_name_of(const gso_module *module, SpvId id, int member) {
    SpvOp op = member == GSO_WHOLE ? SpvOpName : SpvOpMemberName;
    for (const gso_instruction *at = first_annotation(module, id); at; at = at->next_alike) {
        const uint32_t *text = content_of(at, op, member);
        if (text) {
            return (const char *)text;
        }
    }
    return "";
}

int64_t gso_decoration_of(const gso_module *module, SpvId id, int member,
                          SpvDecoration decoration) {
    SpvOp op = member == GSO_WHOLE ? SpvOpDecorate : SpvOpMemberDecorate;
    for (const gso_instruction *at = first_annotation(module, id); at; at = at->next_alike) {
        const uint32_t *words = content_of(at, op, member);
        if (words && words[0] == (uint32_t)decoration) {
            return words + 1 < at->operands + at->count ? words[1] : 0;
        }
    }
    return GSO_UNDECORATED;
}

bool gso_is_decorated(const gso_module *module, SpvId id, int member, SpvDecoration decoration) {
    return gso_decoration_of(module, id, member, decoration) != GSO_UNDECORATED;
}

static void note_decoration(gso_member *member, const uint32_t *words) {
    member->row_major |= words[0] == SpvDecorationRowMajor;
    member->read_only |= words[0] == SpvDecorationNonWritable;
    if (words[0] == SpvDecorationOffset) {
        member->offset = words[1];
    } else if (words[0] == SpvDecorationMatrixStride) {
        member->matrix_stride = words[1];
    }
}

const gso_member *gso_members_of(const gso_module *module, SpvId type) {
    uint32_t count = gso_definition(module, type)->count;
    gso_member *members = GSO_NEW(module->job, gso_member, count);
    for (uint32_t i = 0; i < count; i++) {
        members[i] = (gso_member){.name = "", .offset = GSO_UNDECORATED};
    }
    for (const gso_instruction *at = first_annotation(module, type); at; at = at->next_alike) {
        if (!at->removed && at->op == SpvOpMemberName) {
            members[at->operands[1]].name = (const char *)(at->operands + 2);
        } else if (!at->removed && at->op == SpvOpMemberDecorate) {
            note_decoration(&members[at->operands[1]], at->operands + 2);
        }
    }
    return members;
}
