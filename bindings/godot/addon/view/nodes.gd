extends RefCounted
## Searches of the scene tree that the player, the rig and the camera share.

const OFFSET: StringName = &"_surefoot_offset"


static func body_above(node: Node) -> SurefootBody3D:
	while node != null and node is not SurefootBody3D:
		node = node.get_parent()
	return node as SurefootBody3D


## The root of the imported scene that holds the skeleton, or else the skeleton's highest ancestor inside the body.
static func model_root(skeleton: Skeleton3D, body: Node) -> Node3D:
	var root: Node3D = skeleton
	while root.scene_file_path == "" and root.get_parent() != body and root.get_parent() is Node3D:
		root = root.get_parent()
	return root


## It is the same for every copy of a model, because it multiplies local transforms where it can.
static func transform_within(node: Node3D, ancestor: Node3D) -> Transform3D:
	if node == ancestor:
		return Transform3D.IDENTITY
	if node.get_parent_node_3d() == null:
		return ancestor.global_transform.affine_inverse() * node.global_transform
	return transform_within(node.get_parent_node_3d(), ancestor) * node.transform


## Stops a node from following its parent, so that it can be given transforms that are interpolated already.
static func detach(node: Node3D, body: Node3D) -> void:
	# It is kept in the node, so that a duplicate has it too.
	if not node.has_meta(OFFSET):
		node.set_meta(OFFSET, transform_within(node, body) if body.is_ancestor_of(node) else node.transform)
	node.top_level = true
	node.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF


## The transform that a detached node had in its body.
static func offset_of(node: Node3D) -> Transform3D:
	return node.get_meta(OFFSET, Transform3D.IDENTITY)
