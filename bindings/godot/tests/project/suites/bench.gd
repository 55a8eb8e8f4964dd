extends "res://suite.gd"
## Measures the CPU time of whole frames, in which a script steers 100 capsules that wander and sometimes jump.

const COUNT = 100
const SPEED = 5.0
const WARM_UP = 60
const TICKS = 400

var bodies = []
var headings = PackedFloat32Array()
var random = RandomNumberGenerator.new()
var mover = OS.get_environment("SUREFOOT_MOVER")
var map = OS.get_environment("SUREFOOT_MAP")
var tick = 0


## The CPU time of all the process's threads (s).
func cpu_time():
	var nanoseconds = 0
	for thread in DirAccess.get_directories_at("/proc/self/task"):
		nanoseconds += FileAccess.open("/proc/self/task/%s/schedstat" % thread, FileAccess.READ).get_line().get_slice(" ", 0).to_int()
	return nanoseconds / 1e9


func load_map(path):
	var document = GLTFDocument.new()
	var state = GLTFState.new()
	document.append_from_file(path, state)
	var scene = document.generate_scene(state)
	add_child(scene)
	var bounds = AABB()
	for mesh in scene.find_children("", "MeshInstance3D", true, false):
		solid(mesh.mesh.create_trimesh_shape()).global_transform = mesh.global_transform
		bounds = bounds.merge(mesh.global_transform * mesh.get_aabb())
	scene.free()
	return bounds


## 2,000 boxes, balls, posts and rocks, one to every 4.5 m².
func scatter_props():
	box(Vector3(-99, -1, -99), Vector3(99, 0, 99))
	var rock = ConvexPolygonShape3D.new()
	rock.points = range(24).map(func(_index): return Vector3(random.randfn(), random.randfn(), random.randfn()).normalized() * 0.5)
	var shapes = [box_shape(Vector3(0.8, 0.5, 0.8)), SphereShape3D.new(), CapsuleShape3D.new(), rock]
	for index in 2000:
		var at = Vector3(random.randf_range(-47, 47), 0.2, random.randf_range(-47, 47))
		solid(shapes[index % 4], at).rotation.y = random.randf() * TAU
	return AABB(Vector3(-35, 0, -35), Vector3(70, 3, 70))


## A character on top of a map's outer walls would soon fall off. The field of props has no walls.
func is_indoors(space, point):
	var meets_wall = func(index):
		var ray = PhysicsRayQueryParameters3D.create(point, point + Vector3.RIGHT.rotated(Vector3.UP, index * TAU / 16) * 200)
		ray.hit_back_faces = false
		return not space.intersect_ray(ray).is_empty()
	return map.is_empty() or range(16).all(meets_wall)


## Looks down from a random point, until it finds a floor with room above it.
func find_spawn(bounds):
	var space = get_world_3d().direct_space_state
	var room = PhysicsShapeQueryParameters3D.new()
	room.shape = box_shape(Vector3(0.7, 1.8, 0.7))
	while true:
		var from = bounds.position + bounds.size * Vector3(random.randf(), random.randf(), random.randf())
		var ray = PhysicsRayQueryParameters3D.create(from, from + Vector3.DOWN * 3)
		ray.hit_back_faces = false
		var hit = space.intersect_ray(ray)
		if hit and hit.normal.y > 0.9:
			room.transform.origin = hit.position + Vector3.UP
			if space.intersect_shape(room, 1).is_empty() and is_indoors(space, hit.position + Vector3.UP * 2):
				return hit.position + Vector3.UP * 0.05


func spawn(at, settings):
	var body = CharacterBody3D.new() if mover == "move_and_slide" else SurefootBody3D.new()
	body.collision_layer = 2
	if mover == "character":
		body.settings = settings
		body.position = at
		add_child(body)
	else:
		var capsule = CapsuleShape3D.new()
		capsule.radius = 0.3
		capsule.height = 1.8
		solid(capsule, at + Vector3.UP * 0.9, body)
	bodies.append(body)
	headings.append(random.randf() * TAU)


func _physics_process(delta):
	if bodies.is_empty():
		return
	tick += 1
	# Each character turns, and then jumps, once in every COUNT ticks.
	var turner: int = tick % COUNT
	var jumper: int = (tick + COUNT / 2) % COUNT
	headings[turner] = random.randf() * TAU
	if mover == "character":
		for index: int in COUNT:
			var body: SurefootBody3D = bodies[index]
			body.move_input = Vector2.from_angle(-headings[index])
			if index == jumper:
				body.press_button(&"jump")
	elif mover == "move_and_step":
		for index: int in COUNT:
			var body: SurefootBody3D = bodies[index]
			var way: Vector2 = Vector2.from_angle(headings[index]) * SPEED
			var rise: float = (6.0 if index == jumper else 0.0) if body.is_grounded() else body.velocity.y - 20 * delta
			body.velocity = Vector3(way.x, rise, way.y)
			body.move_and_step()
	else:
		for index: int in COUNT:
			var body: CharacterBody3D = bodies[index]
			var way: Vector2 = Vector2.from_angle(headings[index]) * SPEED
			var rise: float = (6.0 if index == jumper else 0.0) if body.is_on_floor() else body.velocity.y - 20 * delta
			body.velocity = Vector3(way.x, rise, way.y)
			body.move_and_slide()


func test_frames():
	random.seed = 1
	var bounds = load_map(map) if map else scatter_props()
	if OS.get_environment("SUREFOOT_AWAKE"):
		solid(SphereShape3D.new(), Vector3(0, -100, 0), RigidBody3D.new())
	await ticks(2)
	var settings = SurefootSettings.new()
	settings.changes = ["motor.gravity = 20", "abilities.jump.speed = 6"]
	for at in range(COUNT).map(func(_index): return find_spawn(bounds)):
		spawn(at, settings)
	await ticks(WARM_UP)
	var start = cpu_time()
	await ticks(TICKS)
	print("TIME %f" % ((cpu_time() - start) * 1e6 / TICKS / COUNT))
	var in_level = bodies.filter(func(body): return body.position.y > bounds.position.y - 1).size()
	check(in_level >= 0.9 * COUNT, "only %d characters are still in the level" % in_level)
