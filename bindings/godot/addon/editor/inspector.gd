@tool
extends EditorInspectorPlugin
## Adds help, and buttons that add and remove abilities and ledge profiles, to the inspector of a [SurefootSettings].

const NamesProperty: GDScript = preload("names_property.gd")
const Toolbar: GDScript = preload("toolbar.gd")

## The groups, such as [code]abilities.jump[/code], whose first setting has not been shown yet.
var _groups: PackedStringArray
var _toolbar: Toolbar


func _can_handle(object: Object) -> bool:
	return object is SurefootSettings


func _parse_begin(object: Object) -> void:
	var settings: SurefootSettings = object
	_groups = settings.get_groups()
	_toolbar = Toolbar.new(settings)
	add_custom_control(_toolbar)


func _parse_property(
	object: Object, type: Variant.Type, path: String, _hint: PropertyHint, _text: String, _usage: int, _wide: bool
) -> bool:
	var settings: SurefootSettings = object
	var key: String = path.replace("/", ".")
	var description: Dictionary = settings.describe_setting(key)
	if description.is_empty():
		return false
	for group: String in _groups:
		if key.begins_with(group + "."):
			_groups.erase(group)
			add_custom_control(_toolbar.make_group_buttons(group))
			break
	var is_list: bool = type == TYPE_PACKED_STRING_ARRAY
	if is_list:
		add_property_editor(path, NamesProperty.new())
	if Toolbar.shows_help():
		add_property_editor(path, _make_help(description.summary), not is_list)
	return is_list


func _make_help(text: String) -> Control:
	var theme: Theme = EditorInterface.get_editor_theme()
	var label: Label = Label.new()
	label.text = text.replace("`", "")
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.modulate.a = 0.65
	label.add_theme_constant_override(&"line_spacing", -2)
	label.add_theme_font_size_override(&"font_size", roundi(theme.get_font_size(&"main_size", &"EditorFonts") * 0.85))
	return label
