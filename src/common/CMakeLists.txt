add_library(gesso_common INTERFACE)
