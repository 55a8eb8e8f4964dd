extends "res://suite.gd"


func rest_height(at = Vector3.ZERO):
	var hero = character(at + Vector3(0, 6, 0))
	await ticks(60)
	var height = hero.position.y
	hero.free()
	return height


func test_every_shape_at_every_scale():
	var convex = ConvexPolygonShape3D.new()
	convex.points = BoxMesh.new().get_faces()
	var heights = HeightMapShape3D.new()
	heights.map_width = 3
	heights.map_depth = 3
	heights.map_data = PackedFloat32Array([1, 1, 1, 1, 1, 1, 1, 1, 1])
	var boundary = WorldBoundaryShape3D.new()
	boundary.plane = Plane(Vector3.UP, 0.25)
	var tops = {
		BoxShape3D.new(): 0.5,
		SphereShape3D.new(): 0.5,
		CapsuleShape3D.new(): 1,
		CylinderShape3D.new(): 1,
		convex: 0.5,
		BoxMesh.new().create_trimesh_shape(): 0.5,
		heights: 1,
		boundary: 0.25,
	}
	for shape in tops:
		for size in [1, 2]:
			var body = solid(shape)
			body.scale = Vector3.ONE * size
			near(await rest_height(), tops[shape] * size, "the top of a %s at scale %d" % [shape.get_class(), size])
			body.free()
	solid(BoxShape3D.new()).scale = Vector3(2, 3, 4)
	near(await rest_height(Vector3(0.9, 0, 1.9)), 1.5, "the top of a stretched box")


func test_a_hole_in_a_height_map_and_the_back_of_a_face():
	var heights = HeightMapShape3D.new()
	heights.map_width = 7
	heights.map_depth = 7
	var data = heights.map_data
	data[24] = NAN
	heights.map_data = data
	solid(heights)
	check(await rest_height() < -3, "it did not fall through the hole")
	near(await rest_height(Vector3(2, 0, 2)), 0, "the height beside the hole")
	var face = PlaneMesh.new().create_trimesh_shape()
	solid(face, Vector3(10, 0, 0)).rotation.x = PI
	check(await rest_height(Vector3(10, 0, 0)) < -3, "the back of a face held it")
	face.backface_collision = true
	near(await rest_height(Vector3(10, 0, 0)), 0, "the height on a two-sided face")


func test_a_body_is_added_changed_and_removed():
	ground()
	var hero = character()
	near(await reach(hero), -5, "the reach in the open")
	hero.teleport(Vector3.ZERO)
	var block = wall()
	var node = block.get_child(0)
	var changes = [
		["added", func(): pass, -1.7],
		["disabled", func(): node.disabled = true, -5],
		["enabled", func(): node.disabled = false, -1.7],
		["resized", func(): node.shape.size.z = 16, -2.7],
		["moved", func(): block.position.z -= 1, -3.7],
		["on another layer", func(): block.collision_layer = 1 << 31, -5],
		["in the mask", func(): hero.collision_mask |= 1 << 31, -3.7],
		["an exception", func(): hero.ignore(block), -5],
		["no exception", func(): hero.ignore(block, false), -3.7],
		["not processing", func(): block.process_mode = PROCESS_MODE_DISABLED, -5],
		["processing", func(): block.process_mode = PROCESS_MODE_INHERIT, -3.7],
		["given a new shape", func(): node.shape = box_shape(Vector3(6, 3, 20)), -1.7],
		["scaled", func(): block.scale = Vector3.ONE * 0.9, -2.7],
		["outside the tree", func(): remove_child(block), -5],
		["back in the tree", func(): add_child(block), -2.7],
		["without its shape", func(): node.free(), -5],
	]
	for change in changes:
		hero.teleport(Vector3.ZERO)
		await ticks(1)
		change[1].call()
		near(await reach(hero), change[2], "the reach when the wall is " + change[0])


func test_a_wall_that_it_leans_on_gives_way_at_once():
	ground()
	var changes = {
		"disabled": func(block): block.get_child(0).disabled = true,
		"on another layer": func(block): block.collision_layer = 2,
		"without its shape": func(block): block.get_child(0).free(),
		"resized": func(block): block.get_child(0).shape.size.z = 1,
	}
	var hero = character()
	for change in changes:
		var block = wall()
		await reach(hero)
		await walk(hero, 3)
		changes[change].call(block)
		await walk(hero, 1)
		near(hero.position.z, -1.7 - 5.0 / 60, "its place a tick after the wall is " + change)
		block.free()


func test_a_sleeping_character_falls_when_its_floor_goes():
	var floor_body = ground()
	var hero = character()
	await ticks(200)
	floor_body.queue_free()
	await ticks(20)
	check(hero.position.y < -1, "it stands on nothing")


func test_csg():
	ground()
	var block = CSGBox3D.new()
	block.size = Vector3(6, 6, 1)
	block.position.z = -2.5
	block.use_collision = true
	add_child(block)
	var hero = character()
	near(await reach(hero), -1.7, "the reach at the wall")
	var door = CSGBox3D.new()
	door.size = Vector3(2, 5, 2)
	door.operation = CSGShape3D.OPERATION_SUBTRACTION
	block.add_child(door)
	near(await reach(hero), -5, "the reach through the door")
	door.size.x = 0.01
	near(await reach(hero), -1.7, "the reach when the door is narrow")
	block.use_collision = false
	near(await reach(hero), -5, "the reach with no collision")


