extends "res://suite.gd"


func follower(hero, distance = -1.0):
	var camera = SurefootCamera3D.new()
	camera.distance = distance
	hero.add_child(camera)
	return camera


func player(kind):
	var made = load("res://addons/surefoot/%s_person_player.tscn" % kind).instantiate()
	add_child(made)
	return made


func near_corners(camera):
	var up = camera.near * tan(deg_to_rad(camera.fov / 2))
	var right = up * get_viewport().get_visible_rect().size.aspect()
	return [Vector2(1, 1), Vector2(1, -1), Vector2(-1, 1), Vector2(-1, -1)].map(
			func(corner): return camera.global_transform * Vector3(corner.x * right, corner.y * up, -camera.near))


func test_the_settings_place_it():
	ground()
	var hero = character(Vector3.ZERO, "default", {"camera.distance": 5, "camera.tilt": 0, "camera.shoulder": 0.5, "camera.fov": 50})
	var camera = follower(hero)
	hero.view_yaw = PI / 2
	await ticks(5)
	var eyes = hero.get_view_transform().origin
	near(camera.global_position, eyes + Vector3(5, 0, -0.5), "its place")
	near(-camera.global_basis.z, Vector3.LEFT, "its direction")
	near(camera.fov, 50, "its field of view")
	hero.teleport(Vector3(20, 0, 0))
	await ticks(2)
	near(camera.global_position, eyes + Vector3(25, 0, -0.5), "its place after a teleport")


func test_the_near_plane_stays_inside_a_small_room():
	var room = AABB(Vector3(-1.5, 0, -2), Vector3(3, 2.2, 4))
	for axis in 3:
		for side in [-1, 1]:
			var shift = Vector3.ZERO
			shift[axis] = side * room.size[axis]
			box(room.position + shift, room.end + shift)
	for kind in ["first", "third"]:
		var hero = player(kind)
		var camera = hero.get_node("Head/Camera")
		var outside = 0
		var furthest = 0.0
		Input.action_press("move_back")
		for tick in 400:
			hero.view_yaw += 0.03
			hero.view_pitch = 1.4 * sin(tick / 25.0)
			await ticks(1)
			outside += int(tick > 0 and not near_corners(camera).all(room.has_point))
			furthest = maxf(furthest, camera.global_position.distance_to(hero.head.global_position) if tick > 0 else 0.0)
		Input.action_release("move_back")
		check(outside == 0, "the %s-person near plane was in a wall for %d frames" % [kind, outside])
		check(furthest > 1 if kind == "third" else furthest < 0.1, "it went %s m from the eyes" % furthest)
		hero.free()


func test_lock_on_turns_the_view_until_the_target_is_freed():
	ground()
	var hero = character()
	var camera = follower(hero)
	camera.lock_on = box(Vector3(9, 1, -1), Vector3(11, 2, 1))
	await ticks(120)
	near(hero.view_yaw, -PI / 2, "the yaw")
	camera.lock_on.free()
	await ticks(60)
	near(-camera.global_basis.x, Vector3.FORWARD, "the camera's left afterwards")


func test_the_model_fades_in_first_person_and_comes_back():
	ground()
	var hero = player("third")
	var mesh = hero.model.find_child("Torso")
	for distance in [0, -1]:
		hero.get_node("Head/Camera").distance = distance
		await ticks(90)
		near(mesh.transparency, distance + 1, "the transparency")
		check((mesh.cast_shadow == mesh.SHADOW_CASTING_SETTING_SHADOWS_ONLY) == (distance == 0), "the shadow mode is wrong")


func test_it_says_why_it_cannot_follow():
	ground()
	var camera = follower(self)
	await ticks(2)
	logged("must be inside a SurefootBody3D")
	camera.body = character()
	await ticks(2)
	near(camera.global_position.z, 4 * cos(deg_to_rad(12)), "its place behind a body that it is not inside")
	camera.body.move_and_step()
	await ticks(3)
	check(errors.size() == 1, "the error is repeated")
	logged("move_and_step")
	camera.body.free()
	await ticks(2)
