# As CMAKE_PROJECT_gesso_INCLUDE, this has a cross build make gesso-shaderc, as a native one would.
set(CMAKE_CROSSCOMPILING OFF)
