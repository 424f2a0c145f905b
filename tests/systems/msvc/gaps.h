/* What Microsoft's headers have, and Wine's lack. */
#define REPLACEFILE_IGNORE_ACL_ERRORS 0x4

int _commit(int descriptor);
