extends "res://suite.gd"


func test_takes_stairs_without_leaving_the_ground():
	ground()
	stairs()
	var hero = character()
	await ticks(2)
	hero.left_ground.connect(func(): check(false, "it left the ground"))
	await walk(hero, 90)
	near(hero.position.y, 2, "the height at the top")
	await walk(hero, 110, -FORWARD)
	near(hero.position.y, 0, "the height at the bottom")


func test_is_refused_standing_under_a_roof():
	ground()
	box(Vector3(-2, 1.5, -6), Vector3(2, 2, -2)).name = "Roof"
	var hero = character()
	var reasons = []
	hero.refused.connect(func(ability, reason): reasons.append("%s: %s" % [ability, reason]))
	near(await reach(hero), -1.7, "where the roof stops it", 0.02)
	hero.press_button("crouch")
	await walk(hero, 24)
	hero.press_button("crouch")
	await ticks(2)
	check(hero.is_active("crouch"), "it stood up under the roof")
	near(hero.get_hull_height(), 1.4, "the hull's height")
	check(reasons.size() == 1 and "Roof" in reasons[0], "the refusals are %s" % [reasons])
	check(not hero.stop_ability("crouch") and "Roof" in hero.get_last_refusal(), "a request stood it up")
	await walk(hero, 60)
	hero.stop_ability("crouch")
	near(hero.get_hull_height(), 1.8, "the hull's height in the open")


func test_three_footings_at_an_edge():
	box(Vector3(-9, -1, 0), Vector3(9, 0, 5))
	var heroes = {}
	for footing in ["round", "flat", "point"]:
		heroes[footing] = character(Vector3(2 * heroes.size(), 0, 0.35), "default", {"ground.footing": footing})
		heroes[footing].move_input = FORWARD * 0.2
	await ticks(30)
	for hero in heroes.values():
		hero.move_input = Vector2.ZERO
	await ticks(40)
	near(heroes["round"].position.z, -0.15, "the overhang", 0.02)
	var overhang = heroes["round"].position.z
	near(heroes["round"].position.y, sqrt(0.09 - overhang * overhang) - 0.3, "a round foot's height", 0.004)
	near(heroes.flat.position.y, 0, "a flat foot's height", 0.003)
	check(heroes["round"].is_grounded() and heroes.flat.is_grounded(), "round or flat footing fell")
	check(heroes.point.position.y < -1, "point footing did not fall")


func test_climbs_a_ledge():
	ground()
	var block = wall(1.5)
	var hero = character(Vector3.ZERO, "traversal_adventure")
	var names = started(hero)
	await walk(hero, 50)
	hero.press_button("jump")
	await ticks(90)
	check(&"ledge_grab" in names and hero.get_ground_node() == block, "it started %s" % [names])
	near(hero.position.y, 1.5, "the height")


func test_climbs_a_ladder():
	ground()
	wall(4)
	zone("ladder", Vector3(-0.4, 0, -2), Vector3(0.4, 4, -1.7))
	var hero = character(Vector3.ZERO, "traversal_adventure")
	await walk(hero, 75)
	check(hero.is_active("climb"), "it is not climbing")
	near(hero.velocity.y, 2, "the climbing speed")
	await walk(hero, 200)
	near(hero.position.y, 4, "the height")


func test_rides_a_lift():
	for synced in [true, false]:
		var lift = box(Vector3(-2, -1, -2), Vector3(2, 0, 2), AnimatableBody3D.new())
		lift.sync_to_physics = synced
		var hero = character()
		await ticks(3)
		hero.left_ground.connect(func(): check(false, "it left the lift"))
		for tick in 121:
			lift.position = Vector3(tick / 60.0, -0.5 + 2 - absf(tick - 60) / 30.0, 0)
			await ticks(1)
			near(hero.position - lift.position, Vector3(0, 0.5, 0), "its place on the lift", 0.04 if synced else 0.003)
		await ticks(3)
		near(hero.position, Vector3(2, 0, 0), "where it ends")
		hero.free()
		lift.free()


func test_swims():
	box(Vector3(-9, -6, -30), Vector3(9, -5, 9))
	var pool = zone("water", Vector3(-9, -5, -30), Vector3(9, 0, 9))
	var hero = character(Vector3(0, 1, 0), "traversal_adventure")
	var entered = []
	hero.zone_entered.connect(func(kind, area): entered.append([kind, area]))
	await ticks(300)
	check(entered == [[&"water", pool]], "it entered %s" % [entered])
	near(hero.position.y, -0.7 * 1.8, "the depth at which it floats")
	await walk(hero, 60)
	check(hero.is_active("swim") and hero.position.z < -1, "it did not swim forward")


func test_pad_kill_and_gravity_zones():
	ground()
	var pad = box(Vector3(-1, -0.5, -1), Vector3(1, 0.5, 1), Area3D.new())
	var marker = SurefootZone3D.new()
	marker.kind = "jump_pad"
	marker.vector = Vector3(0, 5, -4)
	pad.add_child(marker)
	zone("kill", Vector3(9, 0, -4), Vector3(11, 2, -2))
	zone("gravity", Vector3(18, -1, -3), Vector3(22, 7, 3)).gravity_direction = Vector3.UP
	box(Vector3(18, 5, -3), Vector3(22, 6, 3))
	var thrown = character()
	var doomed = character(Vector3(10, 0, 0), "default", {"motor.respawn": true})
	var inverted = character(Vector3(20, 2, 0))
	doomed.move_input = FORWARD
	doomed.respawned.connect(func(): doomed.move_input = Vector2.ZERO)
	var top = 0.0
	for tick in 120:
		await ticks(1)
		top = maxf(top, thrown.position.y)
	near(top, 5, "the top of the arc", 0.05)
	near(doomed.position, Vector3(10, 0, 0), "where it respawned")
	near(inverted.position.y, 5, "the height of the feet on the ceiling")
	near(inverted.basis.y, Vector3.DOWN, "up")


