foreach(name IN ITEMS field.glb sheep.glb)
  configure_file(meadow/${name} "${demo_folder}/data/meadow/${name}" COPYONLY)
endforeach()
