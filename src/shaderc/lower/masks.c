/*
 * Takes code out of the ifs around it, and runs each stretch of it under a mask instead: a bool
 * that says whether this thread would have come there. That avoids two limits of Microsoft's
 * compiler, which WGSL has much the same, and only the stages that meet them pay for it.
 *
 * It takes time by the cube of the number of ifs that are inside others, and cannot nest them over
 * 64 deep. So in a stage with many, every if is taken apart.
 *
 * It refuses a barrier unless it can prove that all threads reach it. So in a stage that is to run
 * in lockstep, every if around a barrier is taken apart, and a loop around one goes on until a vote
 * finds no thread left in it.
 *
 * This follows plain_flow.c, after which the only jump is `if (...) break;`.
 */
#include "shaderc/lower/lower.h"
#include "shaderc/spirv/flow.h"
#include "shaderc/spirv/maths.h"

/* The first costs the compiler about a second. The second leaves room for what it adds itself. */
enum { MOST_INNER_IFS = 96, MOST_DEPTH = 56 };

/* Of a function, with its calls inlined; or of an if or a loop, which uses only `waits`. */
typedef struct shape {
    bool measured;
    bool waits; /* at a barrier */
    uint32_t ifs, inner_ifs, depth;
} shape;

static void measure(gso_module *module, shape *shapes, SpvId function) {
    shape *total = &shapes[function];
    if (total->measured) {
        return;
    }
    total->measured = true;
    gso_construct *open = NULL;
    for (gso_instruction *at = gso_definition(module, function); at->op != SpvOpFunctionEnd;
         at = at->next) {
        bool is_if = at->op == SpvOpSelectionMerge;
        shape added = {.waits = at->op == SpvOpControlBarrier, .ifs = is_if, .depth = is_if};
        if (at->op == SpvOpFunctionCall) {
            measure(module, shapes, at->operands[0]);
            added = shapes[at->operands[0]];
        }
        for (const gso_construct *around = open; around && (added.ifs || added.waits);
             around = around->outer) {
            shapes[around->merge->operands[GSO_MERGE_BLOCK]].waits |= added.waits;
            added.inner_ifs = around->merge->op == SpvOpLoopMerge ? added.inner_ifs : added.ifs;
            added.depth++;
        }
        total->waits |= added.waits;
        total->ifs += added.ifs;
        total->inner_ifs += added.inner_ifs;
        total->depth = GSO_MAX(total->depth, added.depth);
        open = gso_construct_at(module, open, at);
    }
}

/* A function, an if or a loop. */
typedef struct scope {
    struct scope *outer;
    SpvId end;                   /* its merge block */
    SpvId mask;                  /* or 0 if all of it runs */
    gso_instruction *stretch;    /* the OpSelectionMerge of the `if (mask)` that is open, or NULL */
    SpvId else_block, else_mask; /* of an if that is taken apart */
    SpvId staying;               /* of a loop with a vote: the variable that holds its mask */
} scope;

typedef struct masker {
    gso_module *module;
    const shape *shapes;             /* by the id of a function or of a merge block */
    const gso_instruction **made_in; /* by the id of a value: its stretch */
    size_t id_count;
    bool flattens, lockstep;
    SpvId announce;
    SpvId passed; /* the variable in which a function is given its mask */
    SpvId ballot; /* a shared uint: the number of the last vote in which some thread said yes */
    SpvId votes;  /* the number of votes so far */
    gso_instruction *start; /* the last instruction before the code of the function in hand */
    scope *open;
} masker;

static bool waits(const masker *run, SpvId id) {
    return run->lockstep && run->shapes[id].waits;
}

static bool takes_mask(const masker *run, SpvId function) {
    return waits(run, function) || (run->flattens && run->shapes[function].ifs > 0);
}

static SpvId new_flag(gso_module *module) {
    return gso_variable(module, SpvStorageClassPrivate, gso_bool_type(module, 1));
}

static void push(masker *run, scope inner) {
    inner.outer = run->open;
    run->open = gso_job_copy(run->module->job, &inner, sizeof inner);
}

static void begin_stretch(masker *run) {
    if (run->open->mask && !run->open->stretch) {
        gso_begin_if(run->module, run->open->mask);
        run->open->stretch = run->module->cursor->previous->previous->previous;
    }
}

static void end_stretch(masker *run) {
    if (run->open->stretch) {
        gso_end_if(run->module, run->open->stretch->operands[GSO_MERGE_BLOCK]);
        run->open->stretch = NULL;
    }
}

