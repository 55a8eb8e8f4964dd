extends "res://suite.gd"

## The bones' places in the world, as they were last drawn.
var drawn = {}


## The mannequin's skeleton as an exporter might leave it: in centimetres, with Z up, and with Mixamo's prefix.
## Its idle clip holds the left arm up, and its walk swings the legs.
func exported_model(prefix = "mixamorig_"):
	var mannequin = load("res://addons/surefoot/player/rigged_mannequin.tscn").instantiate()
	var source = mannequin.get_node("Skeleton3D")
	var skeleton = Skeleton3D.new()
	skeleton.name = "Skeleton"
	skeleton.transform = Transform3D(Basis(Vector3.RIGHT, PI / 2).scaled(Vector3.ONE * 0.01))
	for bone in source.get_bone_count():
		var rest = Transform3D(Basis(), source.get_bone_rest(bone).origin * 100)
		skeleton.add_bone(prefix + source.get_bone_name(bone))
		skeleton.set_bone_parent(bone, source.get_bone_parent(bone))
		skeleton.set_bone_rest(bone, rest if bone > 0 else rest.rotated(Vector3.RIGHT, -PI / 2))
	skeleton.reset_bone_poses()
	mannequin.free()
	var library = AnimationLibrary.new()
	library.add_animation("Idle", clip({prefix + "LeftUpperArm": func(_phase): return Quaternion(Vector3.FORWARD, PI / 2)}))
	library.add_animation("Walking", clip({
		prefix + "LeftUpperLeg": func(phase): return Quaternion(Vector3.RIGHT, 0.4 * sin(phase)),
		prefix + "RightUpperLeg": func(phase): return Quaternion(Vector3.RIGHT, -0.4 * sin(phase)),
		prefix + "LeftLowerLeg": func(phase): return Quaternion(Vector3.LEFT, maxf(cos(phase), 0)),
		prefix + "RightLowerLeg": func(phase): return Quaternion(Vector3.LEFT, maxf(-cos(phase), 0)),
		prefix + "RightUpperArm": func(_phase): return Quaternion(Vector3.BACK, PI / 2),
	}))
	var player = AnimationPlayer.new()
	player.name = "Player"
	player.add_animation_library("", library)
	var model = Node3D.new()
	model.add_child(skeleton)
	model.add_child(player)
	return model


func clip(turns):
	var animation = Animation.new()
	animation.loop_mode = Animation.LOOP_LINEAR
	for bone in turns:
		var track = animation.add_track(Animation.TYPE_ROTATION_3D)
		animation.track_set_path(track, "Skeleton:" + bone)
		for key in 20:
			animation.rotation_track_insert_key(track, key / 20.0, turns[bone].call(TAU * key / 20))
	return animation


func watch(skeleton):
	skeleton.skeleton_updated.connect(func():
		for bone in skeleton.get_bone_count():
			drawn[skeleton.get_bone_name(bone).trim_prefix("mixamorig_")] = skeleton.global_transform * skeleton.get_bone_global_pose(bone).origin)


func animate(hero, model = exported_model()):
	var rig = SurefootRig3D.new()
	model.get_node("Skeleton").add_child(rig)
	hero.add_child(model)
	watch(rig.get_parent())
	return rig


func ready_player():
	var player = load("res://addons/surefoot/third_person_player.tscn").instantiate()
	add_child(player)
	watch(player.get_rig().get_parent())
	return player


func test_clips_are_found_and_move_the_bones():
	ground()
	var hero = character()
	var rig = animate(hero)
	await ticks(30)
	check(rig.get_clips().idle == "Idle" and rig.get_clips().walk == "Walking", "it chose %s" % rig.get_clips())
	near(drawn.LeftHand.y, 1.43 + 0.54, "the raised hand's height", 0.05)
	near(drawn.LeftFoot.y, 0.09, "the ankle's height")
	hero.move_input = FORWARD * 0.25
	await ticks(40)
	var gaps = []
	for tick in 90:
		await ticks(1)
		gaps.append(drawn.LeftFoot.z - drawn.RightFoot.z)
	check(gaps.min() < -0.3 and gaps.max() > 0.3, "the feet were from %s to %s apart" % [gaps.min(), gaps.max()])
	check(drawn.RightHand.y > 1.8 and drawn.LeftHand.y < 1.6, "the arms are not those of the walk")
	near(drawn.Hips.z, hero.position.z, "the hips' place", 0.15)
	check(rig.get_description().gait == &"walk", "the gait is %s" % rig.get_description().gait)


