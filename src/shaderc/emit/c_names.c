#include "shaderc/emit/c_code.h"

#include <string.h>

/* Keywords of C or C++, and standard macros, that GLSL lets a member be called. */
static const char reserved[] =
    "alignas alignof and and_eq auto bitand bitor catch char char8_t char16_t char32_t compl "
    "concept const_cast consteval constexpr constinit co_await co_return co_yield decltype delete "
    "dynamic_cast explicit export friend mutable new noexcept not not_eq nullptr operator or or_eq "
    "private protected register reinterpret_cast requires signed static_assert static_cast "
    "thread_local throw try typeid typename typeof virtual wchar_t xor xor_eq "
    "NULL EOF I complex errno imaginary linux unix noreturn stderr stdin stdout int32_t uint32_t";

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* "HDRLights2D" gives "hdr_lights2d". Any run of other characters becomes one underscore. */
static char *snake_case(gso_job *job, const char *name) {
    gso_text result = gso_text_new(job);
    bool gap = false;
    for (const char *at = name; *at; at++) {
        if (!is_lower(*at) && !is_upper(*at) && !is_digit(*at)) {
            gap = true;
            continue;
        }
        gap |= is_upper(*at) && at > name && (is_lower(at[-1]) || is_lower(at[1]));
        gso_text_print(&result, "%s%c", gap && result.size ? "_" : "",
                       is_upper(*at) ? *at - 'A' + 'a' : *at);
        gap = false;
    }
    return result.data;
}

const char *gso_c_prefix(gso_job *job, gso_place file) {
    const char *name = gso_file_name(file.file);
    const char *prefix = snake_case(job, gso_job_copy(job, name, strcspn(name, ".")));
    if (!*prefix || strchr(name, '"')) {
        gso_job_fail(job, file,
                     "C names come from the file's name, which needs an ASCII letter or digit "
                     "before its first dot, and no double quote");
    }
    bool unsafe = is_digit(*prefix) || strcmp(prefix, "gesso") == 0;
    return unsafe ? gso_job_format(job, "shader_%s", prefix) : prefix;
}

char *gso_c_name_for(const gso_c_writer *out, const char *name) {
    return gso_job_format(out->job, "%s_%s", out->prefix, snake_case(out->job, name));
}

char *gso_upper_case(char *name) {
    for (char *at = name; *at; at++) {
        *at = (char)(is_lower(*at) ? *at - 'a' + 'A' : *at);
    }
    return name;
}

const char *gso_c_field_name(gso_job *job, const char *name) {
    bool for_the_compiler = name[0] == '_' && (name[1] == '_' || is_upper(name[1]));
    return for_the_compiler || gso_is_listed(reserved, name) ? gso_job_format(job, "%s_", name)
                                                             : name;
}

gso_c_name *gso_c_find_name(const gso_c_writer *out, const char *text) {
    return gso_table_get(&out->names, text);
}

const char *gso_c_claim(gso_c_writer *out, gso_c_name name, gso_place place) {
    const gso_c_name *other = gso_c_find_name(out, name.text);
    if (other || gso_is_listed(reserved, name.text)) {
        gso_job_fail(out->job, place, "%s would be '%s' in C, and so is %s; rename it",
                     name.meaning, name.text, other ? other->meaning : "a keyword");
    }
    gso_table_set(out->job, &out->names, name.text, gso_job_copy(out->job, &name, sizeof name));
    return name.text;
}
