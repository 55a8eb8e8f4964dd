extends AnimatableBody3D
## Rises, waits, and comes down again.

@export var rise: float = 4.0


func _ready() -> void:
	var tween: Tween = create_tween().set_loops().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.set_trans(Tween.TRANS_SINE)
	tween.tween_property(self, ^"position:y", position.y + rise, 2.5).set_delay(1.5)
	tween.tween_property(self, ^"position:y", position.y, 2.5).set_delay(1.5)
