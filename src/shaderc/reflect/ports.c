/* Finds what is at each location of a unit's inputs and outputs, and matches the two stages. */
#include "shaderc/reflect/shader.h"

#include <stdlib.h>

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

static _Noreturn void refuse_beside_second_source(gso_job *job, const gso_port *port) {
    gso_job_fail(job, port->declaration->place,
                 "a shader with an output at index 1 must have one other, of floats at location 0");
}

static void add_ports(walk *at, gso_port port, const gso_layout *layout) {
    if (layout->shape == GSO_SHAPE_SCALAR || layout->shape == GSO_SHAPE_VECTOR) {
        if (at->location >= at->limit) {
            gso_job_fail(at->job, port.declaration->place,
                         "'%s' reaches location %u, but the last %s is at %u", port.name,
                         at->location, at->kind, at->limit - 1);
        }
        if (at->location > 0 && at->ports[at->location].variable &&
            (port.is_second_source || at->ports[1].is_second_source)) {
            refuse_beside_second_source(at->job, &port);
        }
        if (at->ports[at->location].variable) {
            gso_job_fail(at->job, port.declaration->place, "'%s' and '%s' both use location %u",
                         port.name, at->ports[at->location].name, at->location);
        }
        port.scalar = layout->scalar;
        port.components = GSO_MAX(layout->count, 1);
        at->ports[at->location++] = port;
        return;
    }
    if (port.depth == GSO_MAX_PORT_DEPTH) {
        gso_job_fail(at->job, port.declaration->place, "the type of '%s' nests more than %d deep",
                     port.name, GSO_MAX_PORT_DEPTH);
    }
    for (uint32_t i = 0; i < layout->count; i++) {
        gso_port part = port;
        part.path[part.depth++] = i;
        follow_decorations(at, &part, layout->type, (int)i);
        add_ports(at, part, gso_layout_part(layout, i).layout);
    }
}

static walk walk_for(gso_job *job, gso_unit *unit, SpvId variable) {
    bool input = gso_is_variable(gso_definition(unit->module, variable), SpvStorageClassInput);
    walk at = {job,       unit->module,     input ? unit->inputs : unit->outputs,
               "varying", GSO_MAX_VARYINGS, 0};
    if (input && unit->stage == GSO_STAGE_VERTEX) {
        at.kind = "vertex input";
        at.limit = GESSO_MAX_VERTEX_ATTRIBUTES;
    } else if (!input && unit->stage == GSO_STAGE_FRAGMENT) {
        at.kind = "colour output";
        at.limit = GESSO_MAX_COLOR_TARGETS;
    }
    return at;
}

static void add_second_source(walk *at, gso_port port) {
    if (at->location != 0 || port.whole->shape != GSO_SHAPE_VECTOR || port.whole->count != 4 ||
        port.whole->scalar != GSO_SCALAR_FLOAT) {
        gso_job_fail(at->job, port.declaration->place,
                     "'%s' has index 1, so it must be a vec4 at location 0", port.name);
    }
    at->location = 1;
    port.is_second_source = true;
    add_ports(at, port, port.whole);
}

static void add_variable(gso_job *job, gso_unit *unit, SpvId variable, const bool *used) {
    const gso_module *module = unit->module;
    SpvId type = gso_pointee(module, variable)->id;
    if (gso_is_decorated(module, variable, GSO_WHOLE, SpvDecorationBuiltIn) ||
        gso_is_decorated(module, type, 0, SpvDecorationBuiltIn)) {
        return;
    }
    bool block = gso_is_decorated(module, type, GSO_WHOLE, SpvDecorationBlock);
    gso_port port = {.variable = variable,
                     .name = gso_name_of(module, block ? type : variable, GSO_WHOLE),
                     .used = used[variable]};
    port.declaration = gso_find_declaration(&unit->tokens, port.name);
    port.whole = gso_layout_of(module, type, port.declaration->place);
    walk at = walk_for(job, unit, variable);
    follow_decorations(&at, &port, variable, GSO_WHOLE);
    if (gso_decoration_of(module, variable, GSO_WHOLE, SpvDecorationIndex) == 1) {
        add_second_source(&at, port);
    } else if (port.declaration->after_location ||
               gso_is_decorated(module, type, 0, SpvDecorationLocation)) {
        add_ports(&at, port, port.whole);
    } else {
        *GSO_APPEND(job, unit->unplaced, unit->unplaced_count) = port;
    }
}

static int by_declaration(const void *a, const void *b) {
    const gso_token *left = ((const gso_port *)a)->declaration;
    const gso_token *right = ((const gso_port *)b)->declaration;
    return (left > right) - (left < right);
}

void gso_find_ports(gso_job *job, gso_unit *unit) {
    const bool *used = gso_find_used(unit->module);
    GSO_EACH(global, unit->module->globals) {
        if (gso_is_variable(global, SpvStorageClassInput) ||
            gso_is_variable(global, SpvStorageClassOutput)) {
            add_variable(job, unit, global->id, used);
        }
    }
    if (unit->unplaced_count) {
        qsort(unit->unplaced, unit->unplaced_count, sizeof *unit->unplaced, by_declaration);
    }
}

