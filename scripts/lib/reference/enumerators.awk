# Fails if an enumerator in Doxygen's XML has no comment. Doxygen warns of that only from 1.9.6 on.

/<enumvalue / {
    name = documented = ""
}

/<name>/ {
    name = $0
    gsub(/ *<[^>]*>/, "", name)
}

/<para>/ {
    documented = 1
}

/<\/enumvalue>/ && !documented {
    print "error: Enumerator " name " is not documented."
    failed = 1
}

END {
    exit failed
}
