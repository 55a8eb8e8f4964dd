@tool
extends EditorProperty
## Edits a list of names as one line, with commas between them.

var _line: LineEdit = LineEdit.new()


func _init() -> void:
	_line.placeholder_text = "none"
	_line.editing_toggled.connect(_on_editing_toggled)
	add_child(_line)
	add_focusable(_line)


func _update_property() -> void:
	_line.text = ", ".join(get_edited_object().get(get_edited_property()))


func _set_read_only(is_locked: bool) -> void:
	_line.editable = not is_locked


func _on_editing_toggled(is_editing: bool) -> void:
	var names: PackedStringArray = _line.text.replace(",", " ").split(" ", false)
	if not is_editing and names != get_edited_object().get(get_edited_property()):
		emit_changed(get_edited_property(), names)
