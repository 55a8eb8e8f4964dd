extends "res://suite.gd"


func orders(items):
	if items.size() < 2:
		return [items]
	var all = []
	for item in items:
		for rest in orders(items.filter(func(other): return other != item)):
			all.append([item] + rest)
	return all


func populate(parent):
	var hero = character(Vector3.ZERO, "traversal_adventure", {}, parent)
	hero.settings.script_abilities = [load("res://samples/hover.gd").new()]
	hero.move_input = FORWARD
	hero.debug_draw = true
	var water = box(Vector3(-3, 0, -3), Vector3(3, 0.5, 3), Area3D.new(), parent)
	water.add_child(SurefootZone3D.new())
	var crate = box(Vector3(-0.5, 0, -1.3), Vector3(0.5, 1, -0.3), RigidBody3D.new(), parent)
	return [hero, ground(parent), water, crate]


func object_count():
	await ticks(3)
	return Performance.get_monitor(Performance.OBJECT_COUNT)


func free_in_order(order, how):
	var nodes = populate(self)
	for index in order:
		await ticks(2)
		if how == "remove":
			remove_child(nodes[index])
			await ticks(1)
		if how == "queue_free":
			nodes[index].queue_free()
		else:
			nodes[index].free()


func test_nodes_are_freed_in_every_order():
	await free_in_order([0, 1, 2, 3], "free")
	var before = await object_count()
	for order in orders([0, 1, 2, 3]):
		for how in ["free", "queue_free", "remove"]:
			await free_in_order(order, how)
	near(await object_count(), before, "the number of objects", 0)


func test_handlers_remove_and_free_things():
	for victim in 4:
		for event in ["stepped", "ability_started", "zone_entered"]:
			var nodes = populate(self)
			var remove = func(_first = null, _second = null):
				remove_child(nodes[victim])
				nodes[victim].queue_free()
			nodes[0].connect(event, remove, CONNECT_ONE_SHOT)
			await ticks(5)
			check(not is_instance_valid(nodes[victim]), event + " was not emitted")
			for node in get_children():
				node.free()


func test_an_ability_frees_things_in_the_middle_of_a_tick():
	for victim in 4:
		var nodes = populate(self)
		var meddler = load("res://samples/meddler.gd").new()
		await ticks(3)
		meddler.action = func():
			nodes[0].settings.set_setting("motor.gravity", 10)
			nodes[0].settings = null
			nodes[victim].free()
		nodes[0].settings.script_abilities = [meddler]
		await ticks(5)
		check(not is_instance_valid(nodes[victim]), "the ability did not run")
		for node in get_children():
			node.free()


func test_a_character_changes_its_parent():
	ground()
	var hero = character()
	var other = Node3D.new()
	other.transform = Transform3D(Basis(Vector3.UP, 1), Vector3(4, 5, 6))
	add_child(other)
	await walk(hero, 30)
	hero.reparent(other)
	await walk(hero, 30)
	near(hero.global_position, Vector3(0, 0, -5), "where it ends")


func test_scenes_are_reloaded_changed_and_unloaded():
	var tree = get_tree()
	var scene = load("res://samples/level.tscn")
	var actions = {
		"reload": func(): tree.reload_current_scene() if tree.current_scene else tree.change_scene_to_packed(scene),
		"change": func(): tree.change_scene_to_packed(scene),
		"unload": func(): tree.unload_current_scene(),
	}
	var before
	for order in orders(actions.keys()):
		for action in order:
			await tree.process_frame
			actions[action].call()
			await ticks(40)
			if action != "unload":
				near(tree.current_scene.get_node("Player").position.y, 0.5, "the height after a " + action)
		tree.unload_current_scene()
		var count = await object_count()
		before = count if before == null else before
		near(count, before, "the number of objects", 0)


func test_the_game_quits_with_a_character_in_play():
	var hero = populate(get_tree().root.get_node("Main"))[0]
	await ticks(5)
	check(hero.is_grounded(), "it is not grounded")
