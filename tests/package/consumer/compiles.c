/* gesso::shaderc links with all that it needs, and finds a fault's line. */
#include <gesso/shaderc.h>
#include <stdlib.h>

int main(void) {
    gesso_compilation *good =
        gesso_compile(&(gesso_compile_desc){.source = "#pragma gesso vertex\nvoid main() {}\n"});
    gesso_compilation *bad =
        gesso_compile(&(gesso_compile_desc){.source = "#pragma gesso vertex\n\nnonsense;\n"});
    bool right = good && good->blob.size > 0 && bad && bad->diagnostic_count > 0 &&
                 bad->diagnostics[0].line == 3;
    gesso_compilation_free(good);
    gesso_compilation_free(bad);
    return right ? EXIT_SUCCESS : EXIT_FAILURE;
}
