/* The changes to HLSL that SPIR-V cannot express, made in SPIRV-Cross's text. */
#include "lower.h"

#include <string.h>

/*
 * A storage buffer is a Buffer<uint>, since vkd3d-compiler lacks most of a ByteAddressBuffer. Each
 * method that SPIRV-Cross calls becomes one of these functions, in which @ is the buffer, # is the
 * method, and $ is uint or int.
 */
static const char atomic[] = "void @_#(uint at, $ value, out $ old) {\n"
                             "    uint bits;\n"
                             "    #(@[at >> 2], uint(value), bits);\n"
                             "    old = $(bits);\n"
                             "}\n";
static const char exchange[] = "void @_#(uint at, $ expected, $ value, out $ old) {\n"
                               "    uint bits;\n"
                               "    #(@[at >> 2], uint(expected), uint(value), bits);\n"
                               "    old = $(bits);\n"
                               "}\n";
/* The view is unsigned, so it has no signed minimum or maximum of its own. */
static const char signed_extreme[] = "void @_#(uint at, int value, out int old) {\n"
                                     "    uint seen = @[at >> 2];\n"
                                     "    uint expected;\n"
                                     "    [allow_uav_condition] do {\n"
                                     "        expected = seen;\n"
                                     "        InterlockedCompareExchange(@[at >> 2], expected, "
                                     "uint(%(int(expected), value)), seen);\n"
                                     "    } while (seen != expected);\n"
                                     "    old = int(seen);\n"
                                     "}\n";

static const struct method {
    const char *name;
    const char *body;
    const char *extreme; /* what % is, if int takes signed_extreme */
} methods[] = {
    {"Load", "uint @_#(uint at) { return @[at >> 2]; }\n", NULL},
    {"Load2", "uint2 @_#(uint at) { at >>= 2; return uint2(@[at], @[at + 1]); }\n", NULL},
    {"Load3", "uint3 @_#(uint at) { at >>= 2; return uint3(@[at], @[at + 1], @[at + 2]); }\n",
     NULL},
    {"Load4",
     "uint4 @_#(uint at) { at >>= 2; return uint4(@[at], @[at + 1], @[at + 2], @[at + 3]); }\n",
     NULL},
    {"Store", "void @_#(uint at, uint v) { @[at >> 2] = v | gso_zero; }\n", NULL},
    {"Store2",
     "void @_#(uint at, uint2 v) {\n"
     "    at >>= 2; v |= gso_zero; @[at] = v.x; @[at + 1] = v.y;\n"
     "}\n",
     NULL},
    {"Store3",
     "void @_#(uint at, uint3 v) {\n"
     "    at >>= 2; v |= gso_zero; @[at] = v.x; @[at + 1] = v.y; @[at + 2] = v.z;\n"
     "}\n",
     NULL},
    {"Store4",
     "void @_#(uint at, uint4 v) {\n"
     "    at >>= 2; v |= gso_zero; @[at] = v.x; @[at + 1] = v.y; @[at + 2] = v.z; @[at + 3] = "
     "v.w;\n"
     "}\n",
     NULL},
    {"InterlockedAdd", atomic, NULL},
    {"InterlockedAnd", atomic, NULL},
    {"InterlockedOr", atomic, NULL},
    {"InterlockedXor", atomic, NULL},
    {"InterlockedExchange", atomic, NULL},
    {"InterlockedMin", atomic, "min"},
    {"InterlockedMax", atomic, "max"},
    {"InterlockedCompareExchange", exchange, NULL},
};

static const char *method_text(gso_job *job, const struct method *method, const char *buffer) {
    const char *text = gso_replace_all(job, method->body, "$", "uint");
    if (strchr(method->body, '$')) {
        const char *twin = method->extreme
                               ? gso_replace_all(job, signed_extreme, "%", method->extreme)
                               : gso_replace_all(job, method->body, "$", "int");
        text = gso_job_format(job, "%s%s", text, twin);
    }
    return gso_replace_all(job, gso_replace_all(job, text, "@", buffer), "#", method->name);
}

static const char *buffer_name(gso_job *job, const gso_resource *buffer) {
    return gso_job_format(job, "gso_buffer_%u", buffer->slot);
}

static const char *rewrite_buffer(gso_job *job, const char *text, const char *buffer) {
    gso_text functions = gso_text_new(job);
    for (size_t i = 0; i < GSO_COUNT_OF(methods); i++) {
        const char *call = gso_job_format(job, "%s.%s(", buffer, methods[i].name);
        if (strstr(text, call)) {
            text = gso_replace_all(job, text, call, gso_replace_all(job, call, ".", "_"));
            gso_text_print(&functions, "%s", method_text(job, &methods[i], buffer));
        }
    }
    static const char old_type[] = "ByteAddressBuffer";
    const char *type = strstr(text, gso_job_format(job, "%s %s ", old_type, buffer));
    if (!type) {
        return text;
    }
    const char *rest = type + strlen(old_type);
    int line = (int)strcspn(rest, "\n") + 1;
    return gso_job_format(job, "%.*sBuffer<uint>%.*s%s%s", (int)(type - text), text, line, rest,
                          functions.data, rest + line);
}

/*
 * Direct3D links stages by register, so SV_Position has to follow the varyings at once in both,
 * ahead of the values that the rasteriser makes.
 */
static const char *place_position(gso_job *job, const char *text) {
    static const char position[] = "    float4 gl_FragCoord : SV_Position;\n";
    text = gso_replace_all(job, text, position, "");
    const char *inputs = strstr(text, "struct SPIRV_Cross_Input");
    if (!inputs) {
        return text;
    }
    const char *at = strstr(inputs, "};");
    const char *first_system_value = strstr(inputs, " : SV_");
    if (first_system_value && first_system_value < at) {
        for (at = first_system_value; at[-1] != '\n';) {
            at--;
        }
    }
    return gso_job_format(job, "%.*s%s%s", (int)(at - text), text, position, at);
}

const char *gso_write_hlsl(gso_module *module, const gso_target *target) {
    gso_job *job = module->job;
    const gso_unit *unit = target->unit;
    gso_lower_for_hlsl(module, target);
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *resource = &unit->resources[i];
        if (resource->class == GSO_CLASS_STORAGE && resource->layout) {
            gso_set_name(module, resource->variable, buffer_name(job, resource));
        }
    }
    const char *text = gso_cross_compile(module, target);
    if (unit->stage == GSO_STAGE_COMPUTE) {
        /* It moves ahead of the buffers, whose functions use it. */
        static const char zero[] = "static uint gso_zero = 0u;\n";
        text = gso_job_format(job, "%s%s", zero, gso_replace_all(job, text, zero, ""));
    }
    for (size_t i = 0; i < unit->resource_count; i++) {
        const gso_resource *resource = &unit->resources[i];
        if (resource->class == GSO_CLASS_STORAGE && resource->layout) {
            text = rewrite_buffer(job, text, buffer_name(job, resource));
        }
    }
    return unit->stage == GSO_STAGE_FRAGMENT ? place_position(job, text) : text;
}

const char *gso_hlsl_for_vkd3d(gso_job *job, const char *hlsl) {
    hlsl = gso_replace_all(job, hlsl, "[allow_uav_condition] ", "");
    return gso_replace_all(job, hlsl, "globallycoherent ", "");
}
