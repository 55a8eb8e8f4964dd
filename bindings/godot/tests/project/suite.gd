extends Node3D
## What every suite builds its scenes and checks with. Characters face -Z.

const FORWARD = Vector2(0, 1)

var errors = []
var failures = []
var checks = 0
var is_skipped = false


func check(condition, what):
	checks += 1
	if not condition:
		failures.append(what)


## Leaves the test out of the count. It must return after this.
func skip(reason):
	is_skipped = true
	print("NOTE skipped: ", reason)


func near(actual, expected, what, tolerance = 0.01):
	var distance = actual.distance_to(expected) if actual is Vector3 else absf(actual - expected)
	check(distance <= tolerance, "%s is %s, not %s" % [what, actual, expected])


## Checks that an error with these words has been logged since the last such check.
func logged(words):
	check(errors.any(func(text): return words in text), "no error says '%s': %s" % [words, errors])
	errors.clear()


func ticks(count):
	for tick in count:
		await get_tree().physics_frame


func solid(shape, at = Vector3.ZERO, body = StaticBody3D.new(), parent = self):
	var node = CollisionShape3D.new()
	node.shape = shape
	body.add_child(node)
	body.position = at
	parent.add_child(body)
	return body


func box_shape(size):
	var shape = BoxShape3D.new()
	shape.size = size
	return shape


func box(low, high, body = StaticBody3D.new(), parent = self):
	return solid(box_shape(high - low), (low + high) / 2, body, parent)


func ground(parent = self):
	return box(Vector3(-30, -1, -30), Vector3(30, 0, 30), StaticBody3D.new(), parent)


## A block across the way, from 2 m ahead. A character that walks into it stops at z = -1.7.
func wall(height = 3.0, body = StaticBody3D.new()):
	return box(Vector3(-3, 0, -20), Vector3(3, height, -2), body)


## Eight steps of 0.25 m, from 1 m ahead.
func stairs():
	for step in 8:
		box(Vector3(-2, 0, -25), Vector3(2, 0.25 * (step + 1), -1 - 0.35 * step))


func zone(kind, low, high):
	var area = Area3D.new()
	area.add_to_group("surefoot_" + kind)
	return box(low, high, area)


func character(at = Vector3.ZERO, preset = "default", changes = {}, parent = self):
	var body = SurefootBody3D.new()
	body.settings = SurefootSettings.new()
	body.settings.preset = preset
	for key in changes:
		body.settings.set_setting(key, changes[key])
	body.position = at
	parent.add_child(body)
	return body


func walk(body, count, stick = FORWARD):
	body.move_input = stick
	await ticks(count)
	body.move_input = Vector2.ZERO


## Where a character that walks forward from the origin is after a second. With nothing in its way, that is -5.
func reach(body):
	body.teleport(Vector3.ZERO)
	await walk(body, 60)
	return body.position.z


## The list that this returns gains each ability that starts.
func started(body):
	var names = []
	body.ability_started.connect(func(ability): names.append(ability))
	return names