static void store_mask(masker *run, SpvId variable) {
    end_stretch(run);
    SpvId mask = run->open->mask;
    GSO_EMIT(run->module, SpvOpStore, 0, variable, mask ? mask : gso_bool(run->module, true));
}

/* Ends the stretch. Returns the mask, but false too where the condition is. */
static SpvId mask_where(masker *run, SpvId condition) {
    gso_module *module = run->module;
    if (!run->open->mask) {
        return condition;
    }
    begin_stretch(run);
    SpvId holds = new_flag(module);
    gso_insert(module, run->open->stretch, SpvOpStore, 0,
               GSO_WORDS(holds, gso_bool(module, false)));
    GSO_EMIT(module, SpvOpStore, 0, holds, condition);
    end_stretch(run);
    return gso_emit_load(module, holds);
}

static SpvId mask_without(const masker *run, SpvId taken) {
    SpvId type = gso_bool_type(run->module, 1);
    SpvId others = GSO_EMIT(run->module, SpvOpLogicalNot, type, taken);
    return run->open->mask ? GSO_EMIT(run->module, SpvOpLogicalAnd, type, run->open->mask, others)
                           : others;
}

/* Whether the mask is false in every thread. What the ballot starts as can only cost an idle turn.
 */
static SpvId emit_vote(masker *run) {
    gso_module *module = run->module;
    SpvId count = gso_emit_load(module, run->votes);
    maths in = maths_of(module, count);
    count = with(in, SpvOpIAdd, count, 1);
    GSO_EMIT(module, SpvOpStore, 0, run->votes, count);
    begin_stretch(run);
    GSO_EMIT(module, SpvOpAtomicExchange, in.type, run->ballot, number(in, SpvScopeWorkgroup),
             number(in, SpvMemorySemanticsMaskNone), count);
    end_stretch(run);
    gso_emit_barrier(module);
    SpvId nobody = test(in, SpvOpINotEqual, gso_emit_load(module, run->ballot), count);
    if (run->announce) { /* which waits too */
        return GSO_EMIT(module, SpvOpFunctionCall, gso_bool_type(module, 1), run->announce, nobody);
    }
    gso_emit_barrier(module);
    return nobody;
}

static void enter_if(masker *run, gso_instruction *merge) {
    gso_instruction *branch = merge->next;
    const gso_instruction *first = branch->next->next;
    SpvId end = merge->operands[GSO_MERGE_BLOCK];
    scope *open = run->open;
    bool breaks = first->op == SpvOpBranch && first->operands[0] != end &&
                  first->operands[0] != first->next->id;
    if (breaks && open->staying) {
        open->mask = mask_without(run, mask_where(run, branch->operands[0]));
        store_mask(run, open->staying);
        branch->operands[0] = emit_vote(run);
    } else if (breaks || first->op == SpvOpKill || !(run->flattens || waits(run, end))) {
        begin_stretch(run);
    } else {
        SpvId taken = mask_where(run, branch->operands[0]);
        scope arms = {.end = end, .mask = taken, .else_block = branch->operands[2]};
        arms.else_mask = arms.else_block == end ? 0 : mask_without(run, taken);
        branch->op = SpvOpBranch;
        branch->operands[0] = branch->operands[1];
        branch->count = 1;
        gso_remove(merge);
        push(run, arms);
        return;
    }
    push(run, (scope){.end = end});
}

static void enter_loop(masker *run, gso_instruction *merge) {
    scope loop = {.end = merge->operands[GSO_MERGE_BLOCK]};
    if (waits(run, loop.end)) {
        loop.staying = new_flag(run->module);
        store_mask(run, loop.staying);
        run->module->cursor = merge;
        loop.mask = gso_emit_load(run->module, loop.staying);
    } else {
        begin_stretch(run);
    }
    push(run, loop);
}

/* Returns the last instruction that it dealt with. */
static gso_instruction *lower_branch(masker *run, gso_instruction *branch) {
    bool ends_arm = run->open->else_block && branch->operands[0] == run->open->end;
    gso_instruction *target = branch->next;
    gso_instruction *loop = target->next;
    if (target->id == branch->operands[0] && loop->op == SpvOpLoopMerge) {
        enter_loop(run, loop);
        return loop;
    }
    end_stretch(run);
    branch->operands[0] = ends_arm ? target->id : branch->operands[0];
    return branch;
}

