foreach(name IN ITEMS island.json prototypes.json)
  configure_file(level/${name} "${demo_folder}/data/level/${name}" COPYONLY)
endforeach()
