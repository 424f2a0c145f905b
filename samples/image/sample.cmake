target_link_libraries(gesso_demo PRIVATE gesso::asset)
