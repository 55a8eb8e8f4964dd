extends "res://suite.gd"

const START = Vector3(0, 0, 4)
const FAR_SIDE = Vector3(0, 0, -5)


## Two floors, with a gap from z = 0 to z = -1.5.
func chasm():
	box(Vector3(-3, -1, 0), Vector3(3, 0, 6))
	box(Vector3(-3, -1, -7), Vector3(3, 0, -1.5))


func navigation_for(body):
	var navigation = SurefootNavigation3D.new()
	navigation.settings = body.settings
	add_child(navigation)
	return navigation


func follower_of(body):
	var follower = SurefootFollower3D.new()
	body.add_child(follower)
	return follower


func test_a_follower_jumps_a_gap_and_hands_control_back():
	chasm()
	var hero = character(START)
	var navigation = navigation_for(hero)
	navigation.debug_draw = true
	var follower = follower_of(hero)
	var arrivals = []
	follower.arrived.connect(func(): arrivals.append(hero.position))
	follower.go_to(FAR_SIDE)
	await ticks(10)
	check(follower.get_link().kind == "jump" and not follower.get_waypoints().is_empty(), "it sees the jump ahead")
	await ticks(200)
	check(arrivals.size() == 1 and follower.get_status() == "arrived", "it arrives once")
	near(hero.position, FAR_SIDE, "the follower", 0.3)
	var kinds = navigation.find_path(START, FAR_SIDE).waypoints.filter(func(one): return one.link != null)
	check(kinds.map(func(one): return one.link.kind) == ["jump"], "the path has one jump")
	follower.stop()
	hero.view_yaw = 0
	var before = hero.position
	await walk(hero, 12)
	near(hero.position, before + Vector3(0, 0, -1), "its own input's walk")


func test_costs_a_rebake_and_a_stale_graph():
	chasm()
	var hero = character(START)
	var navigation = navigation_for(hero)
	navigation.set_cost("jump", INF)
	var follower = follower_of(hero)
	var reasons = []
	follower.unreachable.connect(func(reason): reasons.append(reason))
	follower.go_to(FAR_SIDE)
	await ticks(120)
	check(reasons.size() == 1 and "forbidden" in reasons[0], "it says why once: %s" % [reasons])
	near(navigation.nearest_reachable(START, FAR_SIDE), Vector3.ZERO, "the nearest place", 0.45)
	var stored = navigation.save_graph()
	check(navigation.load_graph(stored), "its own graph loads")
	box(Vector3(-1, -1, -1.5), Vector3(1, 0, 0))
	check(not navigation.load_graph(stored), "a stale graph is refused")
	logged("level")
	check(navigation.rebake(Vector3(1, 0, 0), Vector3(-1, -1, -1.5)), "the rebake succeeds")
	await ticks(180)
	near(hero.position, FAR_SIDE, "the follower over the bridge", 0.3)


func test_companions_chase_a_node_up_a_lift():
	box(Vector3(-3, -1, 0), Vector3(3, 0, 6))
	box(Vector3(-3, 4, -8), Vector3(3, 5, -2))
	var lift = box(Vector3(-1, -0.2, -2), Vector3(1, 0, 0), AnimatableBody3D.new())
	var bottom = lift.position
	var player = character(Vector3(0, 5, -6))
	var companion = character(START)
	navigation_for(companion).add_lift(lift, [bottom, bottom + Vector3.UP * 5], 2.5)
	var follower = follower_of(companion)
	follower.arrive_within = 1.5
	follower.target = player
	for tick in 480:
		lift.position = bottom + Vector3.UP * clampf((tick / 60.0 - 2.5) * 2.5, 0, 5)
		await ticks(1)
	near(companion.position.y, 5, "the companion's height")
	near(companion.position.distance_to(player.position), 1.5, "its distance from the player", 0.4)
	player.free()
	await ticks(2)
	check(follower.get_status() == "idle", "it stops when its target is freed")


func test_a_follower_rewinds_with_its_body():
	chasm()
	var hero = character(START)
	navigation_for(hero)
	var follower = follower_of(hero)
	var memory = SurefootFollower3D.new()
	follower.go_to(FAR_SIDE)
	var ends = []
	for tick in 20:
		hero.step(1 / 60.0)
	var state = hero.state
	memory.copy_from(follower)
	for attempt in 2:
		hero.state = state
		follower.copy_from(memory)
		for tick in 60:
			hero.step(1 / 60.0)
		ends.append(hero.position)
	check(ends[0] == ends[1] and ends[0].z < -1, "both runs end at the same place beyond the gap: %s" % [ends])
	memory.free()


func test_a_saved_follower_waits_for_a_csg_level():
	var scene = Node3D.new()
	var slab = CSGBox3D.new()
	slab.size = Vector3(6, 1, 14)
	slab.position.y = -0.5
	slab.use_collision = true
	var body = SurefootBody3D.new()
	body.name = "Body"
	body.position = START
	var follower = SurefootFollower3D.new()
	body.add_child(follower)
	follower.navigation = SurefootNavigation3D.new()
	follower.target = Node3D.new()
	follower.target.position = FAR_SIDE
	for node in [slab, body, follower.navigation, follower.target]:
		scene.add_child(node, true)
		node.owner = scene
	follower.owner = scene
	var packed = PackedScene.new()
	packed.pack(scene)
	scene.free()
	scene = packed.instantiate()
	add_child(scene)
	await ticks(180)
	near(scene.get_node("Body").position, FAR_SIDE, "the follower", 0.3)


func test_a_graph_for_other_settings_is_named():
	chasm()
	navigation_for(character(Vector3(2, 0, 5)))
	follower_of(character(START, "default", {"motor.step_height": 0.1})).go_to(FAR_SIDE)
	await ticks(3)
	check(errors.size() == 1, "it warns once: %s" % [errors])
	logged("same Settings")


func test_mistakes_are_named():
	var hero = character()
	var follower = follower_of(hero)
	follower.go_to(Vector3(NAN, 0, 0))
	logged("must be finite")
	follower.go_to(FAR_SIDE)
	await ticks(2)
	logged("exactly one SurefootNavigation3D")
	check(not navigation_for(hero).bake(), "an empty level cannot be baked")
	logged("no solid geometry")
	add_child(SurefootFollower3D.new())
	logged("must be a child of a SurefootBody3D")
