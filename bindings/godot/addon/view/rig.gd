class_name SurefootRig3D
extends SkeletonModifier3D
## Animates a rigged model for the [SurefootBody3D] that it is inside.
##
## Add it as a child of the model's [Skeleton3D]. A [SurefootPlayer] does that for its [member SurefootPlayer.model].
## It finds the bones and the clips by their common names, blends the clips by speed, poses by IK what has no clip,
## and puts the feet and hands on the level. It also places the model.
## [br][br]
## While an [AnimationTree] or an [AnimationPlayer] of yours animates the skeleton, it keeps that pose, and only places
## the feet and hands.

## A foot has been planted. [param foot] is 0 for the left and 1 for the right.
signal footstep(foot: int, point: Vector3, ground: Node)

const Clips: GDScript = preload("clips.gd")
const Nodes: GDScript = preload("nodes.gd")

## Makes a humanoid as tall as the character's standing hull, and a quadruped as long as a long body. If false, the
## model keeps its own scale.
@export var fit_to_hull: bool = true:
	set(value):
		fit_to_hull = value
		rebuild()
## Warns if a bone of a humanoid is not found. A quadruped needs no such bones. Turn it off for any other model.
@export var expect_humanoid: bool = true
## For bones that are not found: a common name for each, such as [code]{"Bone.012": "LeftHand"}[/code].
@export var bone_names: Dictionary[String, String] = {}:
	set(value):
		bone_names = value
		rebuild()
## For clips that are not found: the animation for each role, such as [code]{"run": "Take 3"}[/code]. An empty name
## leaves the role to IK. [method get_clips] lists the roles.
@export var clips: Dictionary[String, String] = {}:
	set(value):
		clips = value
		rebuild()

## Weak references to the solvers of the models that are in use, so that each model's clips are sampled once.
static var _shared: Dictionary[Array, WeakRef] = {}

var _body: SurefootBody3D
var _root: Node3D
## The model's transform in the body, and the skeleton's in the model.
var _root_offset: Transform3D
var _placement: Transform3D
var _was_top_level: bool = false
var _mixers: Array[AnimationMixer] = []
var _chosen: Dictionary = {}
var _original: SurefootRigSolver
var _solver: SurefootRigSolver
var _is_outdated: bool = true


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			_attach()
		NOTIFICATION_READY:
			set_process(true)
		NOTIFICATION_PROCESS:
			if (not active or _solver == null) and _body != null and _root != null:
				_root.global_transform = _body.get_model_transform() * _root_offset
		NOTIFICATION_UNPARENTED:
			_release_root()


func _process_modification_with_delta(delta: float) -> void:
	if _body == null or _root == null:
		return
	if _is_outdated:
		_build()
	if _solver == null:
		return
	if not _solver.update(_body, get_skeleton(), delta, _mixers.any(Clips.is_playing)):
		_solver = null
		return
	_root.global_transform = _solver.get_skeleton_transform() * _placement.affine_inverse()
	for step: Dictionary in _solver.get_footsteps(_body):
		# A handler may free the model, which Godot is in the middle of updating.
		footstep.emit.call_deferred(step.foot, step.position, step.ground)


## Finds the bones, the clips and the animation nodes again. Call it after adding clips during play.
func rebuild() -> void:
	_is_outdated = true


## Lets go of every planted foot and every blend. A teleport does this too.
func cut() -> void:
	if _solver != null:
		_solver.cut()


## The animation that plays each role, or an empty string. It is filled in the first frame.
func get_clips() -> Dictionary:
	return _chosen.duplicate()


## What the character is doing, for an [AnimationTree]: the names [code]state[/code], [code]gait[/code] and
## [code]stance[/code]; [code]time[/code], [code]progress[/code] and [code]jump[/code]; [code]velocity[/code] and
## [code]acceleration[/code] in the body's axes; [code]lean_forward[/code], [code]lean_right[/code],
## [code]turn_rate[/code] and [code]turning_in_place[/code].
func get_description() -> Dictionary:
	return (_solver if _solver != null else SurefootRigSolver.new()).get_description()