/* The search for the location of a variable that states none. */
typedef struct search {
    const char *name;
    uint32_t taken;    /* a bit for each location */
    uint32_t namesake; /* the location of a variable with the same name, or GSO_NO_LOCATION */
} search;

static void look_among(search *found, const gso_port *ports) {
    for (uint32_t location = 0; location < GSO_MAX_PORTS; location++) {
        if (ports[location].variable) {
            found->taken |= 1U << location;
            if (strcmp(ports[location].name, found->name) == 0) {
                found->namesake = GSO_MIN(found->namesake, location);
            }
        }
    }
}

/* No more than GSO_MAX_PORTS. */
static uint32_t count_locations(const gso_layout *layout) {
    uint32_t count = layout->shape == GSO_SHAPE_SCALAR || layout->shape == GSO_SHAPE_VECTOR;
    for (uint32_t i = 0;
         layout->shape > GSO_SHAPE_VECTOR && i < layout->count && count < GSO_MAX_PORTS; i++) {
        count += count_locations(gso_layout_part(layout, i).layout);
    }
    return GSO_MIN(count, GSO_MAX_PORTS);
}

static uint32_t lowest_free_run(uint32_t taken, uint32_t count) {
    uint32_t first = 0;
    while ((taken >> first) & ((1U << count) - 1)) {
        first++;
    }
    return first;
}

static void place(gso_job *job, const gso_program *program, gso_variant *variant, gso_unit *unit,
                  const gso_port *port) {
    const gso_unit *vertex = &variant->units[GSO_STAGE_VERTEX];
    const gso_unit *fragment = &variant->units[GSO_STAGE_FRAGMENT];
    walk at = walk_for(job, unit, port->variable);
    search found = {.name = port->name, .namesake = GSO_NO_LOCATION};
    look_among(&found, at.ports);
    if (at.ports == vertex->inputs) { /* variants share one vertex layout */
        for (size_t v = 0; v < program->source.variant_count; v++) {
            look_among(&found, program->variants[v].units[GSO_STAGE_VERTEX].inputs);
        }
    } else if (at.ports != fragment->outputs) {
        look_among(&found, unit == vertex ? fragment->inputs : vertex->outputs);
    }
    if (found.namesake != GSO_NO_LOCATION || at.ports != fragment->inputs) {
        at.location = found.namesake != GSO_NO_LOCATION
                          ? found.namesake
                          : lowest_free_run(found.taken, count_locations(port->whole));
        add_ports(&at, *port, port->whole);
    } else if (port->used) {
        gso_job_note(job, port->declaration->place,
                     "'%s' has no location, and the vertex stage has no output of that name",
                     port->name);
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

static void link_varyings(gso_job *job, gso_variant *variant) {
    for (uint32_t location = 0; location < GSO_MAX_VARYINGS; location++) {
        gso_port *output = &variant->units[GSO_STAGE_VERTEX].outputs[location];
        const gso_port *input = &variant->units[GSO_STAGE_FRAGMENT].inputs[location];
        if (input->used && !output->variable) {
            gso_job_note(job, input->declaration->place,
                         "'%s' is at location %u, where the vertex stage has no output",
                         input->name, location);
        } else if (input->used &&
                   (input->scalar != output->scalar || input->components != output->components)) {
            gso_job_note(job, input->declaration->place,
                         "'%s' has the type %s at location %u, but the vertex output '%s' has %s",
                         input->name, type_name(input), location, output->name, type_name(output));
        }
        /* As in Vulkan, the fragment stage's qualifiers are the ones that count. */
        output->used = input->used;
        output->interpolation = input->interpolation;
    }
}

static void check_second_source(gso_job *job, const gso_port *outputs) {
    bool alone = outputs[0].used && outputs[0].scalar == GSO_SCALAR_FLOAT;
    for (size_t location = 2; location < GESSO_MAX_COLOR_TARGETS; location++) {
        alone &= !outputs[location].used;
    }
    if (outputs[1].is_second_source && outputs[1].used && !alone) {
        refuse_beside_second_source(job, &outputs[1]);
    }
}

void gso_link_ports(gso_job *job, gso_program *program) {
    for (size_t v = 0; v < program->source.variant_count; v++) {
        gso_variant *variant = &program->variants[v];
        job->variant = variant->macros->name;
        for (gso_unit *unit = variant->units; unit < variant->units + GSO_STAGE_COUNT; unit++) {
            for (size_t i = 0; i < unit->unplaced_count; i++) {
                place(job, program, variant, unit, &unit->unplaced[i]);
            }
        }
        link_varyings(job, variant);
        check_second_source(job, variant->units[GSO_STAGE_FRAGMENT].outputs);
    }
    job->variant = NULL;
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
