class_name SurefootPlayer
extends SurefootBody3D
## A [SurefootBody3D] that is driven by the input map, and carries a camera.
##
## It moves by the actions [code]move_left[/code], [code]move_right[/code], [code]move_forward[/code] and
## [code]move_back[/code], and looks around by the mouse and the four [code]look_[/code] actions. Each button of its
## abilities, such as [code]jump[/code], follows the action of the same name. An action that the project lacks gets
## default keys when the game starts.

const DefaultActions: GDScript = preload("default_actions.gd")
const Nodes: GDScript = preload("../view/nodes.gd")

## If false, the player ignores the keyboard, the mouse and the gamepad.
@export var input_enabled: bool = true
## Captures the mouse at the start and on a click. Escape releases it.
@export var capture_mouse: bool = true
## How far the view turns for each pixel that the mouse moves.
@export_range(0.01, 1.0, 0.01, "suffix:°/px") var mouse_sensitivity: float = 0.15
## How fast the view turns with the stick pushed all the way.
@export_range(10.0, 720.0, 1.0, "suffix:°/s") var stick_sensitivity: float = 180.0
## The pitch of the view when the game starts.
@export_range(-89.0, 89.0, 1.0, "suffix:°") var start_pitch: float = 0.0
## This node is placed at the eyes, and turned with the view, in every frame.
@export var head: Node3D
## This node is placed at the feet, and turned with the body, in every frame.
@export var model: Node3D:
	set(value):
		model = value
		if is_node_ready():
			_adopt_model()
## Adds a [SurefootRig3D] to the model's skeleton, if it has a skeleton and no rig.
@export var animate_model: bool = true


# A script that extends this one can define _ready, _process and _physics_process without hiding this work.
func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			_set_up()
		NOTIFICATION_PROCESS:
			_look_by_stick(get_process_delta_time())
			_place_head_and_model()
		NOTIFICATION_PHYSICS_PROCESS:
			_read_actions()


func _unhandled_input(event: InputEvent) -> void:
	if not input_enabled:
		return
	var motion: InputEventMouseMotion = event as InputEventMouseMotion
	if motion != null and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		_look(motion.screen_relative * mouse_sensitivity)
	elif capture_mouse and event is InputEventMouseButton and event.is_pressed():
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif capture_mouse and event.is_action_pressed(&"ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


## The node that animates the model, or null.
func get_rig() -> SurefootRig3D:
	var skeleton: Skeleton3D = _find_skeleton()
	for child: Node in skeleton.get_children(true) if skeleton != null else []:
		if child is SurefootRig3D:
			return child
	return null


func _set_up() -> void:
	DefaultActions.add_missing()
	view_pitch = deg_to_rad(start_pitch)
	if capture_mouse and input_enabled:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	_adopt_model()
	if head != null:
		Nodes.detach(head, self)
	for arm: SpringArm3D in find_children("", "SpringArm3D"):
		arm.add_excluded_object(get_rid())
	_place_head_and_model()
	set_process(true)
	set_physics_process(true)


func _adopt_model() -> void:
	if model == null:
		return
	Nodes.detach(model, self)
	var skeleton: Skeleton3D = _find_skeleton()
	if animate_model and skeleton != null and is_ancestor_of(skeleton) and get_rig() == null:
		var rig: SurefootRig3D = SurefootRig3D.new()
		rig.name = "SurefootRig3D"
		# It comes first, so that the game's own modifiers, such as one that aims the head, work on its pose.
		skeleton.add_child(rig, false, Node.INTERNAL_MODE_FRONT)


func _find_skeleton() -> Skeleton3D:
	if model == null or model is Skeleton3D:
		return model as Skeleton3D
	return model.find_children("", "Skeleton3D", true, false).pop_front()


func _read_actions() -> void:
	var stick: Vector2 = Input.get_vector(&"move_left", &"move_right", &"move_back", &"move_forward")
	move_input = stick if input_enabled else Vector2.ZERO
	for button: String in get_buttons():
		if InputMap.has_action(button):
			var is_down: bool = Input.is_action_pressed(button) or Input.is_action_just_pressed(button)
			set_button(button, input_enabled and is_down)


func _look_by_stick(delta: float) -> void:
	if input_enabled:
		_look(Input.get_vector(&"look_left", &"look_right", &"look_up", &"look_down") * stick_sensitivity * delta)


## Turns the view right and down by these angles, in degrees.
func _look(turn: Vector2) -> void:
	if turn != Vector2.ZERO:
		view_yaw -= deg_to_rad(turn.x)
		view_pitch -= deg_to_rad(turn.y)


func _place_head_and_model() -> void:
	if head != null:
		head.global_transform = get_view_transform()
	if model != null:
		model.global_transform = get_model_transform() * Nodes.offset_of(model)
