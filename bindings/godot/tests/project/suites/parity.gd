extends "res://suite.gd"
## Plays the runs that parity.py wrote, and compares each tick with the trace of `surefoot run`.


func vector(numbers):
	return Vector3(numbers[0], numbers[1], numbers[2])


func test_a_run_matches_the_command_line():
	var file = JSON.parse_string(FileAccess.get_file_as_string(OS.get_environment("SUREFOOT_PARITY")))
	for block in file.boxes:
		if block.has("zone"):
			zone(block.zone, vector(block.min), vector(block.max))
		else:
			box(vector(block.min), vector(block.max))
	var worst = 0.0
	for run in file.runs:
		var hero = character(Vector3.ZERO, run.preset)
		var distance = 0.0
		for tick in run.trace.size():
			var input = run.inputs[tick / int(file.ticks_per_input)]
			hero.move_input = Vector2(input.move[0], input.move[1])
			hero.view_yaw = deg_to_rad(input.yaw)
			for button in hero.get_buttons():
				hero.set_button(button, button in input.hold)
			await ticks(1)
			distance = maxf(distance, hero.position.distance_to(vector(run.trace[tick])))
		near(distance, 0, "the largest difference for " + run.preset, 0.001)
		worst = maxf(worst, distance)
		hero.free()
	print("NOTE the largest difference from surefoot run is %.4f mm" % (worst * 1000))
