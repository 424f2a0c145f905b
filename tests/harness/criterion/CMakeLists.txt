# gesso-conformance runs the runners, of this build or any other, and reports them to Criterion.
add_executable(gesso-conformance main.c supervise.c)
gesso_strict(gesso-conformance)
target_compile_definitions(gesso-conformance PRIVATE _GNU_SOURCE)
target_include_directories(gesso-conformance PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(gesso-conformance PRIVATE PkgConfig::criterion)

set(runners "")
foreach(backend IN LISTS GESSO_BACKENDS)
  list(APPEND runners $<TARGET_FILE:gesso-conformance-${backend}>)
endforeach()
add_test(NAME conformance COMMAND gesso-conformance ${runners})
# Under the sanitisers it can take ten minutes on a busy machine.
set_tests_properties(conformance PROPERTIES LABELS conformance SKIP_RETURN_CODE 77 TIMEOUT 1200)
add_test(NAME conformance-supervisor
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/test.sh $<TARGET_FILE:gesso-conformance>)
