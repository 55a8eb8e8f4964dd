@tool
@icon("icons/zone.svg")
class_name SurefootZone3D
extends Node
## Makes its parent [Area3D] a zone, such as water, a ladder, a jump pad or a rope.
##
## Putting the area in a group such as [code]surefoot_water[/code] does the same. See [Surefoot].

## One of the built-in kinds, or a name of your own for abilities and reactions to use.
@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "water,ladder,jump_pad,kill,gravity,rope,zip_line,updraft,path")
var kind: String = "water":
	set(value):
		kind = value
		_apply()

## In the area's own space: the current of water or of an updraft (m/s), the direction out of a ladder's front, the
## top of a jump pad's arc, or up in a gravity zone. Leave it at zero for the default.
@export var vector: Vector3 = Vector3.ZERO:
	set(value):
		vector = value
		_apply()


func _enter_tree() -> void:
	_apply()
	if not Engine.is_editor_hint() and get_parent() is not Area3D:
		push_error("%s: a SurefootZone3D must be a child of an Area3D" % get_path())


func _exit_tree() -> void:
	_mark_parent("", Vector3.ZERO)


func _get_configuration_warnings() -> PackedStringArray:
	if get_parent() is not Area3D:
		return ["This node must be a child of an Area3D."]
	if kind.is_empty():
		return ["Choose a kind of zone."]
	return []


func _apply() -> void:
	if is_inside_tree():
		_mark_parent(kind, vector)
		update_configuration_warnings()


func _mark_parent(zone_kind: String, zone_vector: Vector3) -> void:
	var area: Area3D = get_parent() as Area3D
	if area == null or Engine.is_editor_hint():
		return
	area.remove_meta(&"surefoot_zone")
	area.remove_meta(&"surefoot_vector")
	if not zone_kind.is_empty():
		area.set_meta(&"surefoot_zone", zone_kind)
	if zone_vector != Vector3.ZERO:
		area.set_meta(&"surefoot_vector", zone_vector)
	Surefoot.refresh(area)
