# gesso-optimised-API, which `scripts/test optimised` runs.
add_library(gesso_optimised OBJECT compare.c)
gesso_strict(gesso_optimised)
target_link_libraries(gesso_optimised PRIVATE gesso_harness gesso::asset)
gesso_add_executables(gesso-optimised gesso_harness gesso_optimised)
