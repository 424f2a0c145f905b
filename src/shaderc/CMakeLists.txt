# The shader compiler: a library and its command.
