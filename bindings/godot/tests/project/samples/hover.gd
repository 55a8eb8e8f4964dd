extends SurefootAbility

const DEFAULTS = {"inputs": ["hover"], "start": "button_held", "stop": "button_up", "concurrent": true}

@export var speed = 2.0
var fuel = 0.5


func _can_start(_context):
	return "" if fuel > 0.001 else "the tank is empty"


func _update(context):
	fuel -= context.get_delta()
	context.gravity = 0
	context.set_vertical_speed(speed)


func _is_finished(_context):
	return fuel <= 0.001
