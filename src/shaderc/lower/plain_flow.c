/*
 * Control flow in the few forms that Microsoft's compiler gets right. It refuses `continue` in a
 * switch. It silently drops a switch on a constant, and the work before a `break` in a loop that
 * cannot go round again. WGSL has this too where a case falls through, which it cannot write.
 *
 * So a switch becomes a row of ifs, and a break, a continue or a return becomes a flag that skips
 * the rest. A loop is left only by `if (...) break;`, and a function only at its end.
 */
#include "shaderc/lower/lower.h"
#include "shaderc/spirv/flow.h"
#include "shaderc/spirv/maths.h"

typedef enum scope_kind { FUNCTION, IF, LOOP, SWITCH } scope_kind;

typedef struct scope {
    scope_kind kind;
    struct scope *outer;
    gso_instruction *opener; /* its OpFunction, OpSelectionMerge, OpLoopMerge or OpSwitch */
    SpvId end;               /* its merge block */
    SpvId start;             /* the block in which its flags are cleared */
    SpvId guard;             /* the `if (!skip)` that is open, or 0 */
    bool escaped;            /* a jump goes from inside it to beyond its end */

    /* Variables, made when they are first needed. */
    SpvId skip;   /* the rest of the function, of the loop's turn, or of the case */
    SpvId leave;  /* the loop, at the end of this turn */
    SpvId fell;   /* through, from the case before */
    SpvId result; /* of the function */

    SpvId open_case; /* the if that stands for the case in hand, or 0 */
    SpvId header;    /* the loop's first block */
} scope;

static SpvId negated(gso_module *module, SpvId condition) {
    return GSO_EMIT(module, SpvOpLogicalNot, gso_bool_type(module, 1), condition);
}

static SpvId either(gso_module *module, SpvId a, SpvId b) {
    return a ? GSO_EMIT(module, SpvOpLogicalOr, gso_bool_type(module, 1), a, b) : b;
}

static void raise_flag(gso_module *module, const scope *owner, SpvId *flag) {
    if (!*flag) {
        *flag = gso_variable(module, SpvStorageClassPrivate, gso_bool_type(module, 1));
        gso_instruction *start = gso_definition(module, owner->start)->next;
        while (start->op == SpvOpVariable) {
            start = start->next;
        }
        gso_insert(module, start, SpvOpStore, 0, GSO_WORDS(*flag, gso_bool(module, false)));
    }
    GSO_EMIT(module, SpvOpStore, 0, *flag, gso_bool(module, true));
}

static void close_guard(gso_module *module, scope *open) {
    if (open->guard) {
        gso_end_if(module, open->guard);
        open->guard = 0;
    }
}

/* Guards follow each other and do not nest, since Direct3D allows only 64 levels. */
static void guard_rest(gso_module *module, scope *open) {
    const scope *owner = open;
    while (owner->kind == IF) {
        owner = owner->outer;
    }
    close_guard(module, open);
    open->guard = gso_begin_if(module, negated(module, gso_emit_load(module, owner->skip)));
}

static bool continues(const scope *open, SpvId target) {
    return open->kind == LOOP && open->opener->operands[GSO_CONTINUE_BLOCK] == target;
}

/* The scope that a branch breaks from or continues, or NULL. */
static scope *scope_left_for(scope *open, SpvId target) {
    while (open && open->end != target && !continues(open, target)) {
        open = open->outer;
    }
    return open;
}

/* Raises the flags of each scope on the way out. Nothing follows the jump in the innermost. */
static void jump(gso_module *module, scope *open, const scope *left, SpvId target) {
    for (scope *passed = open; passed != left->outer; passed = passed->outer) {
        passed->escaped |= passed != left;
        if (passed->kind != IF && passed != open) {
            raise_flag(module, passed, &passed->skip);
        }
        if (passed->kind == LOOP && !continues(passed, target)) {
            raise_flag(module, passed, &passed->leave);
        }
    }
}

