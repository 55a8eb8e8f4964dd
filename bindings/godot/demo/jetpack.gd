extends SurefootAbility
## An ability that is written in GDScript. Its fuel is part of the character's state, so it rewinds.

const DEFAULTS: Dictionary = {"inputs": ["fly"], "start": "button_held", "stop": "button_up", "concurrent": true}

@export var lift: float = 8.0
var fuel: float = 1.0


func _can_start(_context: SurefootContext) -> String:
	return "" if fuel > 0.0 else "the tank is empty"


func _start(context: SurefootContext) -> void:
	context.set_vertical_speed(maxf(context.get_vertical_speed(), 2.0))


func _update(context: SurefootContext) -> void:
	fuel -= context.get_delta()
	context.gravity = -lift


func _is_finished(_context: SurefootContext) -> bool:
	return fuel <= 0.0


func _observe(context: SurefootContext) -> void:
	if context.is_grounded():
		fuel = 1.0