func test_pushes_a_light_crate_smoothly_and_not_a_heavy_one():
	ground()
	var heroes = []
	var crates = []
	for mass in [20, 1000]:
		var x = 5 * heroes.size()
		crates.append(box(Vector3(x - 0.5, 0, -2), Vector3(x + 0.5, 1, -1), RigidBody3D.new()))
		crates[-1].mass = mass
		crates[-1].lock_rotation = true
		heroes.append(character(Vector3(x, 0, 0), "traversal_adventure"))
		heroes[-1].move_input = FORWARD * 0.5
	await ticks(90)
	for tick in 60:
		var before = heroes[0].position.z
		await ticks(1)
		near((before - heroes[0].position.z) * 60, 1.5, "the speed behind the crate", 0.3)
	check(crates[0].position.z < -3.5, "the light crate is at %s" % crates[0].position)
	near(crates[1].position.z, -1.5, "the heavy crate's place", 0.03)


func test_areas_and_rays_see_it():
	ground()
	var area = box(Vector3(-1, 0, -3), Vector3(1, 2, -2), Area3D.new())
	area.monitorable = false
	var hero = character()
	var seen = []
	area.body_entered.connect(func(body): seen.append(body))
	area.body_exited.connect(func(body): seen.append(body))
	await walk(hero, 60)
	await ticks(2)
	check(seen.count(hero) == 2, "the area saw %s" % [seen])
	var hit = get_world_3d().direct_space_state.intersect_ray(PhysicsRayQueryParameters3D.create(Vector3(3, 1, -5), Vector3(-3, 1, -5)))
	check(hit.get("collider") == hero, "the ray hit %s" % hit)


func test_a_crate_on_its_head_falls_when_it_leaves():
	ground()
	var hero = character(Vector3.ZERO, "default", {"hull.shape": "box"})
	var crate = box(Vector3(-0.2, 2, -0.2), Vector3(0.2, 2.4, 0.2), RigidBody3D.new())
	await ticks(120)
	check(crate.position.y > 1.8, "the crate fell through it")
	await walk(hero, 100)
	near(crate.position.y, 0.2, "the crate's height", 0.03)
	near(hero.position.y, 0, "its own height")


func test_characters_block_each_other():
	ground()
	var hero = character(Vector3.ZERO, "default", {"hull.shape": "box"})
	var other = character(Vector3(0, 0, -2), "default", {"hull.shape": "box"})
	near(await reach(hero), -1.4, "where the other stops it")
	other.collision_layer = 2
	near(await reach(hero), -5, "its reach through another layer", 0.1)


func test_modifiers_and_layered_moves():
	ground()
	var hero = character()
	var ended = []
	hero.move_ended.connect(func(move, _distance): ended.append(move))
	hero.multiply_stat("haste", "speed", 2)
	near(await reach(hero), -10, "the reach at twice the speed")
	hero.remove_effect("haste")
	hero.move_to("door", Vector3(3, 0, -8), 0.5)
	await ticks(40)
	near(hero.position, Vector3(3, 0, -8), "the end of the move")
	check(ended == [&"door"], "the moves that ended are %s" % [ended])


func test_a_script_of_its_own_gets_stairs():
	ground()
	stairs()
	var capsule = CapsuleShape3D.new()
	capsule.radius = 0.4
	var hero = solid(capsule, Vector3(0, 1.5, 0), SurefootBody3D.new())
	for tick in 120:
		hero.velocity.z = -4
		if not hero.is_grounded():
			hero.velocity += hero.get_gravity() / 60
		hero.move_and_step()
		await ticks(1)
	near(hero.position.y, 3, "the height of the capsule's centre")
	check(hero.is_grounded(), "it is not grounded")


func test_the_model_is_drawn_between_ticks():
	ground()
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 15
	var hero = character()
	hero.move_input = FORWARD
	await ticks(3)
	await get_tree().process_frame
	for frame in 12:
		var before = [hero.get_model_transform().origin.z, hero.get_global_transform_interpolated().origin.z]
		await get_tree().process_frame
		near(before[0] - hero.get_model_transform().origin.z, 5.0 / 60, "the model's move in a frame", 0.002)
		if frame > 4:
			near(before[1] - hero.get_global_transform_interpolated().origin.z, 5.0 / 60, "the node's move", 0.002)
	Engine.physics_ticks_per_second = 60
	get_tree().physics_interpolation = false
	await ticks(2)


func test_player_scenes_follow_the_input_map():
	ground()
	stairs()
	for scene in ["first", "third"]:
		var player = load("res://addons/surefoot/%s_person_player.tscn" % scene).instantiate()
		var mannequin = load("res://addons/surefoot/player/mannequin.tscn").instantiate()
		player.add_child(mannequin)
		add_child(player)
		Input.action_press("move_forward")
		await ticks(150)
		Input.action_release("move_forward")
		near(player.position.y, 2, "the height")
		check(player.is_ancestor_of(get_viewport().get_camera_3d()), "its camera is not current")
		Input.action_press("jump")
		await ticks(10)
		Input.action_release("jump")
		check(player.position.y > 2.5, "it did not jump")
		check(mannequin.get_node("AnimationTree")["parameters/pose/current_state"] == "air", "the pose is wrong")
		player.free()
