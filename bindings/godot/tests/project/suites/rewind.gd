extends "res://suite.gd"

const DELTA = 1.0 / 60


func play(hero, first, last):
	for tick in range(first, last):
		hero.move_input = Vector2(sin(tick * 0.05) * 0.4, 1)
		hero.view_yaw = sin(tick * 0.02) * 0.2
		hero.set_button("jump", tick % 50 == 30)
		hero.step(DELTA)


func hovering():
	var hero = character()
	hero.settings.script_abilities = [load("res://samples/hover.gd").new()]
	return hero


func test_a_replay_gives_the_same_state():
	ground()
	stairs()
	box(Vector3(-3, 0, -25), Vector3(3, 3.5, -6))
	var hero = character(Vector3.ZERO, "traversal_adventure")
	var states = []
	for tick in 300:
		states.append(hero.state)
		play(hero, tick, tick + 1)
		await ticks(1)
	var end = [hero.state, hero.position]
	near(hero.position.y, 3.5, "the height of the last ledge", 1.1)
	for first in range(0, 300, 13):
		hero.state = states[first]
		play(hero, first, 300)
		check([hero.state, hero.position] == end, "the replay from tick %d differs" % first)


func test_a_replay_on_a_lift_that_is_rewound_too():
	var lift = box(Vector3(-9, -1, -19), Vector3(9, 0, 9), AnimatableBody3D.new())
	lift.sync_to_physics = false
	var hero = character()
	var run = func(tick):
		lift.position = Vector3(tick * 0.02, tick * 0.03 - 0.5, -5)
		play(hero, tick, tick + 1)
	var saved
	for tick in 100:
		saved = hero.state if tick == 20 else saved
		run.call(tick)
		await ticks(1)
	var end = hero.position
	hero.state = saved
	for tick in range(20, 100):
		run.call(tick)
	near(hero.position, end, "the end of the replay", 0)


func test_a_script_ability_rewinds():
	ground()
	var hero = hovering()
	var other = character(Vector3(5, 0, 0))
	other.settings = hero.settings
	hero.set_button("hover", true)
	await ticks(15)
	var saved = hero.state
	near(hero.get_ability_state("hover").fuel, 0.25, "the fuel")
	near(other.get_ability_state("hover").fuel, 0.5, "the other character's fuel")
	near(hero.position.y, 0.5, "the height", 0.04)
	await ticks(60)
	check(hero.why_not("hover") == "the tank is empty", "the refusal is '%s'" % hero.why_not("hover"))
	hero.state = saved
	near(hero.get_ability_state("hover").fuel, 0.25, "the fuel after the rewind")
	check(hero.is_active("hover"), "it is not hovering after the rewind")


func test_a_saved_game_of_version_1_opens():
	ground()
	var hero = character()
	hero.state = FileAccess.get_file_as_bytes("res://samples/state_1.bin")
	near(hero.position, Vector3(1, 0, -2), "the saved position")
	check(hero.is_active("crouch"), "it is not crouching")
