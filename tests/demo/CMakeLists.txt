add_library(gesso_puppet OBJECT puppet.c)
gesso_add_shaders(gesso_puppet puppet.glsl)
gesso_strict(gesso_puppet)
target_compile_definitions(gesso_puppet PRIVATE GLFW_INCLUDE_NONE)
target_link_libraries(gesso_puppet PRIVATE gesso::window gesso_os m)
gesso_add_executables(gesso-puppet gesso_puppet)

add_executable(gesso-stand-in stand_in.c)
gesso_strict(gesso-stand-in)
target_link_libraries(gesso-stand-in PRIVATE gesso_os)

# The tests themselves are native, and run the Windows programs through Wine.
if(WIN32)
  return()
endif()

pkg_check_modules(demo_libraries REQUIRED IMPORTED_TARGET libpng libjpeg x11 wayland-client)

find_library(GESSO_REAL_EGL libEGL.so.1 REQUIRED)
add_library(gesso_hybrid_egl MODULE hybrid_egl.c)
gesso_strict(gesso_hybrid_egl)
target_compile_definitions(gesso_hybrid_egl PRIVATE REAL_EGL="${GESSO_REAL_EGL}")
target_link_libraries(gesso_hybrid_egl PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(gesso_hybrid_egl PROPERTIES OUTPUT_NAME EGL SUFFIX .so.1
                      LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/hybrid)

add_executable(gesso-demo-tests
  inputs.c png_file.c programs.c puppeteer.c screen.c
  ball.c events.c failures.c image.c model.c samples.c surfaces.c windows.c worlds.c
  adapters.c imgui.c launcher.c sdl.c wayland.c windows_builds.c)
add_dependencies(gesso-demo-tests gesso_hybrid_egl)
gesso_strict(gesso-demo-tests)
target_compile_definitions(gesso-demo-tests PRIVATE
  _XOPEN_SOURCE=700
  WITH_HYBRID_EGL="LD_LIBRARY_PATH=$<TARGET_FILE_DIR:gesso_hybrid_egl>"
  NATIVE_BIN="$<TARGET_FILE_DIR:gesso-demo-tests>"
  WINDOWS_BIN="${PROJECT_SOURCE_DIR}/build/windows/bin"
  CORPUS="${PROJECT_SOURCE_DIR}/../shared/corpus")
target_link_libraries(gesso-demo-tests PRIVATE gesso::headers PkgConfig::criterion
                                               PkgConfig::demo_libraries)

# Criterion exits with 0 when it skips every test, so CTest reads its summary. Tests that are skipped
# for one reason are therefore a CTest test of their own.
function(add_demo_test name filter)
  if(filter MATCHES ^screen_)
    # These need a screen, a keyboard and a mouse to themselves, which with-wine makes if there is none.
    add_test(NAME ${name} COMMAND env -u DISPLAY ${PROJECT_SOURCE_DIR}/scripts/with-wine
                                  $<TARGET_FILE:gesso-demo-tests> --jobs 1 --filter ${filter})
  elseif(filter MATCHES ^wayland)
    # The OpenGL of Mesa 22 shows nothing on a compositor that has no GPU.
    add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/scripts/with-wayland
                                  ${PROJECT_SOURCE_DIR}/scripts/with-new-mesa
                                  $<TARGET_FILE:gesso-demo-tests> --jobs 1 --filter ${filter})
  else()
    add_test(NAME ${name} COMMAND gesso-demo-tests --filter ${filter})
  endif()
  set_tests_properties(${name} PROPERTIES LABELS demo SKIP_REGULAR_EXPRESSION "Tested: 0 ")
endfunction()

add_demo_test(demo-samples "samples/*")
add_demo_test(demo-files
  "@(ball|image|model|worlds|failures|launcher|probe|windows_builds)/!(corpus_*|writes_a_poster_*)")
add_demo_test(demo-corpus "*/corpus_*")
add_demo_test(demo-poster "ball/writes_a_poster_*")
add_demo_test(demo-screen "screen_!(imgui)/*")
add_demo_test(demo-wayland "wayland/*")
add_demo_test(demo-imgui "imgui/*")
add_demo_test(demo-imgui-screen "screen_imgui/*")
set_tests_properties(demo-imgui demo-imgui-screen PROPERTIES LABELS imgui)
# It is the longest, and mostly waits, so it starts first.
set_tests_properties(demo-screen PROPERTIES COST 100)
