/*
 * The user's inputs and outputs become ordinary variables, copied in as main starts and out as it
 * ends. Drivers do the same, so it is free, and every language then sees only scalars and vectors.
 */
#include "shaderc/lower/lower.h"

typedef struct port_copies {
    const gso_port *ports;
    SpvId variables[GSO_MAX_PORTS];
} port_copies;

SpvId gso_declare_port(gso_module *module, const gso_target *target, SpvStorageClass storage,
                       uint32_t location, const gso_port *port) {
    SpvId variable =
        gso_variable(module, storage, gso_number_type(module, port->scalar, port->components));
    GSO_DECORATE(module, variable, SpvDecorationLocation, port->is_second_source ? 0 : location);
    if (port->is_second_source) {
        GSO_DECORATE(module, variable, SpvDecorationIndex, 1);
    }

    bool vertex = target->unit->stage == GSO_STAGE_VERTEX;
    bool varying = vertex == (storage == SpvStorageClassOutput);
    if (target->language != GSO_LANGUAGE_SPIRV) {
        const char *kind = vertex ? "attribute" : "color";
        gso_set_name(
            module, variable,
            gso_job_format(module->job, "gso_%s_%u", varying ? "varying" : kind, location));
    }
    /* OpenGL and Direct3D want both stages to agree; Vulkan asks only the fragment stage. */
    if (varying && !(vertex && target->language == GSO_LANGUAGE_SPIRV)) {
        for (uint32_t decoration = 0; port->interpolation >> decoration; decoration++) {
            if (port->interpolation & (1U << decoration)) {
                GSO_DECORATE(module, variable, decoration);
            }
        }
    }
    return variable;
}

static SpvId point_to(gso_module *module, const gso_port *port) {
    if (port->depth == 0) {
        return port->variable;
    }
    SpvId operands[1 + GSO_MAX_PORT_DEPTH] = {port->variable};
    for (uint32_t i = 0; i < port->depth; i++) {
        operands[1 + i] = gso_uint(module, port->path[i]);
    }
    SpvId type = gso_number_type(module, port->scalar, port->components);
    return gso_emit(module, SpvOpAccessChain,
                    gso_pointer_type(module, SpvStorageClassPrivate, type), operands,
                    1 + port->depth);
}

static port_copies replace_ports(gso_module *module, const gso_target *target,
                                 SpvStorageClass storage, const gso_port *ports) {
    port_copies copies = {.ports = ports};
    for (uint32_t location = 0; location < GSO_MAX_PORTS; location++) {
        const gso_port *port = &ports[location];
        if (port->variable && gso_is_variable(gso_definition(module, port->variable), storage)) {
            gso_make_private(module, port->variable);
        }
        if (port->used) {
            /* WebGPU wants every channel of the target from the shader. */
            gso_port declared = *port;
            declared.components = target->language == GSO_LANGUAGE_WGSL &&
                                          target->stage == GSO_STAGE_FRAGMENT &&
                                          storage == SpvStorageClassOutput
                                      ? 4
                                      : port->components;
            copies.variables[location] =
                gso_declare_port(module, target, storage, location, &declared);
        }
    }
    return copies;
}

/* With zeros, and an alpha of one. */
static SpvId widen(gso_module *module, const gso_port *port, SpvId value, SpvId type) {
    SpvId parts[4] = {value};
    uint32_t count = 1;
    uint32_t one = port->scalar == GSO_SCALAR_FLOAT ? GSO_FLOAT_ONE : 1;
    for (uint32_t component = port->components; component < 4; component++) {
        parts[count++] = gso_constant(module, port->scalar, 1, component == 3 ? one : 0);
    }
    return gso_emit(module, SpvOpCompositeConstruct, type, parts, count);
}

static void copy_outputs(gso_module *module, const void *argument) {
    const port_copies *outputs = argument;
    for (uint32_t location = 0; location < GSO_MAX_PORTS; location++) {
        if (outputs->variables[location]) {
            SpvId value = gso_emit_load(module, point_to(module, &outputs->ports[location]));
            const gso_instruction *type = gso_pointee(module, outputs->variables[location]);
            if (type != gso_type_of(module, value)) {
                value = widen(module, &outputs->ports[location], value, type->id);
            }
            GSO_EMIT(module, SpvOpStore, 0, outputs->variables[location], value);
        }
    }
}

void gso_lower_ports(gso_module *module, const gso_target *target) {
    port_copies inputs = replace_ports(module, target, SpvStorageClassInput, target->unit->inputs);
    gso_move_to_start(module);
    for (uint32_t location = 0; location < GSO_MAX_PORTS; location++) {
        if (inputs.variables[location]) {
            SpvId value = gso_emit_load(module, inputs.variables[location]);
            GSO_EMIT(module, SpvOpStore, 0, point_to(module, &inputs.ports[location]), value);
        }
    }
    port_copies outputs =
        replace_ports(module, target, SpvStorageClassOutput, target->unit->outputs);
    gso_at_each_exit(module, copy_outputs, &outputs);
}
