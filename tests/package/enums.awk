# Reads released_enums.txt, and then clang's syntax tree of the public headers. See enums.sh.

function fault(text) {
    print text
    failed = 1
}

# Ends the enumerator that was being read, if its value never came.
function end_enumerator() {
    if (name != "") {
        fault(name " has no written value")
    }
    name = ""
}

NR == FNR {
    if (/^GESSO_/) {
        released[$1] = $2
    }
    next
}

/-EnumDecl / {
    highest = -1
}

/Decl / {
    end_enumerator()
}

/-EnumConstantDecl / && match($0, / GESSO_[A-Z0-9_]+ /) {
    name = substr($0, RSTART + 1, RLENGTH - 2)
    seen[name] = 1
}

name != "" && /-value: Int / {
    value = $NF + 0
    if (name in released && value != released[name]) {
        fault(name " is " value ", but was released as " released[name])
    }
    if (name ~ /_COUNT$/ && value != highest + 1) {
        fault(name " is " value ", but should be " highest + 1)
    }
    highest = value > highest ? value : highest
    name = ""
}

END {
    end_enumerator()
    for (name in released) {
        if (!(name in seen)) {
            fault(name " was released, and is gone")
        }
    }
    exit failed
}