func _attach() -> void:
	var skeleton: Skeleton3D = get_parent() as Skeleton3D
	_body = Nodes.body_above(self)
	if skeleton == null or _body == null:
		push_error("%s: a SurefootRig3D must be a child of a Skeleton3D, inside a SurefootBody3D" % get_path())
		return
	rebuild()
	if _root != null:
		return
	_root = Nodes.model_root(skeleton, _body)
	_placement = Nodes.transform_within(skeleton, _root)
	_was_top_level = _root.top_level
	Nodes.detach(_root, _body)
	_root_offset = Nodes.offset_of(_root)
	if not skeleton.bone_list_changed.is_connected(rebuild):
		skeleton.bone_list_changed.connect(rebuild)
	for parent: Node in [_body, _root]:
		if not parent.child_entered_tree.is_connected(_on_node_added):
			parent.child_entered_tree.connect(_on_node_added)


func _on_node_added(node: Node) -> void:
	if node is AnimationMixer:
		rebuild()


func _release_root() -> void:
	if _root != null and _root.is_inside_tree() and _body != null:
		_root.top_level = _was_top_level
		_root.global_transform = _body.global_transform * _root_offset
	_root = null


func _build() -> void:
	_is_outdated = false
	var skeleton: Skeleton3D = get_skeleton()
	_mixers = Clips.mixers_of(skeleton, _body)
	var animations: Dictionary[String, Animation] = Clips.animations_of(_mixers)
	_choose_clips(animations.keys())
	var size: float = 0.0 if fit_to_hull else _root_offset.basis.get_scale().abs().y
	var names: PackedStringArray = []
	var key: Array = [size, _placement, skeleton.motion_scale]
	for bone: int in skeleton.get_bone_count():
		names.append(bone_names.get(skeleton.get_bone_name(bone), skeleton.get_bone_name(bone)))
		key.append_array([names[bone], skeleton.get_bone_parent(bone), skeleton.get_bone_rest(bone)])
	for bone: String in bone_names:
		if skeleton.find_bone(bone) < 0:
			push_error("%s: bone_names: there is no bone '%s'" % [get_path(), bone])
	for clip: String in _chosen.values():
		key.append(animations[clip].get_instance_id() if clip != "" else 0)
	_original = _shared[key].get_ref() if key in _shared else null
	if _original == null:
		_original = _make_solver(names, size, animations)
		for old: Array in _shared.keys():
			if _shared[old].get_ref() == null:
				_shared.erase(old)
		_shared[key] = weakref(_original)
	_solver = null
	if _original != null:
		_solver = SurefootRigSolver.new()
		_solver.copy_from(_original)


func _choose_clips(names: PackedStringArray) -> void:
	_chosen = SurefootRigSolver.find_clips(names)
	for role: String in clips:
		if role not in _chosen:
			push_error("%s: clips: there is no role '%s'; there are: %s" % [get_path(), role, ", ".join(_chosen.keys())])
		elif clips[role] != "" and clips[role] not in names:
			push_error("%s: clips: there is no animation '%s'" % [get_path(), clips[role]])
		else:
			_chosen[role] = clips[role]


func _make_solver(names: PackedStringArray, size: float, animations: Dictionary[String, Animation]) -> SurefootRigSolver:
	var solver: SurefootRigSolver = SurefootRigSolver.new()
	var problem: String = solver.set_skeleton(get_skeleton(), names, _placement, size)
	if problem != "":
		push_error("%s: the skeleton cannot be animated: %s" % [get_path(), problem])
		return null
	if expect_humanoid and solver.get_missing_bone() != "" and not solver.is_quadruped():
		push_warning("%s: no bone can serve as the %s, so the model only plays its clips. %s"
				% [get_path(), solver.get_missing_bone(), "Set bone_names, or turn off expect_humanoid"])
	for role: String in _chosen:
		if _chosen[role] != "":
			var animation: Animation = animations[_chosen[role]]
			problem = solver.set_clip(role, animation.length, Clips.sample(animation, get_skeleton()))
			if problem != "":
				push_warning("%s: the clip '%s' is not used: %s" % [get_path(), _chosen[role], problem])
	return solver
