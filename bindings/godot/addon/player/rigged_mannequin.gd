extends Skeleton3D
## Moves each child that is named after a bone with that bone.
# BoneAttachment3D does the same, but logs an error whenever it is freed in a game exported with Debian's template.


func _ready() -> void:
	skeleton_updated.connect(_place_parts)


func _place_parts() -> void:
	for part: Node in get_children():
		var bone: int = find_bone(part.name)
		if bone >= 0 and part is Node3D:
			part.transform = get_bone_global_pose(bone)
