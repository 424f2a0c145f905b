gesso_add_cases(races SOURCES races.c SHADERS race.glsl)
