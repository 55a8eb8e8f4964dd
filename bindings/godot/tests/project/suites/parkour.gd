extends "res://suite.gd"


func test_vaults_a_fence():
	ground()
	box(Vector3(-3, 0, -3.1), Vector3(3, 1.1, -3))
	var body = character(Vector3.ZERO, "parkour")
	var abilities = started(body)
	await walk(body, 60)
	body.press_button("jump")
	await walk(body, 90)
	check("vault" in abilities and "jump" not in abilities, "it vaults, and does not jump: %s" % [abilities])
	check(body.position.z < -3.4 and body.is_grounded(), "it stands behind the fence, not at %s" % body.position)


func test_pulls_a_rigid_body():
	ground()
	var crate = box(Vector3(-0.5, 0, -1.5), Vector3(0.5, 1.6, -0.5), RigidBody3D.new())
	crate.mass = 10
	var body = character(Vector3.ZERO, "parkour")
	await ticks(10)
	body.set_button("grab", true)
	await walk(body, 120, -FORWARD)
	# Friction slows the crate in each step, by up to 9.8 / 60 m/s.
	near(crate.position.z, -1 + 2 * 0.9, "the crate", 0.4)
	check(body.is_active("push"), "it still holds the crate")


func test_asks_a_script_to_move_any_other_block():
	ground()
	var block = AnimatableBody3D.new()
	block.add_to_group("surefoot_pushable")
	box(Vector3(-0.5, 0, -1.5), Vector3(0.5, 1, -0.5), block)
	var body = character(Vector3.ZERO, "parkour")
	body.block_pushed.connect(func(node, velocity): node.position += velocity / 60)
	await ticks(2)
	body.set_button("grab", true)
	await walk(body, 120)
	near(block.position, Vector3(0, 0.5, -1 - 2 * 1.2), "the block", 0.1)
	near(body.position.z, block.position.z + 1, "the character", 0.1)


func test_rides_a_zip_line_that_is_an_area():
	var line = zone("zip_line", Vector3(-0.05, -0.05, -10), Vector3(0.05, 0.05, 10))
	line.rotation.x = -asin(0.2)
	var body = character(Vector3(0, -1, 5), "parkour", {"abilities.zip_line.drag": 0})
	await ticks(60)
	check(body.is_active("zip_line"), "it holds the line")
	near(body.position.y + 2, body.position.z * tan(asin(0.2)), "the height of its hands")
	check(body.position.z < 3.5, "it has gone down the line, to %s" % body.position)


func test_swings_from_a_point_on_a_mover():
	var crane = box(Vector3(-1, 10, -1), Vector3(1, 11, 1), AnimatableBody3D.new())
	var body = character(Vector3(0, 4, 0), "parkour", {"abilities.swing.drag": 5})
	await ticks(1)
	check(body.start_ability("swing", false, Vector3(0, 10, 0), Vector3.ZERO, 0, crane), body.get_last_refusal())
	for tick in 60:
		crane.position.x += 0.05
		await ticks(1)
	await ticks(240)
	near(body.position, Vector3(3, 4, 0), "the feet", 0.1)
