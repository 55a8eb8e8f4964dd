extends RefCounted
## Finds and samples the animations of a skeleton.

const SAMPLES_PER_SECOND: float = 30.0
const MAX_SAMPLES: int = 4096


## The animation nodes inside the body that have a track for this skeleton.
static func mixers_of(skeleton: Skeleton3D, body: Node) -> Array[AnimationMixer]:
	var mixers: Array[AnimationMixer] = []
	for mixer: AnimationMixer in body.find_children("", "AnimationMixer", true, false):
		if _animates(mixer, skeleton):
			mixers.append(mixer)
	return mixers


static func animations_of(mixers: Array[AnimationMixer]) -> Dictionary[String, Animation]:
	var animations: Dictionary[String, Animation] = {}
	for mixer: AnimationMixer in mixers:
		for clip: String in mixer.get_animation_list():
			animations.get_or_add(clip, mixer.get_animation(clip))
	return animations


## The mixer may have been freed.
static func is_playing(mixer: Variant) -> bool:
	if not is_instance_valid(mixer) or not mixer.active:
		return false
	return mixer.is_playing() if mixer is AnimationPlayer else mixer.get("tree_root") != null


## Each bone's position and rotation, at evenly spaced times that include both ends.
static func sample(animation: Animation, skeleton: Skeleton3D) -> PackedFloat32Array:
	var bones: int = skeleton.get_bone_count()
	var position_tracks: Dictionary[int, int] = _tracks_by_bone(animation, skeleton, Animation.TYPE_POSITION_3D)
	var rotation_tracks: Dictionary[int, int] = _tracks_by_bone(animation, skeleton, Animation.TYPE_ROTATION_3D)
	var intervals: int = clampi(roundi(animation.length * SAMPLES_PER_SECOND), 1, MAX_SAMPLES - 1)
	var samples: PackedFloat32Array = []
	for frame: int in intervals + 1:
		var time: float = animation.length * frame / intervals
		for bone: int in bones:
			var rest: Transform3D = skeleton.get_bone_rest(bone)
			var place: Vector3 = rest.origin
			var turn: Quaternion = rest.basis.get_rotation_quaternion()
			if bone in position_tracks:
				place = animation.position_track_interpolate(position_tracks[bone], time) * skeleton.motion_scale
			if bone in rotation_tracks:
				turn = animation.rotation_track_interpolate(rotation_tracks[bone], time)
			samples.append_array([place.x, place.y, place.z, turn.x, turn.y, turn.z, turn.w])
	return samples


static func _tracks_by_bone(animation: Animation, skeleton: Skeleton3D, type: Animation.TrackType) -> Dictionary[int, int]:
	var tracks: Dictionary[int, int] = {}
	for track: int in animation.get_track_count():
		if animation.track_get_type(track) == type and animation.track_is_enabled(track):
			if animation.track_get_key_count(track) > 0:
				tracks[skeleton.find_bone(animation.track_get_path(track).get_concatenated_subnames())] = track
	return tracks


static func _animates(mixer: AnimationMixer, skeleton: Skeleton3D) -> bool:
	var root: Node = mixer.get_node_or_null(mixer.root_node)
	if root == null:
		return false
	for clip: String in mixer.get_animation_list():
		var animation: Animation = mixer.get_animation(clip)
		for track: int in animation.get_track_count():
			if root.get_node_or_null(animation.track_get_path(track)) == skeleton:
				return true
	return false
