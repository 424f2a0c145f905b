#!/usr/bin/env bash
# The command's exit status, messages and files.
# shellcheck source=tests/shaderc/common.sh
source "$(dirname "$0")/common.sh"

mkdir out folder
printf '#pragma gesso variant v A\n#pragma gesso vertex\nvoid main() {}\n' >good.glsl
printf '#pragma gesso vertex\nvoid main() {\n    x = 1;\n}\n' >bad.glsl
iconv -t UTF-16 good.glsl >wide.glsl
outputs=(--header out/h --source out/c --blob out/b --depfile out/d)

"$shaderc" --help | grep -- --blob >/dev/null || fail "no help"
refused 2 'a shader file is needed'
refused 2 '--fast is not an option' --fast good.glsl
refused 2 '--blob needs a value' good.glsl --blob
refused 2 'wide.glsl is a third shader file' good.glsl bad.glsl wide.glsl
refused 2 '-D needs a value' good.glsl -D
refused 2 'good.glsl is named twice' --blob good.glsl good.glsl bad.glsl
refused 2 'good.glsl is named twice' --blob good.glsl good.glsl
refused 2 'goes with --blob' --variant v good.glsl
refused 2 '--server goes with --dxbc' --server a.exe good.glsl
refused 2 '--profile goes with --dxbc' --profile ps_4_0 good.glsl
refused 2 'makes only a --blob' --dxbc a.dll --profile ps_4_0 --header out/h good.glsl
refused 2 'needs another output' --depfile out/d good.glsl

refused 1 "bad.glsl:3: error: 'x': undeclared identifier" "${outputs[@]}" bad.glsl
refused 1 'save it as UTF-8' "${outputs[@]}" wide.glsl
refused 1 'missing.glsl: error: cannot read it' "${outputs[@]}" missing.glsl
refused 1 'folder: error: cannot read it' "${outputs[@]}" folder
refused 1 "no variant named 'w'" "${outputs[@]}" --variant w good.glsl
refused 1 'nowhere/d: error: cannot write it' "${outputs[@]}" --depfile nowhere/d good.glsl
refused 1 'folder: error: cannot write it' "${outputs[@]}" --depfile folder good.glsl

"$shaderc" --blob first.blob --variant v good.glsl
"$shaderc" --blob second.blob --variant v "$PWD/good.glsl"
grep -aq good_v first.blob || fail "it is not the variant"
cmp first.blob second.blob

printf '#include <size.glsl>\nout float v[SIZE];\nvoid main() { v[0] = A; }\n' >sky.vert
printf 'in float v[B];\nout float color;\nvoid main() { color = v[1]; }\n' >sky.frag
echo '#define SIZE 2' >folder/size.glsl
"$shaderc" -DA -D B=2 -I folder --blob first.blob sky.vert sky.frag
"$shaderc" -DA=1 -DB=2 -Iout -Ifolder/ --blob second.blob --depfile d sky.frag sky.vert
cmp first.blob second.blob
[[ $(<d) == *sky.frag*sky.vert*folder/size.glsl ]] || fail "$(<d)"
! "$shaderc" -Ifolder sky.vert sky.frag 2>errors || fail "it needs its macros"
[[ $(<errors) == "sky.vert:3: error: 'A'"*"sky.frag:1: error: 'B'"* ]] || fail "$(<errors)"
