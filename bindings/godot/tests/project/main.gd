extends Node
## Runs each test_ method of the suites that are named on the command line, in a level of its own.


class Errors:
	extends Logger
	var messages = []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _traces):
		# Jolt gives this warning when frames run flat out on a busy machine.
		if "exceeded the maximum number of jobs" not in code:
			messages.append(code + " " + rationale)


func _ready():
	# A test may change the scene, which must not free this node.
	get_tree().current_scene = null
	var errors = Errors.new()
	OS.add_logger(errors)
	await get_tree().physics_frame
	var passed = 0
	var failed = 0
	for argument in OS.get_cmdline_user_args():
		var script = load("res://suites/%s.gd" % argument.get_slice(":", 0))
		if script == null or not script.can_instantiate():
			failed += 1
			continue
		for method in script.get_script_method_list():
			if not method.name.begins_with("test_") or (":" in argument and argument.get_slice(":", 1) not in method.name):
				continue
			var suite = script.new()
			errors.messages.clear()
			suite.errors = errors.messages
			add_child(suite)
			await suite.call(method.name)
			var failures = suite.failures
			var is_skipped = suite.is_skipped
			if suite.checks == 0 and not is_skipped:
				failures.append("it checked nothing")
			suite.free()
			await get_tree().physics_frame
			failures.append_array(errors.messages.map(func(text): return "unexpected error: " + text))
			for failure in failures:
				print("FAILED %s %s: %s" % [argument, method.name, failure])
			passed += int(failures.is_empty() and not is_skipped)
			failed += int(not failures.is_empty())
	OS.remove_logger(errors)
	print("RESULT %d passed, %d failed" % [passed, failed])
	get_tree().quit(1 if failed > 0 or passed == 0 else 0)
