# Turns the rows of `scripts/bench --tsv`, with or without --timings, into the tables of
# docs/performance.md. A speed-up that misses its target is in bold.
BEGIN {
    FS = "\t"
    titles["gl"] = "OpenGL"
    titles["gles"] = "OpenGL ES"
    titles["vulkan"] = "Vulkan"
    titles["d3d11"] = "Direct3D 11"
    titles["webgpu"] = "WebGPU"

    set_targets("same-mesh many-textures", 15, 5, 2)
    set_targets("many-meshes", 15, 4, 2)
    set_targets("mixed", 8, 2, 2)
    set_targets("mixed-any-order", 15, 5, 4)
    set_targets("game", 8, 1, 0.9)
    set_targets("game-bundled", 25, 1, 0.9)
    set_targets("post-chain", 0.95, 0.97, 0.9)
    set_targets("interface culled upload stream", 0.95, 0.95, 0.9)
    set_targets("fill-bound vertex-bound", "", 0.97, 0.9)
    set_targets("unmergeable", 0.95, 0.9, 0.9)
    set_targets("readback", "", 0.95, 0.9)
    set_targets("first-pixel", 0.9, 0.9, 0.9)
    set_targets("canvas", 0.83, 0.83, 0.83)
}

function set_targets(names, idle, gpu, software,    each, i) {
    for (i = split(names, each, " "); i > 0; i--) {
        targets["idle-gpu", each[i]] = idle
        targets["gpu", each[i]] = gpu
        targets["software", each[i]] = software
    }
}

function ratio(value) {
    return sprintf(value < 5 ? "%.2f" : "%.1f", value)
}

function duration(ns,    unit) {
    if (ns == "-") {
        return ""
    }
    unit = ns >= 1e6 ? "ms" : ns >= 1e3 ? "µs" : "ns"
    ns /= ns >= 1e6 ? 1e6 : ns >= 1e3 ? 1e3 : 1
    return sprintf(ns < 10 ? "%.1f %s" : "%.0f %s", ns, unit)
}

# Where even the limit misses a target above raw, it is enough to come within 10% of the limit.
function speedup_cell(speedup, limit, target,    least, cell) {
    least = target > 1 && limit && limit < target ? 0.9 * limit : target
    cell = speedup < least ? "**" ratio(speedup) "**" : ratio(speedup)
    return limit ? cell " (" ratio(limit) ")" : cell
}

# Rows and columns come in the order in which they are first put. A second text joins the first.
function put(table, row, column, text) {
    if (!(table in row_count)) {
        tables[++table_count] = table
    }
    if (!((table, row) in has_row)) {
        has_row[table, row]
        rows[table, ++row_count[table]] = row
    }
    if (!((table, column) in has_column)) {
        has_column[table, column]
        columns[table, ++column_count[table]] = column
    }
    if (cells[table, row, column] != "") {
        text = cells[table, row, column] ", " text
    }
    cells[table, row, column] = text
}

function field(name) {
    return $(fields[name])
}

function add_workload(driver, api, row,    gesso, raw, limit, sdl3, table) {
    gesso = field("gesso_ns")
    raw = field("raw_ns")
    limit = field("limit_ns") == "-" ? 0 : raw / field("limit_ns")
    sdl3 = field("sdl3_ns")
    table = driver ": speed-up over raw (and the limit's)"
    if (!((table, row) in has_row)) {
        put(table, row, "target", targets[driver, $2])
    }
    put(table, row, api, speedup_cell(raw / gesso, limit, targets[driver, $2] + 0))
    if (driver == "software") {
        return
    }
    if (sdl3 != "-") {
        put(table, row, api ", over SDL3 GPU", ratio(sdl3 / gesso))
    }
    table = driver ": time for an item"
    put(table, row, "Gesso, " api, duration(gesso))
    put(table, row, "raw " api, duration(raw))
    if (sdl3 != "-") {
        put(table, row, "SDL3 GPU", duration(sdl3))
    }
}

function add_timing(driver, api, row,    table) {
    table = driver ": timings"
    if (!((table, row) in has_row)) {
        put(table, row, "item", field("item"))
    }
    if (!((table, row, field("items")) in has_count)) {
        has_count[table, row, field("items")]
        put(table, row, "items", field("items"))
    }
    put(table, row, api, duration(field("median_ns")))
}

function print_table(table,    head, rule, line, r, c) {
    head = table ~ /timings/ ? "| timing |" : "| workload |"
    rule = "| --- |"
    for (c = 1; c <= column_count[table]; c++) {
        head = head " " columns[table, c] " |"
        rule = rule " --- |"
    }
    print table "\n\n" head "\n" rule
    for (r = 1; r <= row_count[table]; r++) {
        line = "| " rows[table, r] " |"
        for (c = 1; c <= column_count[table]; c++) {
            line = line " " cells[table, rows[table, r], columns[table, c]] " |"
        }
        print line
    }
    print ""
}

{ sub(/\r$/, "") }

$1 == "backend" {
    kind = $2
    for (i = 1; i <= NF; i++) {
        fields[$i] = i
    }
}

$1 in titles && kind == "workload" { add_workload(field("driver"), titles[$1], "`" $2 "`") }
$1 in titles && kind == "timing" { add_timing(field("driver"), titles[$1], "`" $2 "`") }

END {
    for (t = 1; t <= table_count; t++) {
        print_table(tables[t])
    }
}
