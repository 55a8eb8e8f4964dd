@tool
class_name SurefootCamera3D
extends Camera3D
## A first-person, third-person and lock-on camera that stays out of walls.
##
## It looks along the character's [member SurefootBody3D.view_yaw] and [member SurefootBody3D.view_pitch]. Its distance,
## shoulder offset, tilt and field of view are the [b]Camera[/b] section of the character's settings. It eases crouches
## and stairs, and cuts on a teleport.

const Nodes: GDScript = preload("nodes.gd")
const NO_BODY: String = "A SurefootCamera3D must be inside a SurefootBody3D, or have one as its Body."

## The character to follow. The default is the one that the camera is inside.
@export var body: SurefootBody3D:
	set(value):
		body = value
		cut()
		update_configuration_warnings()
## Replaces the setting [code]camera.distance[/code], unless it is negative. 0 is first person.
@export_range(-1.0, 20.0, 0.1, "or_greater", "suffix:m") var distance: float = -1.0
## The view turns to this node. To turn the character too, call [method SurefootBody3D.lock_on].
@export var lock_on: Node3D
## The meshes in this node fade as the camera comes close, and keep their shadows. The default is a
## [SurefootPlayer]'s model.
@export var faded_model: Node3D
## If false, no model is faded, as for a first-person game that shows the character's own body.
@export var fade_enabled: bool = true

## How much the model is faded, from 0 (opaque) to 1 (hidden).
var fade: float = 0.0

var _solver: SurefootCameraSolver = SurefootCameraSolver.new()
var _has_failed: bool = false
## The near plane that the game asked for, and the one that was last drawn with.
var _wanted_near: float = 0.0
var _written_near: float = -1.0
## The transparency and the shadow mode that each faded mesh had, by its instance id.
var _unfaded: Dictionary[int, Array] = {}


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_READY:
			# The transform that it is given is interpolated already.
			top_level = true
			physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
			keep_aspect = Camera3D.KEEP_HEIGHT
			set_process(true)
			if _followed() == null:
				_report_no_body.call_deferred()
		NOTIFICATION_PROCESS:
			_follow(get_process_delta_time())
		NOTIFICATION_EXIT_TREE:
			_fade_meshes(null, 0.0)


func _validate_property(property: Dictionary) -> void:
	if property.name in ["fov", "keep_aspect"]:
		property.usage = PROPERTY_USAGE_NONE


func _get_configuration_warnings() -> PackedStringArray:
	return [NO_BODY] if _followed() == null else []


## Makes the camera jump to where it would settle. A teleport does this too.
func cut() -> void:
	_has_failed = false
	if _solver != null:
		_solver.cut()


func _followed() -> SurefootBody3D:
	return body if body != null else Nodes.body_above(self)


func _report_no_body() -> void:
	if _followed() == null:
		push_error("%s: %s" % [name, NO_BODY])


func _follow(delta: float) -> void:
	var target: SurefootBody3D = _followed()
	if target == null or not target.is_inside_tree() or _has_failed:
		return
	if near != _written_near:
		_wanted_near = near
	var is_locked: bool = lock_on != null and lock_on.is_inside_tree()
	var input: Dictionary = {"yaw": target.view_yaw, "pitch": target.view_pitch, "near": _wanted_near}
	input.aspect = get_viewport().get_visible_rect().size.aspect()
	if distance >= 0.0:
		input.distance = distance
	if is_locked:
		input.lock_on = lock_on.global_position
	var view: Dictionary = _solver.update(target, delta, input)
	_has_failed = view.is_empty()
	if _has_failed:
		return
	global_transform = view.transform
	fov = view.fov
	near = view.near
	_written_near = near
	fade = view.fade
	if is_locked:
		target.view_yaw = view.yaw
		target.view_pitch = view.pitch
	var model: Node3D = target.model if faded_model == null and target is SurefootPlayer else faded_model
	_fade_meshes(model, fade if fade_enabled and current else 0.0)


func _fade_meshes(model: Node3D, amount: float) -> void:
	if model == null or amount == 0.0:
		for id: int in _unfaded:
			var mesh: GeometryInstance3D = instance_from_id(id)
			if mesh != null:
				mesh.transparency = _unfaded[id][0]
				mesh.cast_shadow = _unfaded[id][1]
		_unfaded.clear()
		return
	# Only the Forward+ renderer draws a mesh's transparency.
	var is_hidden: bool = amount >= (0.99 if RenderingServer.get_current_rendering_method() == "forward_plus" else 0.5)
	for node: Node in model.find_children("", "GeometryInstance3D", true, false) + [model]:
		var mesh: GeometryInstance3D = node as GeometryInstance3D
		if mesh != null:
			var own: Array = _unfaded.get_or_add(mesh.get_instance_id(), [mesh.transparency, mesh.cast_shadow])
			mesh.transparency = lerpf(own[0], 1.0, amount)
			mesh.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY if is_hidden else own[1]
