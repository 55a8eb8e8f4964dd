// How SurefootBody3D appears in Godot.
#include "body/body.hpp"

namespace surefoot::godot {

void Body::register_class() {
  ClassBuilder builder{{
      .name = "SurefootBody3D",
      .parent = "CharacterBody3D",
      .summary = "A character that walks, takes stairs, jumps, crouches, climbs and swims.",
      .description =
          "Give it [member settings] and input, and it moves itself once in each physics frame, after every "
          "script's [method Node._physics_process]. Its origin is at its feet, and it needs no collision "
          "shape.\n"
          "[codeblock]\n"
          "extends SurefootBody3D\n\n"
          "func _physics_process(_delta: float) -> void:\n"
          "\tmove_input = Input.get_vector(\"ui_left\", \"ui_right\", \"ui_down\", \"ui_up\")\n"
          "\tset_button(\"jump\", Input.is_action_pressed(\"ui_accept\"))\n"
          "[/codeblock]\n"
          "To keep a movement script of your own, call [method move_and_step] in place of "
          "[method CharacterBody3D.move_and_slide].\n"
          "Setting the node's position teleports the character, turning the node turns it, and "
          "[member CharacterBody3D.velocity] can be read and set. Use [method is_grounded] in place of "
          "[method CharacterBody3D.is_on_floor], which only [method CharacterBody3D.move_and_slide] "
          "updates.\n"
          "See [Surefoot] for water, ladders and other zones.",
      .make = make_instance<Body>,
  }};
  declare_properties(builder);
  declare_controls(builder);
  declare_requests(builder);
  declare_queries(builder);
  declare_signals(builder);
}

void Body::declare_properties(ClassBuilder& builder) {
  constexpr std::uint32_t edited = usages::stored | usages::shown;
  builder.property<&Body::settings, &Body::set_settings>(
      "settings",
      "The character's size, movement and abilities. With none, it uses the preset [code]default[/code]. A "
      "change "
      "during play stops the running abilities, and keeps the position and the velocity.",
      edited, hints::resource, "SurefootSettings");
  builder.property<&Body::get<&Body::auto_step_>, &Body::set_auto_step>(
      "auto_step",
      "If true, the character steps once in each physics frame. Calling [method step] or [method "
      "move_and_step] "
      "turns it off.",
      edited);
  builder.property<&Body::push_force, &Body::set_push_force>(
      "push_force", "The largest force with which the character pushes rigid bodies.", edited, hints::range,
      "0,5000,1,or_greater,suffix:N");
  builder.property<&Body::get<&Body::debug_draw_>, &Body::set_debug_draw>(
      "debug_draw", "Draws the hull, the contacts and the abilities' probes during play.", edited);
  builder.property<&Body::move_input, &Body::set_move_input>(
      "move_input",
      "The movement stick: x is right and y is forward, relative to [member view_yaw]. A length over 1 "
      "counts as 1.");
  builder.property<&Body::view_yaw, &Body::set_view_yaw>(
      "view_yaw",
      "The direction of the view, in radians to the left. A platform that turns also turns the view.");
  builder.property<&Body::view_pitch, &Body::set_view_pitch>(
      "view_pitch", "The pitch of the view, in radians upward. Swimming and flying follow it.");
  builder.property<&Body::state, &Body::set_state>(
      "state",
      "Everything that the next tick depends on, apart from the input and the level. Setting it rewinds the "
      "character. It suits rollback and networks, and opens only under settings with the same abilities.");
}

void Body::declare_controls(ClassBuilder& builder) {
  builder.method<&Body::step>("step delta", "Runs one tick now. It may be called many times in one frame.");
  builder.method<&Body::move_and_step>(
      "move_and_step delta",
      "A replacement for [method CharacterBody3D.move_and_slide] that takes stairs and does not snag. It "
      "moves by "
      "[member CharacterBody3D.velocity], updates it, and returns whether the body hit anything. No gravity, "
      "input or "
      "ability applies.\nThe hull is that of a [CollisionShape3D] child, if there is one. "
      "[member CharacterBody3D.floor_max_angle] and [member CharacterBody3D.up_direction] apply, and the "
      "step height "
      "comes from [member settings]. A [param delta] of 0 means that of the present frame.",
      {0.0});
  builder.method<&Body::set_button>(
      "set_button name down",
      "Presses or releases a button, such as [code]jump[/code]. A press lasts for at "
      "least one tick. See [method get_buttons].");
  builder.method<&Body::press_button>("press_button name", "Holds a button for the next tick only.");
  builder.method<&Body::set_axis>(
      "set_axis name value",
      "Sets an analogue input. While it is not 0, the button of that name is down too.");
  builder.method<&Body::lock_on>("lock_on point", "Faces a point, whichever way the character travels.");
  builder.method<&Body::release_lock_on>("release_lock_on", "Ends [method lock_on].");
  builder.method<&Body::set_root_motion>(
      "set_root_motion translation yaw",
      "Gives the next tick an animation's root motion, in the character's own space, where -Z is forward.",
      {0.0});
  builder.method<&Body::set_clip_time>("set_clip_time time",
                                       "Gives the next tick the playing clip's normalized time.");
  builder.method<&Body::teleport>("teleport position",
                                  "Puts the character elsewhere, and keeps its velocity.");
  builder.method<&Body::add_impulse>("add_impulse change",
                                     "Adds velocity (m/s) that air control, jumps and rolls do not cancel.");
  builder.method<&Body::set_up>(
      "set_up direction", "Sets the up direction outside gravity zones. A zero vector restores the setting.");
  builder.method<&Body::set_spawn>("set_spawn position yaw",
                                   "Sets where the character respawns. At first that is where it started.",
                                   {0.0});
  builder.method<&Body::respawn>("respawn", "Returns the character to its spawn point, at rest.");
  builder.method<&Body::ignore>("ignore body ignored",
                                "Lets the character pass through a body from the next tick. [method "
                                "PhysicsBody3D.add_collision_exception_with] "
                                "does the same within 32 ticks. The exceptions can cover up to 8 shapes.",
                                {true});
  builder.method<&Body::save_state>(
      "save_state",
      "Returns a larger form of [member state] for saved games. It still opens after "
      "abilities have been added or retuned. Assign it to [member state].");
}

void Body::declare_requests(ClassBuilder& builder) {
  builder.method<&Body::start_ability>(
      "start_ability name force point direction number on",
      "Starts an ability now, and returns whether it started. If not, [method get_last_refusal] says why. "
      "The ability can read the last four arguments, as a knockback does its direction and speed, and a "
      "swing does its anchor. If the point is on a moving body, pass that body as [param on].",
      {false, Vec3{}, Vec3{}, 0.0, Variant{}});
  builder.method<&Body::stop_ability>("stop_ability name force",
                                      "Stops an ability now, and returns whether it stopped.", {false});
  builder.method<&Body::set_overlay>("set_overlay name on",
                                     "Switches an overlay, which is a named set of replacement settings.");
  builder.method<&Body::react>("react name", "Fires one of the reactions in the settings.");
  builder.method<&Body::multiply_stat>("multiply_stat name stat factor seconds",
                                       "Adds a modifier under a name of your choice. [param stat] is "
                                       "[code]speed[/code], [code]acceleration[/code], "
                                       "[code]deceleration[/code], [code]air_acceleration[/code], "
                                       "[code]turn_speed[/code], [code]gravity[/code], "
                                       "[code]max_fall_speed[/code] or [code]jump_speed[/code]. With 0 "
                                       "seconds it lasts until [method remove_effect].",
                                       {0.0});
  builder.method<&Body::add_to_stat>(
      "add_to_stat name stat amount seconds",
      "Like [method multiply_stat], but adds an amount in the stat's own unit.", {0.0});
  builder.method<&Body::move_to>("move_to name point seconds facing on",
                                 "Starts a layered move that takes the feet to a point, with collision. If "
                                 "the point is on a moving body, pass "
                                 "that body as [param on].",
                                 {Vec3{}, Variant{}});
  builder.method<&Body::jump_to>(
      "jump_to name point height on",
      "Starts a layered move that jumps to a point, in an arc [param height] above it.", {Variant{}});
  builder.method<&Body::move_at>(
      "move_at name velocity seconds replace",
      "Starts a layered move that adds to the character's own movement, or replaces it.", {false});
  builder.method<&Body::push_from>(
      "push_from name centre speed radius seconds",
      "Starts a layered move away from a centre, whose speed falls to 0 at the radius.");
  builder.method<&Body::remove_effect>("remove_effect name",
                                       "Ends every modifier and layered move of this name.");
  builder.method<&Body::has_effect>("has_effect name",
                                    "Whether there is a modifier or layered move of this name.");
  builder.method<&Body::why_not>(
      "why_not ability", "Says why an ability could not start now, or returns an empty string if it could.");
  builder.method<&Body::refusal>(
      "get_refusal ability",
      "Says why a button or zone did not start or stop an ability in the last tick, if so.");
  builder.method<&Body::get<&Body::last_refusal_>>(
      "get_last_refusal", "Says why the last request, such as [method start_ability], returned false.");
}

void Body::declare_queries(ClassBuilder& builder) {
  builder.method<&Body::is_grounded>("is_grounded", "Whether the character stands on walkable ground.");
  builder.method<&Body::is_touching_wall>("is_touching_wall", "Whether the last move met a wall.");
  builder.method<&Body::is_touching_ceiling>("is_touching_ceiling", "Whether the last move met a ceiling.");
  builder.method<&Body::ground_normal>("get_ground_normal", "The normal of the ground, or zero in the air.");
  builder.method<&Body::ground_node>("get_ground_node", "The node under the feet, or null.");
  builder.method<&Body::ground_velocity>("get_ground_velocity",
                                         "The velocity of what carries the character. "
                                         "[member CharacterBody3D.velocity] is relative to it.");
  builder.method<&Body::contacts>(
      "get_contacts",
      "What the last move ran into, as dictionaries with a [code]position[/code], a "
      "[code]normal[/code] and a [code]collider[/code].");
  builder.method<&Body::is_active>("is_active ability", "Whether an ability is running.");
  builder.method<&Body::active_abilities>("get_active_abilities",
                                          "The running abilities, highest priority first.");
  builder.method<&Body::is_overlay_on>("is_overlay_on name", "Whether an overlay is on.");
  builder.method<&Body::is_in_zone>("is_in_zone kind", "Whether the character is in a zone of this kind.");
  builder.method<&Body::buttons>("get_buttons",
                                 "The buttons that the character's abilities use, and its mount's.");
  builder.method<&Body::ability_state>("get_ability_state ability",
                                       "This character's values of the variables of a [SurefootAbility].");
  builder.method<&Body::animator>(
      "get_animator",
      "Parameters for an [AnimationTree]: [code]state_name[/code], [code]state[/code], "
      "[code]enter_status[/code], "
      "[code]speed[/code], [code]vertical_speed[/code], [code]forward[/code], [code]sideways[/code], "
      "[code]moving[/code], [code]pitch[/code], [code]height[/code] (the stance, where 0 is standing), "
      "[code]ability_index[/code], [code]ability_int_data[/code], [code]ability_float_data[/code], "
      "[code]ability_changed[/code], [code]gait[/code] (of a long body), and [code]hands[/code] (a point on "
      "the ledge, or null).");
  builder.method<&Body::stamina>("get_stamina", "The fraction of stamina that is left.");
  builder.method<&Body::is_invulnerable>("is_invulnerable",
                                         "Whether an ability, such as a roll, protects it.");
  builder.method<&Body::hull_height>("get_hull_height", "The hull's present height (m).");
  builder.method<&Body::hull_radius>("get_hull_radius", "The hull's present radius (m).");
  builder.method<&Body::hull_length>("get_hull_length",
                                     "A long body's length (m). It is 0 for an upright hull.");
  builder.method<&Body::body_pitch>("get_body_pitch",
                                    "A long body's pitch, in radians. Positive is nose up.");
  builder.method<&Body::seat_node>("get_seat",
                                   "The character that this one rides, the body that it sits on, or null.");
  builder.method<&Body::rider_node>("get_rider", "The character that rides this one, or null.");
  builder.method<&Body::model_transform>(
      "get_model_transform",
      "Where to draw the model in this frame. It is interpolated between "
      "ticks, smoothed over steps, and pitched with a long body. Call it in "
      "[method Node._process].");
  builder.method<&Body::view_transform>(
      "get_view_transform",
      "Where a first-person camera belongs in this frame: at the eyes, and turned by [member view_yaw] and "
      "[member view_pitch]. It is smoothed like [method get_model_transform].");
}

}  // namespace surefoot::godot
