extends Node3D
## Shows what the player is doing, and why an ability was refused.

## These share a button with the ordinary jump or crouch, so they are refused at most presses of it.
const QUIET_ABILITIES: Array[StringName] = [&"ledge_grab", &"vault", &"sprint_slide", &"swing", &"zip_line"]

## The scene that the Tab key opens.
@export_file("*.tscn") var next_scene: String

var _refusal: String = ""
var _refusal_ends: int = 0

@onready var _player: SurefootPlayer = $Player
@onready var _camera: SurefootCamera3D = $Player/Head/Camera
@onready var _status: Label = %Status


func _ready() -> void:
	_player.refused.connect(_on_refused)


func _process(_delta: float) -> void:
	var abilities: String = ", ".join(_player.get_active_abilities()).replace("_", " ")
	_status.text = "%.1f m/s   %s" % [_player.velocity.length(), abilities]
	if Time.get_ticks_msec() < _refusal_ends:
		_status.text += "\n" + _refusal


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).physical_keycode:
		KEY_V:
			_camera.distance = 0.0 if _camera.distance < 0.0 else -1.0
		KEY_G:
			_player.debug_draw = not _player.debug_draw
		KEY_R:
			_player.respawn()
		KEY_TAB:
			get_tree().change_scene_to_file(next_scene)


func _on_refused(ability: StringName, reason: String) -> void:
	if ability not in QUIET_ABILITIES:
		_refusal = "%s: %s" % [ability, reason]
		_refusal_ends = Time.get_ticks_msec() + 2000
