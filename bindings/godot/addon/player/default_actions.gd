extends RefCounted
## The keys and gamepad controls of the actions that a project has not defined itself.

const KEYS: Dictionary[StringName, Array] = {
	&"move_forward": [KEY_W, KEY_UP],
	&"move_back": [KEY_S, KEY_DOWN],
	&"move_left": [KEY_A, KEY_LEFT],
	&"move_right": [KEY_D, KEY_RIGHT],
	&"jump": [KEY_SPACE],
	&"run": [KEY_SHIFT],
	&"sprint": [KEY_SHIFT],
	&"walk": [KEY_SHIFT],
	&"crouch": [KEY_C, KEY_CTRL],
	&"crawl": [KEY_Z],
	&"dash": [KEY_Q],
	&"roll": [KEY_Q],
	&"fly": [KEY_F],
	&"glide": [KEY_F],
	&"grab": [KEY_E],
	&"mount": [KEY_E],
	&"drop": [KEY_X],
	&"rope_up": [KEY_1],
	&"rope_down": [KEY_2],
}

const GAMEPAD_BUTTONS: Dictionary[StringName, JoyButton] = {
	&"jump": JOY_BUTTON_A,
	&"run": JOY_BUTTON_LEFT_STICK,
	&"sprint": JOY_BUTTON_LEFT_STICK,
	&"walk": JOY_BUTTON_LEFT_STICK,
	&"crouch": JOY_BUTTON_B,
	&"crawl": JOY_BUTTON_DPAD_DOWN,
	&"dash": JOY_BUTTON_X,
	&"roll": JOY_BUTTON_X,
	&"fly": JOY_BUTTON_Y,
	&"glide": JOY_BUTTON_Y,
	&"grab": JOY_BUTTON_DPAD_LEFT,
	&"mount": JOY_BUTTON_DPAD_LEFT,
	&"drop": JOY_BUTTON_DPAD_RIGHT,
	&"rope_up": JOY_BUTTON_RIGHT_SHOULDER,
	&"rope_down": JOY_BUTTON_LEFT_SHOULDER,
}

## The actions at the negative and the positive end of each axis.
const GAMEPAD_AXES: Dictionary[JoyAxis, Array] = {
	JOY_AXIS_LEFT_X: [&"move_left", &"move_right"],
	JOY_AXIS_LEFT_Y: [&"move_forward", &"move_back"],
	JOY_AXIS_RIGHT_X: [&"look_left", &"look_right"],
	JOY_AXIS_RIGHT_Y: [&"look_up", &"look_down"],
}


static func add_missing() -> void:
	var events: Dictionary[StringName, Array] = {}
	for action: StringName in KEYS:
		for code: Key in KEYS[action]:
			var key: InputEventKey = InputEventKey.new()
			key.physical_keycode = code
			events.get_or_add(action, []).append(key)
	for action: StringName in GAMEPAD_BUTTONS:
		var button: InputEventJoypadButton = InputEventJoypadButton.new()
		button.button_index = GAMEPAD_BUTTONS[action]
		events.get_or_add(action, []).append(button)
	for axis: JoyAxis in GAMEPAD_AXES:
		for end: int in 2:
			var motion: InputEventJoypadMotion = InputEventJoypadMotion.new()
			motion.axis = axis
			motion.axis_value = 2.0 * end - 1.0
			events.get_or_add(GAMEPAD_AXES[axis][end], []).append(motion)
	for action: StringName in events:
		if not InputMap.has_action(action):
			InputMap.add_action(action)
			for event: InputEvent in events[action]:
				InputMap.action_add_event(action, event)
