# Turns `scripts/bench --tsv` into the two tables of docs/performance.md.
BEGIN {
    FS = "\t"
    titles["gl"] = "OpenGL"
    titles["gles"] = "OpenGL ES"
    titles["vulkan"] = "Vulkan"
    titles["d3d11"] = "Direct3D 11"
}

function ratio(value) {
    return sprintf(value < 5 ? "%.2f" : "%.1f", value)
}

# The workloads with a limit are those that merge. A canvas may cost 1.2 times its baseline.
function target(workload) {
    if (workload == "canvas") {
        return 0.83
    }
    return !(workload in merges) ? 0.9 : workload ~ /any-order/ ? 4 : 2
}

{ sub(/\r$/, "") }

$1 in titles {
    if (!($1 in seen)) {
        backends[seen[$1] = ++backend_count] = $1
    }
    if (!($2 in seen)) {
        workloads[seen[$2] = ++workload_count] = $2
    }
    cells[$1, $2] = ratio($5)
    if ($10 != "-") {
        merges[$2] = 1
        cells[$1, $2] = cells[$1, $2] " (" ratio($4 / $10) ")"
    }
    if ($1 == "vulkan" && $10 != "-") {
        times = times sprintf("| `%s` | %.0f | %.0f | %s | %.0f | %.0f |\n", $2, $3, $4,
                              $11 == "-" ? $11 : sprintf("%.0f", $11), $8, $9)
    }
}

END {
    head = "| workload | target |"
    rule = "| --- | --- |"
    for (b = 1; b <= backend_count; b++) {
        head = head " " titles[backends[b]] " |"
        rule = rule " --- |"
    }
    print head "\n" rule
    for (w = 1; w <= workload_count; w++) {
        row = "| `" workloads[w] "` | " target(workloads[w]) " |"
        for (b = 1; b <= backend_count; b++) {
            row = row " " cells[backends[b], workloads[w]] " |"
        }
        print row
    }
    print "\n| nanoseconds a draw, on Vulkan | Gesso | raw | SDL3 GPU | Gesso, calling thread |" \
          " raw, calling thread |\n| --- | --- | --- | --- | --- | --- |"
    printf "%s", times
}
