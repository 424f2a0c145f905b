# The cases stand between the backend and WebGPU, by replacing the pointers to its functions.
target_compile_definitions(${runner} PRIVATE _POSIX_C_SOURCE=200809L)
target_include_directories(${runner} SYSTEM PRIVATE $<TARGET_PROPERTY:gesso_webgpu,INCLUDE_DIRECTORIES>)
gesso_add_shaders(${runner} ${native}_tinted.glsl)
