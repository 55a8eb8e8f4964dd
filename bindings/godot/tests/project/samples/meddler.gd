extends SurefootAbility
## Calls its `action` in the middle of a tick.

const DEFAULTS = {"concurrent": true}

@export var action: Callable


func _update(_context):
	action.call()
