#!/usr/bin/env bash
# hello, with Gesso fetched from a git URL. That has no .deps, so only the system's packages serve.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

make_repository 'gesso repository'
cp -R "$root/samples/hello" 'my hello'
backend=${backends[-1]}
configure=(cmake -S 'my hello' -B 'hello build' -DGESSO_URL="file://$scratch/gesso repository")

refuses 'links gesso::window, which needs GLFW 3.3 or later (Debian: libglfw3-dev)' \
    "${configure[@]}" -DCMAKE_DISABLE_FIND_PACKAGE_glfw3=ON
refuses 'cannot build window, which needs GLFW 3.3 or later (Debian: libglfw3-dev)' \
    "${configure[@]}" -DGESSO_WINDOW=ON
refuses 'cannot build d3d11, which needs a build for Windows' "${configure[@]}" -DGESSO_BACKENDS=d3d11
refuses "names 'metal'" "${configure[@]}" -DGESSO_BACKENDS=metal

must "${configure[@]}" -DCMAKE_DISABLE_FIND_PACKAGE_glfw3=OFF -DGESSO_BACKENDS="$backend"
! grep -i -e criterion -e cglm 'hello build/CMakeCache.txt' ||
    fail "it looked for what only the tests and the demo need"
must cmake --build 'hello build'
! grep -E '/(tests|samples|bench|scene|model|canvas)/' log || fail "it built what hello does not link"
draws_the_cube "hello build/hello-$backend"

must cmake --install 'hello build' --prefix "$scratch/hello prefix"
[[ ! -e 'hello prefix' ]] || fail "Gesso was installed along with hello"
