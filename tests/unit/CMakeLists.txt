# Parts of the common layer that need no device.
set(common ${PROJECT_SOURCE_DIR}/src/common/base)
add_executable(gesso-unit-tests errors.c index.c map.c ranges.c
               ${common}/error.c ${common}/map.c ${common}/memory.c ${common}/ranges.c
               ${PROJECT_SOURCE_DIR}/src/scene/index.c)
gesso_strict(gesso-unit-tests)
target_link_libraries(gesso-unit-tests PRIVATE gesso::headers gesso_os PkgConfig::criterion)
add_test(NAME unit COMMAND gesso-unit-tests)
add_test(NAME layer-check COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layers.sh)
add_test(NAME recovery-caps COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/recovery_caps.sh)
