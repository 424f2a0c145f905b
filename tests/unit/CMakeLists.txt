# Parts of the common layer that need no device.
set(common ${PROJECT_SOURCE_DIR}/src/common/base)
add_executable(gesso-unit-tests errors.c ranges.c
               ${common}/error.c ${common}/loss.c ${common}/memory.c ${common}/ranges.c)
gesso_strict(gesso-unit-tests)
target_link_libraries(gesso-unit-tests PRIVATE gesso::headers gesso_os PkgConfig::criterion)
add_test(NAME unit COMMAND gesso-unit-tests)
