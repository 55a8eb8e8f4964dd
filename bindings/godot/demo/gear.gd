extends Node3D
## Draws the rope in the player's hands, and the glider above them.

@export var player: SurefootPlayer
## This node is at the rope's upper end, and its mesh hangs along -Y.
@export var rope: Node3D
## This node is placed at the player's feet.
@export var glider: Node3D


func _process(delta: float) -> void:
	var feet: Transform3D = player.get_model_transform()
	glider.visible = player.is_active(&"glide")
	glider.global_transform = feet
	if player.is_active(&"swing"):
		var hands: Vector3 = feet.origin + Vector3.UP * player.settings.get_setting("abilities.swing.height")
		rope.quaternion = Quaternion(Vector3.DOWN, rope.global_position.direction_to(hands))
	else:
		rope.quaternion = rope.quaternion.slerp(Quaternion.IDENTITY, 1.0 - exp(-4.0 * delta))
