extends Node3D
## An example of driving an [AnimationTree] from a [SurefootBody3D], which must be this node's parent.

## The input of the tree's transition node for each of the character's states. Any other state is on the ground.
const POSES: Dictionary[StringName, String] = {
	&"jump": "air",
	&"fall": "air",
	&"slide": "air",
	&"swim": "swim",
	&"underwater": "swim",
	&"fly": "swim",
	&"climb": "climb",
	&"ledge_grab": "climb",
	&"hang": "hang",
}
## The pose on the ground for each stance: standing, crouching and crawling.
const STANCES: Array[String] = ["stand", "crouch", "crawl"]

@onready var _tree: AnimationTree = $AnimationTree
@onready var _body: SurefootBody3D = get_parent() as SurefootBody3D


func _physics_process(_delta: float) -> void:
	if _body == null:
		return
	var animator: Dictionary = _body.get_animator()
	var speed: float = animator.speed
	var stance: int = clampi(roundi(animator.height), 0, STANCES.size() - 1)
	var pose: String = POSES.get(animator.state_name, STANCES[stance])
	if _tree[&"parameters/pose/current_state"] != pose:
		_tree[&"parameters/pose/transition_request"] = pose
	_tree[&"parameters/stand/blend_position"] = speed
	_tree[&"parameters/crouch/blend_position"] = speed
	_tree[&"parameters/rate/scale"] = _cycles_per_second(pose, Vector2(speed, animator.vertical_speed).length())


func _cycles_per_second(pose: String, speed: float) -> float:
	return minf(speed, 2.0) * 0.6 if pose in ["climb", "crawl"] else 0.7 + 0.2 * minf(speed, 8.0)
