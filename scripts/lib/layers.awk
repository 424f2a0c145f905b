# The rules of scripts/check-layers. It relies on clang-format's layout, in which the name of a
# function is defined or declared on a line that starts in the first column.

BEGIN {
    layer_count = split("base seam device buffer shader texture pass runtime", layers)
    for (i = 1; i <= layer_count; i++)
        rank["common/" layers[i]] = i
    most_exceptions = 10
}

# A layer, a backend such as "vulkan" or "d3d/d3d11", or a library such as "scene".
function part_of(path,    names, count) {
    count = split(path, names, "/")
    return count > 2 && (names[1] == "common" || names[1] == "d3d") ? names[1] "/" names[2] : names[1]
}

function is_backend(part) {
    return part ~ /^(gl|vulkan|webgpu|d3d)($|\/)/
}

function is_in_core(part) {
    return part in rank || is_backend(part)
}

function is_below_seam(part) {
    return part == "common/base" || part == "common/seam"
}

function may_use(user, used) {
    if (user == used || used == "os")
        return 1
    if (user in rank)
        return used in rank && rank[used] < rank[user]
    if (user ~ /^d3d/ && (used == "d3d" || used == "d3d/dxgi"))
        return 1
    if (is_backend(user))
        return is_below_seam(used)
    if (user == "shaderc")
        return is_below_seam(used) || used == "d3d"
    return user != "os" && !is_in_core(used)
}

function may_call(user, name) {
    if (may_use(user, defined_in[name]))
        return 1
    if (!is_in_core(user))
        return user != "os" && name ~ /^gesso_/
    if (user in rank && defined_in[name] in rank)
        return name in exceptions
    return name in at_seam && user != "common/base"
}

function complain(what) {
    print FILENAME ":" FNR ": " what
    failed = 1
}

# The line without its comments and strings.
function code_of(line) {
    if (in_comment && !sub(/^([^*]|\*+[^*\/])*\*+\//, " ", line))
        return ""
    gsub(/'"'|"([^"\\]|\\.)*"|\/\*([^*]|\*+[^*\/])*\*+\//, " ", line)
    in_comment = sub(/\/\*.*/, "", line)
    return line
}

function note_function(name) {
    if (FILENAME ~ /\.c$/) {
        defined_in[name] = part
        defines[part, name] = 1
    } else if (FILENAME == "common/device/upward.h") {
        exceptions[name] = ++exception_count
    } else if (part == "common/seam") {
        at_seam[name] = 1
    }
}

function check_include(    path) {
    path = $2
    gsub(/"/, "", path)
    if (path ~ /(^|\/)\.\.\//)
        complain("includes " path "; name a header from src, without ..")
    else if (path in files && !may_use(part, part_of(path)))
        complain(part " includes " path)
}

function check_calls(code,    name) {
    while (match(code, /(^|[^A-Za-z0-9_])(gso|gesso)_[a-z0-9_]+/)) {
        name = substr(code, RSTART, RLENGTH)
        code = substr(code, RSTART + RLENGTH)
        sub(/^[^g]/, "", name)
        if (name in defined_in && !((part, name) in defines) && !may_call(part, name))
            complain(part " calls " name ", of " defined_in[name])
    }
}

FNR == 1 {
    part = part_of(FILENAME)
    files[FILENAME] = 1
    in_comment = 0
    if (pass == 1 && part ~ /^common/ && !(part in rank))
        complain("it is in no layer")
}

{
    code = code_of($0)
    is_heading = code ~ /^[A-Za-z_]/ && code !~ /^(static|typedef) /
}

pass == 1 && is_heading && match(code, /(gso|gesso)_[a-z0-9_]+\(/) {
    note_function(substr(code, RSTART, RLENGTH - 1))
}

pass == 2 && /^#include "/ { check_include() }

pass == 2 && !is_heading { check_calls(code) }

END {
    if (exception_count > most_exceptions) {
        print "common/device/upward.h: " exception_count " exceptions are more than " most_exceptions
        failed = 1
    }
    exit failed
}
