#pragma once

#include "body/controls.hpp"
#include "body/debug_lines.hpp"
#include "body/pilot.hpp"
#include "body/proxy.hpp"
#include "glue/classes.hpp"
#include "level/level.hpp"
#include "settings/settings_resource.hpp"
#include "surefoot/character.hpp"
#include "surefoot/crowd.hpp"
#include "surefoot/presentation/frame.hpp"
#include "surefoot/snapshot.hpp"

namespace surefoot::godot {

/// SurefootBody3D. The methods that scripts call are described in body_class.cpp, which declares them to
/// Godot.
class Body final : public Instance, private Stepper {
 public:
  static void register_class();

  ~Body() override { leave_level(); }
  void notify(int notification) override;
  std::vector<std::string> configuration_warnings() override;
  [[nodiscard]] NodeValue node_of(ColliderId collider) const;
  [[nodiscard]] const Pilot* pilot() const { return pilot_; }
  void set_pilot(Pilot* pilot) { pilot_ = pilot; }

  /// What a camera or a rig reads in one drawn frame. The world has no other characters in it.
  struct Drawn {
    const Character* character;
    LayeredWorld::View world;
    presentation::Frame frame;
  };
  /// If the node cannot be shown, this logs why and returns nothing.
  static std::optional<Drawn> drawn(const Variant& node, double dt);

 private:
  /// Marks the level as busy, and keeps it alive, while the character moves or runs a script's ability.
  class Busy {
   public:
    explicit Busy(std::shared_ptr<Level> level) : level_{std::move(level)} { level_->is_busy = true; }
    Busy(const Busy&) = delete;
    Busy(Busy&&) = delete;
    Busy& operator=(const Busy&) = delete;
    Busy& operator=(Busy&&) = delete;
    ~Busy() { level_->is_busy = false; }

   private:
    std::shared_ptr<Level> level_;
  };

  /// What `move_and_step` keeps from one move to the next.
  struct MotorState {
    MoveResult result{};
    PlacedHull hull{};
    Vec3 ground_velocity{};
    bool is_sensed = false;
    bool was_crushed = false;
  };

  // body.cpp: the node's life, its settings, and its transform.
  static void on_settings_changed(std::uint64_t body, const Variant& argument);
  static void declare_properties(ClassBuilder& builder);
  static void declare_controls(ClassBuilder& builder);
  static void declare_requests(ClassBuilder& builder);
  static void declare_queries(ClassBuilder& builder);
  static void declare_signals(ClassBuilder& builder);
  void enter_level();
  void leave_level();
  void show_in_editor();
  /// Logs an error with the node's path, and returns false.
  bool fail(const std::string& message) const;
  /// Whether the character can be changed now. If not, it logs why.
  bool can_act(const char* method);
  /// The character. It is made when it is first needed, at the node's position.
  Character& character();
  /// The same, after any change that the game has made to the settings, the transform or the velocity.
  Character& current();
  void follow_settings();
  void follow_node();
  /// Whether only a parent has moved the node, and the character's ground has moved with that parent.
  [[nodiscard]] bool is_moved_with_ground(const Transform3D& transform);
  void read_exceptions();
  [[nodiscard]] Transform3D read_transform() const;
  /// Copies the character to the node. `jumped` says that it did not travel there.
  void write_node(bool jumped = false);
  void write_pose(const Pose& node, const PlacedHull& placed, Vec3 velocity);
  [[nodiscard]] Surroundings surroundings(const Level& level) const;
  [[nodiscard]] SettingsValue settings() const { return SettingsValue{settings_}; }
  void set_settings(const SettingsValue& settings);
  void set_debug_draw(bool enabled);
  void set_push_force(double force);

  // body_step.cpp: the two kinds of tick.
  void step_automatically(double dt) override;
  void join_traffic(NavTraffic& traffic) const override;
  void step(double dt);
  /// The pilot's input, or else the game's.
  const Input& take_input(Level& level, const Surroundings& around, double dt);
  bool move_and_step(double dt);
  void run_tick(double dt);
  /// Brings the level up to date around the hull. Returns the movers whose motion must be restored
  /// afterwards.
  std::vector<MoverPose> begin_step(Level& level, Vec3 velocity, double dt);
  /// Pushes rigid bodies, and eases the character out of others.
  void touch_others(Level& level, const Surroundings& around, double dt);
  /// It changes with each teleport or respawn.
  std::uint8_t jump_count();
  /// Shows the tick's result on the node, and emits its signals.
  void finish_tick(std::uint8_t jumps_before, double dt);
  MoveResult run_motor(const Level& level, const Pose& feet, Vec3 velocity, double dt);
  void draw_debug(const Pose& feet, const Hull& hull);

  // body_riding.cpp: a rider's tick steps its mount too.
  /// The character of this level that has the id, or null.
  [[nodiscard]] Body* body_of(ColliderId id) const;
  /// The body that the character rides, or that this tick's input may get it on.
  Body* find_mount();
  /// Whether a rider runs this frame's tick of the character.
  bool waits_for_rider();
  /// Returns false if the character has not got on, in which case the mount is left as it was.
  bool step_with(Body& mount, Level& level, const Input& input, double dt);
  NodeValue seat_node() { return node_of(character().seat()); }
  NodeValue rider_node() { return node_of(character().rider()); }

  // body_signals.cpp
  void emit_event(const Event& event);
  void emit_events();
  void emit_refusals();
  [[nodiscard]] std::string text_of(Name name) const;
  [[nodiscard]] std::string words_for(const Refusal& refusal) const;

