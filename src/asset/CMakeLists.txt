include(${PROJECT_SOURCE_DIR}/cmake/GessoDependencies.cmake)

# It calls the public API, and so serves whichever backend the program links.
add_library(gesso_asset STATIC file.c)
add_library(gesso::asset ALIAS gesso_asset)
gesso_strict(gesso_asset)
target_link_libraries(gesso_asset PUBLIC gesso::headers
                      PRIVATE gesso_os $<$<NOT:$<BOOL:${MSVC}>>:m>)
gesso_link_before_backend(gesso_asset)

add_subdirectory(image)
add_subdirectory(model)