static void lower_call(masker *run, const gso_instruction *call) {
    gso_module *module = run->module;
    if (!takes_mask(run, call->operands[0])) {
        begin_stretch(run);
        return;
    }
    store_mask(run, run->passed);
    /* The compiler refuses an argument that it sees is never set, as under a mask that is false. */
    for (uint32_t i = 1; i < call->count; i++) {
        SpvId argument = call->operands[i];
        if (gso_is_variable(gso_definition(module, argument), SpvStorageClassFunction)) {
            SpvId zero = gso_zero(module, gso_pointee(module, argument)->id);
            gso_insert(module, run->start->next, SpvOpStore, 0, GSO_WORDS(argument, zero));
        }
    }
}

static void enter_function(masker *run, gso_instruction *function) {
    gso_module *module = run->module;
    *run->open = (scope){0};
    gso_move_to_start_of(module, function);
    run->start = module->cursor->previous;
    if (function->id != module->main) {
        run->open->mask = takes_mask(run, function->id) ? gso_emit_load(module, run->passed) : 0;
    } else if (run->lockstep) {
        /*
         * The compiler refuses a store that it sees all threads make to one place. No square is 2,
         * but it cannot tell.
         */
        SpvId any = gso_emit_load(module, run->ballot);
        maths in = maths_of(module, any);
        run->open->mask = test(in, SpvOpINotEqual, binary(in, SpvOpIMul, any, any), number(in, 2));
    }
}

/* Returns the last instruction that it dealt with. */
static gso_instruction *lower(masker *run, gso_instruction *at) {
    gso_instruction *next = at->next;
    switch (at->op) {
    case SpvOpFunction:
        enter_function(run, at);
        return run->module->cursor->previous;
    case SpvOpLabel:
        if (at->id == run->open->end) {
            run->open = run->open->outer;
        } else if (at->id == run->open->else_block) {
            run->open->mask = run->open->else_mask;
        }
        break;
    case SpvOpSelectionMerge:
        enter_if(run, at);
        return next;
    case SpvOpBranch:
        return lower_branch(run, at);
    case SpvOpFunctionCall:
        lower_call(run, at);
        break;
    case SpvOpControlBarrier:
        (run->lockstep ? end_stretch : begin_stretch)(run);
        break;
    case SpvOpReturn:
    case SpvOpReturnValue:
        end_stretch(run);
        break;
    case SpvOpFunctionEnd:
        break;
    default:
        begin_stretch(run);
    }
    return at;
}

/* Takes each value that was made in an earlier stretch through a variable. */
static void carry_values(masker *run, gso_instruction *use) {
    gso_module *module = run->module;
    module->cursor = use;
    for (uint32_t i = 0; i < use->count; i++) {
        SpvId value = use->operands[i];
        const gso_instruction *stretch =
            value < run->id_count && !gso_is_literal(use->op, i) ? run->made_in[value] : NULL;
        bool ended =
            stretch && gso_definition(module, stretch->operands[GSO_MERGE_BLOCK])->op == SpvOpLabel;
        if (ended) {
            gso_instruction *made = gso_definition(module, value);
            SpvId variable = gso_variable(module, SpvStorageClassPrivate, made->type);
            gso_insert(module, made->next, SpvOpStore, 0, GSO_WORDS(variable, value));
            use->operands[i] = gso_emit_load(module, variable);
        }
    }
    SpvOp type = use->type ? gso_definition(module, use->type)->op : SpvOpNop;
    if ((type >= SpvOpTypeBool && type <= SpvOpTypeMatrix) || type == SpvOpTypeArray ||
        type == SpvOpTypeStruct) {
        run->made_in[use->id] = run->open->stretch;
    }
}

void gso_lower_to_masks(gso_module *module, bool lockstep, SpvId announce) {
    shape *shapes = GSO_NEW(module->job, shape, module->id_count);
    measure(module, shapes, module->main);
    shape whole = shapes[module->main];
    bool flattens = whole.inner_ifs > MOST_INNER_IFS || whole.depth > MOST_DEPTH;
    if (!flattens && !lockstep) {
        return;
    }
    SpvId word = gso_number_type(module, GSO_SCALAR_UINT, 1);
    masker run = {.module = module,
                  .shapes = shapes,
                  .made_in = GSO_NEW(module->job, const gso_instruction *, module->id_count),
                  .id_count = module->id_count,
                  .flattens = flattens,
                  .lockstep = lockstep,
                  .announce = announce,
                  .passed = new_flag(module),
                  .ballot = gso_variable(module, SpvStorageClassWorkgroup, word),
                  .votes = gso_variable(module, SpvStorageClassPrivate, word),
                  .start = &module->code,
                  .open = &(scope){0}};
    GSO_EACH(at, module->code) {
        module->cursor = at;
        gso_instruction *last = lower(&run, at);
        if (last == at) {
            carry_values(&run, at);
        }
        at = last;
    }
}