func test_grid_map():
	var grid = GridMap.new()
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_shapes(0, [box_shape(Vector3(2, 2, 2)), Transform3D()])
	grid.position.x = -1
	for z in range(-4, 1):
		grid.set_cell_item(Vector3i(0, -1, z), 0)
	add_child(grid)
	var hero = character()
	near(await reach(hero), -5, "the reach over the cells")
	check(hero.get_ground_node() == grid, "it does not stand on the grid")
	grid.set_cell_item(Vector3i(0, 0, -2), 0)
	near(await reach(hero), -1.7, "the reach at a new cell")
	grid.set_cell_item(Vector3i(0, 0, -2), GridMap.INVALID_CELL_ITEM)
	near(await reach(hero), -5, "the reach when the cell has gone")


func test_a_conveyor_and_a_one_way_platform():
	ground().constant_linear_velocity = Vector3(1, 0, 0)
	box(Vector3(-9, 2, -9), Vector3(9, 2.2, 9)).add_to_group("surefoot_one_way")
	var hero = character()
	await ticks(60)
	near(hero.position.x, 1, "the distance on the belt", 0.04)
	hero.press_button("jump")
	await ticks(90)
	near(hero.position.y, 2.2, "the height on the platform")


func test_each_world_has_its_own_collision():
	ground()
	wall()
	var viewport = SubViewport.new()
	viewport.own_world_3d = true
	add_child(viewport)
	ground(viewport)
	near(await reach(character(Vector3.ZERO, "default", {}, viewport)), -5, "the reach in the other world")
	near(await reach(character()), -1.7, "the reach in this world")


func test_a_character_that_starts_inside_the_floor_comes_out_on_top():
	for depth in [0.1, 0.5]:
		var slab = CSGBox3D.new()
		slab.size = Vector3(20, 2 * depth, 20)
		slab.use_collision = true
		add_child(slab)
		box(Vector3(20, -depth, -9), Vector3(40, depth, 9))
		var heroes = [character(), character(Vector3(30, 0, 0))]
		await ticks(60)
		near(heroes[0].position.y, depth, "the height on CSG")
		near(heroes[1].position.y, depth, "the height on a box")
		for node in get_children():
			node.free()


func test_a_level_with_no_collision_gives_a_warning():
	add_child(CSGBox3D.new())
	character()
	await ticks(100)
	logged("nothing to stand on")


func test_a_world_boundary_is_a_floor_for_good():
	solid(WorldBoundaryShape3D.new())
	var hero = character(Vector3(900, 0, 0))
	await walk(hero, 120)
	near(hero.position, Vector3(900, 0, -10), "where it ends")


func test_a_child_of_a_platform_is_carried_once():
	var lift = box(Vector3(-2, -1, -2), Vector3(2, 0, 2), AnimatableBody3D.new())
	lift.sync_to_physics = false
	var hero = character()
	await ticks(5)
	hero.reparent(lift)
	await ticks(1)
	for tick in 90:
		lift.position.x += 0.02
		lift.rotation.y += 0.005
		if tick == 20:
			hero.press_button("jump")
		await ticks(1)
	await ticks(2)
	near(hero.global_position, Vector3(1.8, 0, 0), "where it ends", 0.05)
	hero.position.x += 1
	await ticks(2)
	near(hero.position.x, 1, "its place after a script has moved it", 0.05)


func test_a_character_moves_with_the_whole_level():
	var level = Node3D.new()
	add_child(level)
	ground(level)
	var hero = character(Vector3.ZERO, "default", {}, level)
	for shift in [1, 500]:
		await ticks(5)
		level.position.x += shift
		await ticks(2)
		near(hero.position, Vector3.ZERO, "its place after a shift of %d m" % shift)
	hero.press_button("jump")
	await ticks(10)
	level.position.x -= 300
	await ticks(90)
	near(hero.position, Vector3.ZERO, "its place after a shift during a jump")


func test_a_solid_that_a_character_holds_does_not_push_it():
	ground()
	var hero = character()
	box(Vector3(-0.4, 0.5, -0.5), Vector3(0.4, 1.5, -0.2), StaticBody3D.new(), hero)
	await walk(hero, 60)
	near(hero.position, Vector3(0, 0, -5), "where it ends")


func test_a_zone_is_off_while_its_area_is_not_monitoring():
	ground()
	var pool = zone("water", Vector3(-3, 0, -3), Vector3(3, 3, 3))
	var hero = character()
	for monitoring in [true, false, true]:
		pool.monitoring = monitoring
		await ticks(3)
		check(hero.is_in_zone("water") == monitoring, "the zone does not follow monitoring = %s" % monitoring)


func test_a_viewport_changes_its_world():
	ground()
	var viewport = SubViewport.new()
	add_child(viewport)
	box(Vector3(-5, 0, -20), Vector3(5, 3, -2), StaticBody3D.new(), viewport)
	var hero = character()
	near(await reach(hero), -1.7, "the reach in a shared world")
	var world = World3D.new()
	viewport.world_3d = world
	near(await reach(hero), -5, "the reach once the wall has left")
	viewport.world_3d = null
	near(await reach(hero), -1.7, "the reach once the wall is back")