/* Ends the function, a branch of the if, the body of the loop, or the case. */
static void end_arm(gso_module *module, scope *open) {
    close_guard(module, open);
    if (open->kind == SWITCH) {
        gso_end_if(module, open->open_case);
        open->open_case = 0;
    } else if (open->kind == IF) {
        GSO_EMIT(module, SpvOpBranch, 0, open->end);
    } else if (open->kind == LOOP) {
        if (open->leave) {
            gso_emit_branch_if(module, gso_emit_load(module, open->leave), open->end);
        }
        GSO_EMIT(module, SpvOpBranch, 0, open->opener->operands[GSO_CONTINUE_BLOCK]);
    } else if (open->result) {
        GSO_EMIT(module, SpvOpReturnValue, 0, gso_emit_load(module, open->result));
    } else {
        gso_emit(module, SpvOpReturn, 0, NULL, 0);
    }
    gso_remove(module->cursor);
}

static void lower_return(gso_module *module, scope *open, const gso_instruction *exit) {
    scope *function = open;
    while (function->kind != FUNCTION) {
        function = function->outer;
    }
    if (function == open && !function->skip) {
        return;
    }
    if (exit->op == SpvOpReturnValue) {
        if (!function->result) {
            function->result = gso_variable(module, SpvStorageClassPrivate, function->opener->type);
        }
        GSO_EMIT(module, SpvOpStore, 0, function->result, exit->operands[0]);
    }
    jump(module, open, function, 0);
    end_arm(module, open);
}

static SpvId emit_match(gso_module *module, const gso_instruction *choice, SpvId label) {
    maths in = maths_of(module, choice->operands[0]);
    bool is_default = choice->operands[1] == label;
    SpvId any = 0;
    for (uint32_t i = 2; i < choice->count; i += 2) {
        if ((choice->operands[i + 1] == label) != is_default) {
            any =
                either(module, any,
                       test(in, SpvOpIEqual, choice->operands[0], number(in, choice->operands[i])));
        }
    }
    any = any ? any : gso_bool(module, false);
    return is_default ? negated(module, any) : any;
}

static void begin_case(gso_module *module, scope *open, SpvId label) {
    SpvId fell = open->fell ? gso_emit_load(module, open->fell) : 0;
    SpvId runs = either(module, fell, emit_match(module, open->opener, label));
    open->fell = 0;
    open->open_case = gso_begin_if(module, runs);
    GSO_EMIT(module, SpvOpBranch, 0, label);
}

static void lower_branch(gso_module *module, scope *open, SpvId target) {
    const scope *left = scope_left_for(open, target);
    if (target == open->header) {
        /* SPIRV-Cross cannot declare arrays in a continue block, so that becomes part of the body.
         */
        open->opener->operands[GSO_CONTINUE_BLOCK] = gso_new_label(module);
        gso_end_if(module, open->opener->operands[GSO_CONTINUE_BLOCK]);
    } else if (left) {
        jump(module, open, left, target);
        end_arm(module, open);
    } else if (open->kind == SWITCH && gso_is_case(open->opener, target)) {
        raise_flag(module, open, &open->fell);
        end_arm(module, open);
    }
}

/* SPIRV-Cross would put the whole body in one branch of the test, and a break in the other. */
static void lower_loop_test(gso_module *module, scope *open, gso_instruction *branch) {
    bool leaves_if_true = branch->operands[1] == open->end;
    SpvId condition = branch->operands[0];
    gso_emit_branch_if(module, leaves_if_true ? condition : negated(module, condition), open->end);
    branch->op = SpvOpBranch;
    branch->operands[0] = branch->operands[leaves_if_true ? 2 : 1];
    branch->count = 1;
    lower_branch(module, open, branch->operands[0]);
}

static scope *push(gso_module *module, scope *outer, scope_kind kind, gso_instruction *opener,
                   SpvId end, SpvId start) {
    scope inner = {.kind = kind, .outer = outer, .opener = opener, .end = end, .start = start};
    return gso_job_copy(module->job, &inner, sizeof inner);
}

