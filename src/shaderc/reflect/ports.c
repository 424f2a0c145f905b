/* Finds what is at each location of a unit's inputs and outputs, and matches the two stages. */
#include "shaderc/reflect/shader.h"

typedef struct walk {
    gso_job *job;
    const gso_module *module;
    gso_port *ports;
    const char *kind;
    uint32_t limit;
    uint32_t location; /* the next */
} walk;

static uint32_t interpolation_of(const gso_module *module, SpvId id, int member) {
    static const SpvDecoration all[] = {SpvDecorationFlat, SpvDecorationNoPerspective,
                                        SpvDecorationCentroid};
    uint32_t bits = 0;
    for (size_t i = 0; i < GSO_COUNT_OF(all); i++) {
        bits |= (uint32_t)gso_is_decorated(module, id, member, all[i]) << all[i];
    }
    return bits;
}

static void follow_decorations(walk *at, gso_port *port, SpvId id, int member) {
    int64_t location = gso_decoration_of(at->module, id, member, SpvDecorationLocation);
    if (location != GSO_UNDECORATED) {
        at->location = (uint32_t)location;
    }
    port->interpolation |= interpolation_of(at->module, id, member);
}

static void add_ports(walk *at, gso_port port, const gso_layout *layout) {
    if (layout->shape == GSO_SHAPE_SCALAR || layout->shape == GSO_SHAPE_VECTOR) {
        if (at->location >= at->limit) {
            gso_job_fail(at->job, port.place, "'%s' reaches location %u, but the last %s is at %u",
                         port.name, at->location, at->kind, at->limit - 1);
        }
        if (at->ports[at->location].variable) {
            gso_job_fail(at->job, port.place, "'%s' and '%s' both use location %u", port.name,
                         at->ports[at->location].name, at->location);
        }
        port.scalar = layout->scalar;
        port.components = GSO_MAX(layout->count, 1);
        at->ports[at->location++] = port;
        return;
    }
    if (port.depth == GSO_MAX_PORT_DEPTH) {
        gso_job_fail(at->job, port.place, "the type of '%s' nests more than %d deep", port.name,
                     GSO_MAX_PORT_DEPTH);
    }
    for (uint32_t i = 0; i < layout->count; i++) {
        gso_port part = port;
        part.path[part.depth++] = i;
        follow_decorations(at, &part, layout->type, (int)i);
        add_ports(at, part, gso_layout_part(layout, i).layout);
    }
}

static void add_variable(walk *at, const gso_unit *unit, SpvId variable) {
    const gso_module *module = unit->module;
    SpvId type = gso_pointee(module, variable)->id;
    if (gso_is_decorated(module, variable, GSO_WHOLE, SpvDecorationBuiltIn) ||
        gso_is_decorated(module, type, 0, SpvDecorationBuiltIn)) {
        return;
    }
    bool block = gso_is_decorated(module, type, GSO_WHOLE, SpvDecorationBlock);
    gso_port port = {.variable = variable,
                     .name = gso_name_of(module, block ? type : variable, GSO_WHOLE),
                     .used = gso_is_used(module, variable)};
    port.place = gso_find_declaration(&unit->tokens, port.name)->place;
    port.whole = gso_layout_of(module, type, port.place);
    follow_decorations(at, &port, variable, GSO_WHOLE);
    add_ports(at, port, port.whole);
}

void gso_find_ports(gso_job *job, gso_unit *unit) {
    walk inputs = {job, unit->module, unit->inputs, "varying", GSO_MAX_VARYINGS, 0};
    walk outputs = {job, unit->module, unit->outputs, "varying", GSO_MAX_VARYINGS, 0};
    if (unit->stage == GSO_STAGE_VERTEX) {
        inputs.kind = "vertex input";
        inputs.limit = GESSO_MAX_VERTEX_ATTRIBUTES;
    } else {
        outputs.kind = "colour output";
        outputs.limit = GESSO_MAX_COLOR_TARGETS;
    }
    GSO_EACH(global, unit->module->globals) {
        if (gso_is_variable(global, SpvStorageClassInput)) {
            add_variable(&inputs, unit, global->id);
        } else if (gso_is_variable(global, SpvStorageClassOutput)) {
            add_variable(&outputs, unit, global->id);
        }
    }
}

static const char *type_name(const gso_port *port) {
    static const char *const names[][4] = {
        [GSO_SCALAR_FLOAT] = {"float", "vec2", "vec3", "vec4"},
        [GSO_SCALAR_UINT] = {"uint", "uvec2", "uvec3", "uvec4"},
        [GSO_SCALAR_SINT] = {"int", "ivec2", "ivec3", "ivec4"},
    };
    return names[port->scalar][port->components - 1];
}

void gso_link_varyings(gso_job *job, gso_variant *variant) {
    for (uint32_t location = 0; location < GSO_MAX_VARYINGS; location++) {
        gso_port *output = &variant->units[GSO_STAGE_VERTEX].outputs[location];
        const gso_port *input = &variant->units[GSO_STAGE_FRAGMENT].inputs[location];
        if (input->variable && !output->variable) {
            gso_job_fail(job, input->place,
                         "'%s' is at location %u, where the vertex stage has no output",
                         input->name, location);
        }
        if (input->variable &&
            (input->scalar != output->scalar || input->components != output->components)) {
            gso_job_fail(job, input->place,
                         "'%s' has the type %s at location %u, but the vertex output '%s' has %s",
                         input->name, type_name(input), location, output->name, type_name(output));
        }
        /* As in Vulkan, the fragment stage's qualifiers are the ones that count. */
        output->used = input->used;
        output->interpolation = input->interpolation;
    }
}

SpvId gso_find_builtin(const gso_module *module, SpvBuiltIn builtin) {
    GSO_EACH(global, module->globals) {
        if (global->op == SpvOpVariable &&
            gso_decoration_of(module, global->id, GSO_WHOLE, SpvDecorationBuiltIn) == builtin &&
            gso_is_used(module, global->id)) {
            return global->id;
        }
    }
    return 0;
}
