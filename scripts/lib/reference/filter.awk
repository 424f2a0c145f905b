# Prepares a public header for Doxygen, so that its comments need no commands. Lines keep their
# numbers, for the sake of warnings.

# Makes each public name in a comment a link, so that Doxygen warns of one that does not exist.
# It leaves alone text in backquotes, and a prefix such as GESSO_BUFFER_.
function link_names(text,    linked, name, target) {
    while (match(text, /`[^`]*`|(gesso|GESSO)_[A-Za-z0-9_]+(\.[a-z][a-z0-9_]*)?/)) {
        name = target = substr(text, RSTART, RLENGTH)
        sub(/\./, "::", target)
        if (name !~ /^`|_$/) {
            name = "@ref " target " \"" name "\""
        }
        linked = linked substr(text, 1, RSTART - 1) name
        text = substr(text, RSTART + RLENGTH)
    }
    return linked text
}

# Doxygen gives the comment of `int x, y;` to only one of the two. This repeats it for the other.
function share_comment(line,    after, names, count, i) {
    after = match(line, /\/\*\*< .* \*\//)
    if (after) {
        comment = substr(line, RSTART + 4, RLENGTH - 7)
    }
    sub(/;.*/, "", line)
    count = split(line, names, ",")
    line = ""
    for (i = 1; i <= count; i++) {
        line = line names[i] (i < count ? "," : ";")
        if (comment != "" && (after || i > 1)) {
            line = line " /**<" comment " */"
        }
    }
    return line
}

# A comment's first paragraph is its summary.
function print_with_summaries(line) {
    if (NR > 1) {
        gsub(/\/\*\*<?/, "& @brief", line)
    }
    if (after_file_command) {
        sub(/\*/, "* @brief", line)
    }
    after_file_command = line ~ /@file$/
    print line
}

# An indented line of a comment is an example, and stays as it is.
match($0, /^ *\*|\/\*\*/) && !/^ *\*     / {
    code = substr($0, 1, RSTART - 1)
    $0 = code link_names(substr($0, RSTART))
    sub(/^ \* Errors:/, " * **Errors:**")
    sub(/^ \* Threads:/, " * **Threads:**")
}

# `comment` gathers the text that stands above a declaration.
/^ *(\/\*\*|\*)/ {
    print_with_summaries($0)
    gsub(/^ *(\/\*\*|\*\/|\*)| \*\/$/, "")
    comment = comment $0
    next
}

{
    is_list_of_fields = /^    [a-z][^();]*,[^();]*;/
    print_with_summaries(is_list_of_fields ? share_comment($0) : $0)
    comment = ""
}
