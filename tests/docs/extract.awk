# Writes each fenced block of Markdown files into the folder `into`, as PAGE-LINE.LANGUAGE. For each
# it prints, between tabs: that file, its page, its first line, its heading and the line before it.
/^ *```/ {
    if (file) {
        close(file)
        file = ""
        before = "-"
        next
    }
    indent = index($0, "`")
    language = substr($0, indent + 3)
    page = FILENAME
    sub(/.*\//, "", page)
    sub(/\.md$/, "", page)
    file = into "/" page "-" FNR "." (language ? language : "text")
    printf "" >file
    printf "%s\t%s\t%d\t%s\t%s\n", file, FILENAME, FNR + 1, heading, before
    next
}
file { print substr($0, indent) >file; next }
/^#/ { heading = $0 }
NF { before = $0 }