  // body_control.cpp: input and requests.
  /// The Name of a button or an ability. It logs an error, once, and returns no name if the settings lack it.
  Name checked_name(const NameValue& text, bool is_button);
  /// The same for a button, which may also be one of the mount's.
  Name button_named(const NameValue& text);
  [[nodiscard]] Vector2 move_input() const;
  void set_move_input(Vector2 move);
  double view_yaw();
  void set_view_yaw(double radians);
  double view_pitch();
  void set_view_pitch(double radians);
  void set_button(const NameValue& name, bool down);
  void press_button(const NameValue& name);
  void set_axis(const std::string& name, double value);
  void lock_on(Vec3 point);
  void release_lock_on() { controls_.input.lock_on.reset(); }
  void set_root_motion(Vec3 translation, double yaw);
  void set_clip_time(double time);
  bool request(const char* method, const Request& wanted, const std::string& name);
  bool start_ability(const std::string& name, bool force, Vec3 point, Vec3 direction, double number,
                     const NodeValue& on);
  bool stop_ability(const std::string& name, bool force);
  bool set_overlay(const std::string& name, bool on);
  bool react(const std::string& name);
  bool modify(Action action, const std::string& name, const std::string& stat, double amount, double seconds);
  bool multiply_stat(const std::string& name, const std::string& stat, double factor, double seconds);
  bool add_to_stat(const std::string& name, const std::string& stat, double amount, double seconds);
  bool move_to(const std::string& name, Vec3 point, double seconds, Vec3 facing, const NodeValue& on);
  bool jump_to(const std::string& name, Vec3 point, double height, const NodeValue& on);
  bool move_at(const std::string& name, Vec3 velocity, double seconds, bool replace);
  bool push_from(const std::string& name, Vec3 centre, double speed, double radius, double seconds);
  bool remove_effect(const std::string& name);
  std::string why_not(const NameValue& ability);
  void teleport(Vec3 position);
  void add_impulse(Vec3 change);
  void set_up(Vec3 up);
  void set_spawn(Vec3 position, double yaw);
  void respawn();
  void ignore(const NodeValue& body, bool ignored);
  [[nodiscard]] ColliderId collider_of(const Variant& node) const;

  // body_queries.cpp
  [[nodiscard]] const MoveResult& last_move();
  bool is_grounded();
  bool is_touching_wall() { return last_move().hit_wall; }
  bool is_touching_ceiling() { return last_move().hit_ceiling; }
  Vec3 ground_normal() { return last_move().ground.normal; }
  NodeValue ground_node() { return node_of(last_move().ground.collider); }
  Vec3 ground_velocity();
  Array contacts();
  bool is_active(const NameValue& ability);
  bool is_overlay_on(const std::string& overlay) { return character().overlay_on(Name{overlay}); }
  bool is_in_zone(const std::string& kind) { return character().view().in_zone(Name{kind}); }
  bool has_effect(const std::string& name);
  std::vector<std::string> active_abilities();
  std::vector<std::string> buttons();
  std::string refusal(const NameValue& ability);
  Dictionary ability_state(const NameValue& ability);
  Dictionary animator();
  double stamina() { return character().condition().stamina; }
  bool is_invulnerable() { return character().condition().invulnerable; }
  double hull_height();
  double hull_radius();
  double hull_length() { return current().hull().length; }
  double body_pitch() { return to_radians(character().body_pitch()); }
  Pose drawn_feet();
  [[nodiscard]] double frame_fraction() const;
  Transform3D model_transform();
  Transform3D view_transform();

  // body_state.cpp
  Bytes snapshot(SnapshotForm form);
  ByteArray state() { return ByteArray{Variant::of_bytes(snapshot(SnapshotForm::compact))}; }
  ByteArray save_state() { return ByteArray{Variant::of_bytes(snapshot(SnapshotForm::full))}; }
  void set_state(const ByteArray& bytes);

  template <auto Member>
  [[nodiscard]] auto get() const {
    return this->*Member;
  }
  void set_auto_step(bool enabled) { auto_step_ = enabled; }
  [[nodiscard]] double push_force() const { return strength_.max_force; }

  struct KnownName {
    Variant text;
    Name name;
    bool is_button = false;
  };

  // What each tick uses comes first, so that it shares few cache lines.
  /// Null while the node is outside the tree, and in the editor.
  std::shared_ptr<Level> level_;
  SettingsResource* resource_ = nullptr;
  std::uint64_t settings_revision_ = 0;
  /// The mirror's tick in which the character last stepped.
  std::uint64_t last_tick_ = 0;
  std::uint32_t steps_ = 0;
  bool auto_step_ = true;
  bool debug_draw_ = false;
  bool is_rewound_ = false;
  bool children_changed_ = true;
  /// Whether the last tick's input came from the pilot, and asked for a move.
  bool is_piloted_on_ = false;
  /// The level's frame in which a rider ran the character's last tick, or 0.
  std::uint64_t ridden_frame_ = 0;
  Pilot* pilot_ = nullptr;
  /// What the node was last given. Any difference is the game's doing.
  Transform3D written_transform_{};
  Transform3D written_local_{};
  Vec3f written_velocity_{};
  ColliderId last_ground_ = no_collider;
  Occupant occupant_{};
  std::vector<MoverPose> movers_;
  std::vector<KnownName> known_names_;
  const StringName stepped_signal_{"stepped"};
  Proxy proxy_;
  /// It is set while the game moves the body with `move_and_step`.
  std::unique_ptr<MotorState> motor_;
  Controls controls_;
  std::optional<Character> character_;

  /// The character and its mount, during a tick.
  std::optional<Crowd> pair_;
  Variant settings_;
  Strength strength_{};
  std::string last_refusal_;
  DebugLines lines_;
  DebugSink debug_sink_;
};

}  // namespace surefoot::godot