func test_the_ready_player_steps_and_does_not_slide():
	var floor_node = ground()
	var player = ready_player()
	var steps = []
	player.get_rig().footstep.connect(func(foot, point, on): steps.append([foot, point, on]))
	await ticks(10)
	steps.clear()
	Input.action_press("move_forward", 0.5)
	var still = 0
	for tick in 180:
		var before = drawn.LeftToes
		await ticks(1)
		still += int(drawn.LeftToes.distance_to(before) < 0.002)
	Input.action_release("move_forward")
	check(player.position.z < -2 and still > 45, "the toes stood still in %d of 180 frames" % still)
	check(steps.size() >= 4 and steps[-1][0] != steps[-2][0] and steps[-1][2] == floor_node, "the steps are %s" % [steps])
	near(steps[-1][1].y, 0, "a footstep's height")


func test_hands_hold_a_ladder():
	ground()
	wall(6)
	zone("ladder", Vector3(-0.4, 0, -2), Vector3(0.4, 6, -1.7))
	var hero = character(Vector3.ZERO, "traversal_adventure")
	var rig = animate(hero)
	await walk(hero, 100)
	await ticks(40)
	check(rig.get_description().state == &"climb", "it is not climbing")
	for hand in ["LeftHand", "RightHand"]:
		near(drawn[hand].z, -2, "the wrist's place", 0.13)


## How far a bone swings along an axis, relative to the character, in one second.
func swing_of(hero, bone, axis):
	var places = []
	for tick in 60:
		await ticks(1)
		places.append((drawn[bone] - hero.position)[axis])
	return places.max() - places.min()


func test_a_real_model_makes_every_move_with_no_mapping_by_hand():
	var path = OS.get_environment("SUREFOOT_SHARED_DATA").path_join("characters/quaternius_human.glb")
	if not FileAccess.file_exists(path):
		skip("the outside test data is absent, so no real model was animated")
		return
	var document = GLTFDocument.new()
	var state = GLTFState.new()
	document.append_from_file(path, state)
	var model = document.generate_scene(state)
	var skeleton = model.find_children("*", "Skeleton3D", true, false)[0]
	var rig = SurefootRig3D.new()
	skeleton.add_child(rig)
	ground()
	wall(3)
	box(Vector3(-3, 3, -4), Vector3(-2, 9, -2))
	zone("ladder", Vector3(-2.9, 0, -2), Vector3(-2.1, 9, -1.7))
	zone("water", Vector3(10, 0, -20), Vector3(20, 3, 20))
	var hero = character(Vector3(0, 0, 25), "traversal_adventure")
	hero.add_child(model)
	watch(skeleton)
	await ticks(30)
	check(drawn["DEF-head"].y > 1.45 and drawn["DEF-hand.L"].y < 1.1, "it does not idle upright with its arms down")

	for stick in [0.4, 1.0]:
		hero.move_input = FORWARD * stick
		check(await swing_of(hero, "DEF-foot.L", 2) > 0.4, "the legs do not swing at %s of the stick" % stick)
	hero.start_ability("crouch")
	await ticks(30)
	check(await swing_of(hero, "DEF-foot.L", 2) > 0.2 and drawn["DEF-head"].y < 1.3, "it does not walk crouched")
	hero.stop_ability("crouch")

	hero.teleport(Vector3(15, 1.7, 10))
	await ticks(90)
	check(await swing_of(hero, "DEF-hand.L", 2) > 0.15, "the arms do not pull in the water")
	check(drawn["DEF-hips"].z - drawn["DEF-head"].z > 0.35, "the swimmer does not lie flat")

	hero.teleport(Vector3(-2.5, 0, -1.5))
	await ticks(10)
	check(await swing_of(hero, "DEF-hand.L", 1) > 0.2 and rig.get_description().state == &"climb", "it does not climb")

	hero.teleport(Vector3(1, 0.9, -1.65))
	await walk(hero, 2)
	await ticks(40)
	check(rig.get_description().state == &"hang", "the state is %s" % rig.get_description().state)
	near(Vector2(drawn["DEF-hand.L"].y - 3, drawn["DEF-hand.L"].z + 2).length(), 0, "the wrist's distance from the edge", 0.12)


