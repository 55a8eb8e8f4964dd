@tool
extends EditorPlugin
## Runs in the editor, and uses the inspector's buttons, and undo.

var failures = []


func check(condition, what):
	if not condition:
		failures.append(what)


func frames(count):
	for frame in count:
		await get_tree().process_frame


func inspector_buttons(text):
	return EditorInterface.get_inspector().find_children("", "Button", true, false).filter(func(button): return button.text == text)


func _ready():
	if "editor" not in OS.get_cmdline_user_args():
		return
	await frames(10)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await frames(1)
	EditorInterface.open_scene_from_path("res://samples/level.tscn")
	await frames(30)
	var player = EditorInterface.get_edited_scene_root().get_node("Player")
	check(player.position == Vector3(0, 0.5, 0), "the player moved in the editor")
	var settings = player.settings
	EditorInterface.edit_resource(settings)
	await frames(5)
	var groups = settings.get_groups().size()
	var menu = inspector_buttons("Add Ability")[0].get_popup()
	menu.index_pressed.emit(range(menu.item_count).map(menu.get_item_text).find("Dash"))
	await frames(5)
	check("abilities.dash" in settings.get_groups(), "Add Ability did nothing")
	inspector_buttons("Add Profile")[0].pressed.emit()
	await frames(5)
	check(settings.get_groups().size() == groups + 2, "Add Profile did nothing")
	inspector_buttons("Remove Dash")[0].pressed.emit()
	await frames(5)
	check("abilities.dash" not in settings.get_groups(), "Remove did nothing")
	var history = EditorInterface.get_editor_undo_redo()
	history.get_history_undo_redo(history.get_object_history_id(settings)).undo()
	check("abilities.dash" in settings.get_groups(), "undo did nothing")
	var ability = SurefootAbility.new()
	ability.set_script(load("res://samples/hover.gd"))
	settings.script_abilities = [ability]
	check(settings.get_problems().is_empty(), "the problems are %s" % settings.get_problems())
	check("abilities.hover" in settings.get_groups(), "a script's ability is not listed")
	await frames(5)
	EditorInterface.save_scene_as("res://edited.tscn", false)
	check("abilities.dash" in FileAccess.get_file_as_string("res://edited.tscn"), "the level does not keep the edit")
	await frames(5)
	for failure in failures:
		print("FAILED editor: " + failure)
	print("RESULT %d passed, %d failed" % [int(failures.is_empty()), failures.size()])
	get_tree().quit(failures.size())
