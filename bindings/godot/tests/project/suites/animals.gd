extends "res://suite.gd"

const RIDER = {"abilities.ride.type": "ride"}


func test_stops_with_its_nose_at_a_wall_and_pitches_on_a_slope():
	ground()
	wall()
	var horse = character(Vector3.ZERO, "horse")
	await walk(horse, 90)
	near(horse.position.z, -2 + 1.2, "the middle of a horse that is 2.4 m long")

	var slope = box(Vector3(10, -1, -9), Vector3(20, 0, 9))
	slope.position.y = 5
	slope.rotation.x = deg_to_rad(20)
	horse.teleport(Vector3(15, 5.7, 0))
	await ticks(60)
	near(horse.get_body_pitch(), deg_to_rad(20), "the pitch")
	near(horse.get_model_transform().basis.z, Vector3(0, -sin(deg_to_rad(20)), cos(deg_to_rad(20))), "the model's back")


func test_others_meet_its_whole_length():
	ground()
	var horse = character(Vector3.ZERO, "horse")
	horse.rotation.y = PI / 2
	for x in [-0.7, 0.0, 0.7]:
		var walker = character(Vector3(x, 0, 3))
		await walk(walker, 60)
		near(walker.position, Vector3(x, 0, 0.4 + 0.3), "one who walks into its flank")
		walker.free()
	near(horse.position, Vector3.ZERO, "the horse")
	var query = PhysicsRayQueryParameters3D.create(Vector3(-5, 1, 0), Vector3(0, 1, 0))
	var hit = get_world_3d().direct_space_state.intersect_ray(query)
	near(hit.get("position", Vector3.ZERO).x, -1.2 + 0.05, "its nose, as a ray sees it", 0.03)


func mounted(horse_first):
	var horse = character(Vector3.ZERO, "horse") if horse_first else null
	var rider = character(Vector3(-1, 0, 0), "modern_platformer", RIDER)
	horse = horse if horse_first else character(Vector3.ZERO, "horse")
	await ticks(2)
	rider.press_button("mount")
	await ticks(2)
	check(rider.get_seat() == horse and horse.get_rider() == rider, "it rides: " + rider.get_refusal("ride"))
	return [rider, horse]


func test_a_rider_drives_its_mount_whichever_is_first_in_the_tree():
	ground()
	for horse_first in [true, false]:
		var pair = await mounted(horse_first)
		var steps = []
		pair[1].stepped.connect(steps.append)
		check("run" in pair[0].get_buttons(), "the rider has its mount's buttons")
		pair[0].set_button("run", true)
		pair[0].view_yaw = PI / 2
		await walk(pair[0], 150)
		near(pair[1].velocity.length(), 12, "the gallop", 0.05)
		near(steps.size(), 150, "the number of the mount's ticks", 0)
		near(pair[0].position, pair[1].position + Vector3(0.15, 0.8, 0), "the rider's feet", 0.02)
		pair[0].set_button("run", false)
		await ticks(120)
		pair[0].press_button("mount")
		await ticks(30)
		near(steps.size(), 300, "the number of the mount's ticks", 0)
		check(pair[0].get_seat() == null and pair[0].is_grounded(), "it has got off")
		near(pair[1].get_hull_height(), 1.7, "the height of a horse with no rider")
		pair[0].free()
		pair[1].free()


func test_an_arch_stops_only_a_ridden_horse_and_a_freed_rider_leaves_it_free():
	ground()
	box(Vector3(-3, 2, -5), Vector3(3, 4, -4))
	var pair = await mounted(true)
	await walk(pair[0], 120)
	check(pair[1].position.z > -4, "the two have stopped, at %s" % pair[1].position)
	pair[0].free()
	await walk(pair[1], 120)
	check(pair[1].position.z < -6.2, "the horse alone has passed, to %s" % pair[1].position)


func test_the_two_rewind_as_one():
	ground()
	stairs()
	var pair = await mounted(false)
	var saved = [pair[0].state, pair[1].state]
	var ends = []
	for attempt in 2:
		pair[0].state = saved[0]
		pair[1].state = saved[1]
		pair[0].move_input = FORWARD
		for tick in 90:
			pair[0].step(1.0 / 60)
		ends.append([pair[0].state, pair[1].state])
	check(ends[0] == ends[1], "a replay ends in the same states")
	near(pair[1].position.y, 2, "the horse's height at the top of the stairs")