func test_a_game_that_plays_its_own_clip_gets_only_foot_placement():
	ground()
	box(Vector3(0.03, 0, -1), Vector3(1, 0.15, 1))
	var hero = character(Vector3(0, 0.2, 0))
	var model = exported_model()
	animate(hero, model).clips = {"idle": ""} as Dictionary[String, String]
	await ticks(60)
	check(drawn.LeftHand.y < 1.2, "a role with no clip is not posed by IK")
	model.get_node("Player").play("Idle")
	await ticks(60)
	check(drawn.LeftHand.y > 1.8, "the game's clip is not shown")
	near(drawn.RightFoot.y - drawn.LeftFoot.y, 0.15, "the height between the feet", 0.02)


func test_an_animation_tree_is_added_during_play():
	ground()
	var hero = character()
	var model = exported_model()
	animate(hero, model)
	await ticks(10)
	var tree = AnimationTree.new()
	tree.tree_root = AnimationNodeAnimation.new()
	tree.tree_root.animation = "Walking"
	tree.anim_player = "../Player"
	model.add_child(tree)
	await ticks(40)
	check(drawn.RightHand.y > 1.8, "the tree's clip is not shown")
	tree.free()
	await ticks(40)
	check(drawn.LeftHand.y > 1.8, "the rig has not gone back to its idle clip")


func test_a_player_is_duplicated_during_play():
	ground()
	var player = ready_player()
	player.teleport(Vector3(3, 0, 3))
	await ticks(5)
	var copy = player.duplicate()
	copy.position = Vector3(-5, 0, 0)
	add_child(copy)
	player.free()
	watch(copy.get_rig().get_parent())
	await ticks(30)
	near(drawn.Head, Vector3(-5, 1.56, 0), "the copy's head", 0.06)
	check(copy.find_children("", "SkeletonModifier3D", true, false).filter(func(node): return node is SurefootRig3D).size() == 1, "the copy has two rigs")
	near(copy.model.find_child("Visor").global_position, drawn.Head, "the place of the copy's face", 0.2)
	copy.get_rig().active = false
	await ticks(3)
	near(copy.model.global_position, copy.position, "the place of the copy's model with no rig")


func test_it_fits_the_hull_and_changes_no_state():
	ground()
	var hero = character(Vector3.ZERO, "default", {"body.scale": 2})
	var rig = animate(hero)
	hero.add_child(SurefootCamera3D.new())
	await ticks(30)
	near(drawn.Head.y, 2 * 1.56, "the head's height", 0.08)
	rig.fit_to_hull = false
	await ticks(30)
	near(drawn.Head.y, 1.56, "the head's height at the model's own scale", 0.04)
	hero.auto_step = false
	var state = hero.state
	await ticks(10)
	check(hero.state == state, "drawing changed the state")


func test_models_and_rigs_come_and_go():
	ground()
	var player = ready_player()
	await ticks(3)
	player.model.free()
	var model = exported_model()
	player.add_child(model)
	player.model = model
	watch(model.get_node("Skeleton"))
	player.reparent(ground())
	await ticks(30)
	check(drawn.LeftHand.y > 1.8, "the new model is not animated")
	var hero = character(Vector3(5, 0, 0))
	var rig = animate(hero)
	model = rig.get_parent().get_parent()
	for change in [func(): rig.active = false, func(): rig.free()]:
		await ticks(3)
		change.call()
		await walk(hero, 30)
		await ticks(3)
		near(model.global_position, hero.position, "the model's place")
	animate(hero).footstep.connect(func(_foot, _point, _on): hero.queue_free())
	hero.move_input = FORWARD
	await ticks(60)
	check(not is_instance_valid(hero), "there was no footstep")


func test_wrong_names_are_reported():
	ground()
	var hero = character()
	var model = exported_model()
	model.get_node("Skeleton").set_bone_name(4, "Bone.004")
	var rig = animate(hero, model)
	await ticks(2)
	logged("no bone can serve as the head")
	rig.bone_names = {"Bone.004": "Head"} as Dictionary[String, String]
	await ticks(2)
	check(errors.is_empty(), "bone_names did not help")
	for wrong in [[{"jog": "Idle"}, "no role 'jog'"], [{"run": "Jog"}, "no animation 'Jog'"]]:
		rig.clips.assign(wrong[0])
		rig.rebuild()
		await ticks(2)
		logged(wrong[1])
	hero.add_child(SurefootRig3D.new())
	logged("must be a child of a Skeleton3D")
	check(not SurefootRigSolver.new().update(hero, null, 0.1, false), "an empty solver posed something")
	logged("set_skeleton")
