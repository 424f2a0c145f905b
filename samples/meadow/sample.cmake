gesso_add_demo_data(meadow field.glb sheep.glb)
