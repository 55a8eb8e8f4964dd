@tool
extends VBoxContainer
## The buttons at the top of a [SurefootSettings] in the inspector, and the edits that they make.

## Together these hold all the settings, so restoring them undoes any edit.
const STORED: Array[StringName] = [&"preset", &"removed", &"changes"]

var _settings: SurefootSettings
var _problems: Label = Label.new()


static func shows_help() -> bool:
	return EditorInterface.get_editor_settings().get_project_metadata("surefoot", "show_help", true)


func _init(settings: SurefootSettings = null) -> void:
	if settings == null:
		return
	_settings = settings
	var row: HFlowContainer = HFlowContainer.new()
	row.add_child(_make_ability_menu())
	row.add_child(_make_button("", &"Load", _choose_file.bind(false), "Load a Surefoot settings file (TOML)."))
	row.add_child(_make_button("", &"Save", _choose_file.bind(true), "Save as a Surefoot settings file (TOML)."))
	var help: CheckBox = CheckBox.new()
	help.text = "Help"
	help.tooltip_text = "Show what each setting means."
	help.button_pressed = shows_help()
	help.toggled.connect(_set_shows_help)
	row.add_child(help)
	add_child(row)
	_problems.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_problems.modulate = EditorInterface.get_editor_theme().get_color(&"error_color", &"Editor")
	add_child(_problems)
	settings.changed.connect(_show_problems)
	_show_problems()


## The buttons for one ability, ledge profile or other group.
func make_group_buttons(group: String) -> Control:
	var row: HFlowContainer = HFlowContainer.new()
	var remove: Callable = _edit.bind("Remove " + group, _settings.remove.bind(group))
	row.add_child(_make_button("Remove " + group.get_extension().capitalize(), &"Remove", remove))
	if _settings.get(group.replace(".", "/") + "/type") == "ledge_grab":
		row.add_child(_make_button("Add Profile", &"Add", add_profile.bind(group)))
	return row


## A second ability of one kind gets a number after its name.
func add_ability(kind: String) -> void:
	var ability: String = _unused_name("abilities.", kind)
	_edit("Add " + ability, _settings.add_ability.bind(ability, kind))


func add_profile(ability: String) -> void:
	var prefix: String = ability + ".profiles."
	_edit("Add a ledge profile", _settings.add_group.bind(prefix + _unused_name(prefix, "ledge")))


func _unused_name(prefix: String, stem: String) -> String:
	var groups: PackedStringArray = _settings.get_groups()
	var candidate: String = stem
	var number: int = 1
	while groups.has(prefix + candidate):
		number += 1
		candidate = "%s_%d" % [stem, number]
	return candidate


func _make_button(text: String, icon: StringName, action: Callable, tooltip: String = "") -> Button:
	var button: Button = Button.new()
	button.text = text
	button.tooltip_text = tooltip
	button.icon = EditorInterface.get_editor_theme().get_icon(icon, &"EditorIcons")
	button.pressed.connect(action)
	return button


func _make_ability_menu() -> MenuButton:
	var menu: MenuButton = MenuButton.new()
	menu.text = "Add Ability"
	menu.flat = false
	menu.theme_type_variation = &"Button"
	menu.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	menu.icon = EditorInterface.get_editor_theme().get_icon(&"Add", &"EditorIcons")
	var popup: PopupMenu = menu.get_popup()
	var kinds: Dictionary = _settings.get_ability_kinds()
	kinds.sort()
	for kind: String in kinds:
		popup.add_item(kind.capitalize())
		popup.set_item_tooltip(-1, kinds[kind])
	popup.index_pressed.connect(func(index: int) -> void: add_ability(kinds.keys()[index]))
	return menu


func _choose_file(saves: bool) -> void:
	var dialog: EditorFileDialog = EditorFileDialog.new()
	dialog.file_mode = EditorFileDialog.FILE_MODE_SAVE_FILE if saves else EditorFileDialog.FILE_MODE_OPEN_FILE
	dialog.access = EditorFileDialog.ACCESS_FILESYSTEM
	dialog.add_filter("*.toml", "Surefoot settings")
	dialog.file_selected.connect(_settings.save_file if saves else _load_file)
	dialog.file_selected.connect(dialog.queue_free.unbind(1))
	dialog.canceled.connect(dialog.queue_free)
	add_child(dialog)
	dialog.popup_file_dialog()


func _load_file(path: String) -> void:
	_edit("Load " + path.get_file(), _settings.load_file.bind(path))


## Makes an edit that can be undone. `change` returns whether it succeeded.
func _edit(title: String, change: Callable) -> void:
	var before: Array = STORED.map(_settings.get)
	if not change.call():
		return
	var history: EditorUndoRedoManager = EditorInterface.get_editor_undo_redo()
	history.create_action(title, UndoRedo.MERGE_DISABLE, _settings)
	for index: int in STORED.size():
		history.add_do_property(_settings, STORED[index], _settings.get(STORED[index]))
		history.add_undo_property(_settings, STORED[index], before[index])
	history.commit_action()


func _set_shows_help(shown: bool) -> void:
	EditorInterface.get_editor_settings().set_project_metadata("surefoot", "show_help", shown)
	_settings.notify_property_list_changed()


func _show_problems() -> void:
	_problems.text = "\n".join(_settings.get_problems())
	_problems.visible = not _problems.text.is_empty()
