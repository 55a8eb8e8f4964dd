extends "res://suite.gd"


func values(settings):
	var all = {}
	for key in settings.get_keys():
		all[key] = settings.get_setting(key)
	return all


func edited():
	var settings = SurefootSettings.new()
	settings.preset = "traversal_adventure"
	settings.set("motor/step_height", 0.45)
	settings.add_ability("dash")
	settings.remove("abilities.swim")
	settings.remove("abilities.underwater")
	settings.remove("abilities.ledge_grab.profiles.high")
	settings.set_setting("abilities.ledge_grab.profiles.vault.height", 1.2)
	return settings


func test_only_differences_are_stored():
	var settings = SurefootSettings.new()
	settings.set_setting("motor.gravity", 12)
	check(settings.changes.size() == 1, "the changes are %s" % settings.changes)
	settings.set_setting("motor.gravity", 30)
	check(settings.changes.is_empty(), "the changes are %s" % settings.changes)


func test_a_resource_and_a_settings_file_keep_everything():
	var settings = edited()
	check(settings.get_problems().is_empty(), "the problems are %s" % settings.get_problems())
	ResourceSaver.save(settings, "user://hero.tres")
	check(values(ResourceLoader.load("user://hero.tres")) == values(settings), "the resource differs")
	check(FileAccess.get_file_as_string("user://hero.tres").length() < 500, "the resource is long")
	var read = SurefootSettings.new()
	check(settings.save_file("user://hero.toml") and read.load_file("user://hero.toml"), "the file failed")
	check(values(read) == values(settings), "the file differs")
	check(read.preset == "traversal_adventure", "the file's preset is " + read.preset)


func test_stored_samples_open():
	var settings = load("res://samples/settings_1.tres")
	check(settings.get_setting("motor.step_height") == 0.45, "the step height is lost")
	check("abilities.dash" in settings.get_groups() and "abilities.slide" not in settings.get_groups(), "the abilities differ")
	check(settings.load_file("res://samples/floaty.toml") and settings.get_setting("motor.gravity") == 5, "the file is lost")


func test_every_setting_has_help_and_takes_its_own_value():
	for preset in ["default", "surf", "retro_platformer", "modern_platformer", "traversal_adventure", "action_rpg"]:
		var settings = SurefootSettings.new()
		settings.preset = preset
		var keys = settings.get_keys()
		for key in keys:
			check(not settings.describe_setting(key).help.is_empty(), key + " has no help")
		for index in range(0, keys.size(), 7):
			var property = keys[index].replace(".", "/")
			settings.set(property, settings.get(property))
		check(settings.changes.is_empty(), "%s now has %s" % [preset, settings.changes])


func test_an_edit_applies_in_play():
	ground()
	var hero = character()
	await ticks(2)
	hero.settings.set_setting("movement.speed", 2)
	near(await reach(hero), -2, "the reach")


func test_wrong_settings_are_named():
	var settings = SurefootSettings.new()
	var mistakes = {
		"step_height": func(): settings.set_setting("motor.step_hieght", 1),
		"motor.gravity": func(): settings.set_setting("motor.gravity", NAN),
		"capsule": func(): settings.set_setting("hull.shape", "cone"),
		"hull.radius": func(): settings.set_setting("hull.radius", self),
		"dash": func(): settings.add_ability("dahs"),
		"no such file": func(): settings.load_file("res://missing.toml"),
	}
	for words in mistakes:
		mistakes[words].call()
		logged(words)
	check(settings.changes.is_empty(), "a mistake was stored")
	settings.preset = "serf"
	logged("surf")
	ground()
	var hero = character(Vector3.ZERO, "default", {"hull.radius": 5})
	near(await reach(hero), -5, "the reach with the default settings")
	logged("radius")


func test_wrong_arguments_are_named():
	ground()
	var hero = character()
	var mistakes = {
		"jump": func(): hero.set_button("jmup", true),
		"no ability 'fly'": func(): hero.start_ability("fly"),
		"delta": func(): hero.step(-1),
		"move_input": func(): hero.move_input = Vector2(NAN, 0),
		"teleport": func(): hero.teleport(Vector3(INF, 0, 0)),
		"state": func(): hero.state = PackedByteArray([1, 0, 3, 4]),
		"no stat": func(): hero.multiply_stat("a", "sped", 2),
		"PhysicsBody3D": func(): hero.ignore(null),
		"must be of type": func(): hero.callv("set_button", ["jump", Vector3.ONE]),
		"SurefootSettings": func(): hero.callv("set_settings", [BoxShape3D.new()]),
		"only during the call": func(): SurefootContext.new().get_position(),
	}
	for words in mistakes:
		mistakes[words].call()
		logged(words)
	near(await reach(hero), -5, "the reach afterwards")
	remove_child(hero)
	hero.step(0.01)
	logged("scene tree")
	hero.free()