static scope *enter_loop(gso_module *module, scope *open, gso_instruction *merge) {
    scope *loop = push(module, open, LOOP, merge, merge->operands[GSO_MERGE_BLOCK], 0);
    const gso_instruction *label = merge;
    while (label->op != SpvOpLabel) {
        label = label->previous;
    }
    loop->header = label->id;
    return loop;
}

static scope *enter_selection(gso_module *module, scope *open, gso_instruction *branch) {
    gso_instruction *merge = branch->previous;
    SpvId end = merge->operands[GSO_MERGE_BLOCK];
    if (branch->op != SpvOpSwitch) {
        return push(module, open, IF, merge, end, 0);
    }
    SpvId start = gso_new_label(module);
    gso_remove(merge);
    gso_end_if(module, start);
    gso_remove(branch);
    return push(module, open, SWITCH, branch, end, start);
}

static scope *enter_block(gso_module *module, scope *open, gso_instruction *label) {
    bool between_cases = open->kind == SWITCH && !open->open_case;
    if (label->id != open->end) {
        if (between_cases) {
            begin_case(module, open, label->id);
        }
        open->start = open->start ? open->start : label->id;
        return open;
    }
    if (between_cases) {
        GSO_EMIT(module, SpvOpBranch, 0, label->id);
    }
    if (open->escaped) {
        module->cursor = label->next;
        guard_rest(module, open->outer);
    }
    return open->outer;
}

/* Returns the scope of the next instruction. */
static scope *lower(gso_module *module, scope *open, gso_instruction *at) {
    switch (at->op) {
    case SpvOpLabel:
        return enter_block(module, open, at);
    case SpvOpLoopMerge:
        return enter_loop(module, open, at);
    case SpvOpSwitch:
    case SpvOpBranchConditional:
        if (at->previous->op == SpvOpSelectionMerge) {
            return enter_selection(module, open, at);
        }
        lower_loop_test(module, open, at);
        break;
    case SpvOpBranch:
        lower_branch(module, open, at->operands[0]);
        break;
    case SpvOpReturn:
    case SpvOpReturnValue:
        lower_return(module, open, at);
        break;
    default:
        break;
    }
    return open;
}

static void lower_function(gso_module *module, gso_instruction *function) {
    scope *open = push(module, NULL, FUNCTION, function, 0, 0);
    /* What is added goes before `next`, and is not lowered again. */
    for (gso_instruction *at = function, *next; at->op != SpvOpFunctionEnd; at = next) {
        next = at->next;
        module->cursor = at;
        open = lower(module, open, at);
    }
}

/*
 * Left to itself the compiler unrolls loops, which can take minutes, and fails where one samples
 * and has no known end. It also fails where an if that it is told to keep samples. Drivers make
 * both choices again.
 */
static void replace_hints(gso_module *module) {
    GSO_EACH(merge, module->code) {
        if (merge->op == SpvOpLoopMerge) {
            merge->operands[2] = SpvLoopControlDontUnrollMask;
            merge->count = 3;
        } else if (merge->op == SpvOpSelectionMerge) {
            merge->operands[1] = SpvSelectionControlMaskNone;
        }
    }
}

/*
 * glslang lays `default` out first, with any cases that it falls into. Labels are numbered in the
 * order of the source, by which this puts the cases that came before it back there.
 */
static void order_cases(gso_instruction *choice) {
    SpvId end = choice->previous->operands[GSO_MERGE_BLOCK];
    SpvId otherwise = choice->operands[1];
    gso_instruction *first = choice->next;
    bool moving = false;
    for (gso_instruction *at = first, *next; first->id == otherwise && at->id != end; at = next) {
        next = at->next;
        if (at->op == SpvOpLabel && gso_is_case(choice, at->id)) {
            moving = at->id < otherwise;
        }
        if (moving) {
            gso_move_before(at, first);
        }
    }
}

void gso_make_flow_plain(gso_module *module) {
    GSO_EACH(choice, module->code) {
        if (choice->op == SpvOpSwitch) {
            order_cases(choice);
        }
    }
    GSO_EACH(function, module->code) {
        if (function->op == SpvOpFunction) {
            lower_function(module, function);
        }
    }
    replace_hints(module);
}
