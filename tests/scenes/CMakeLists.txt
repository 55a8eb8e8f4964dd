# Each scenario here states the right behaviour in a situation that controllers often get wrong.
if(TARGET surefoot_cli)
  file(GLOB scenes CONFIGURE_DEPENDS *.toml)
  foreach(scene ${scenes})
    get_filename_component(name ${scene} NAME_WE)
    add_test(NAME scene_${name} COMMAND surefoot_cli run ${scene})
  endforeach()
endif()
