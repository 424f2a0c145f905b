gesso_add_demo_data(level island.json prototypes.json)
