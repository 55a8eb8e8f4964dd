#include <algorithm>

#include "rollback/difference.hpp"
#include "rollback/input_codec.hpp"
#include "rollback/values.hpp"
#include "rollback/world_codec.hpp"

namespace surefoot {
namespace {

using detail::Reader;
using detail::Record;

Settings with_only_kinds(const Settings& given) {
  Settings settings;
  for (AbilityKind& kind : given.ability_kinds()) {
    settings.add_kind(std::move(kind));
  }
  for (MovementKind& kind : given.movement_kinds()) {
    settings.add_kind(std::move(kind));
  }
  return settings;
}

/// The bits of `CharacterState::flags` that a version 1 recording knew.
constexpr std::uint16_t version_1_flags = 0x3ff;

class Player {
 public:
  Player(ByteView bytes, const ReplayOptions& options)
      : in_{open(detail::Format::recording, bytes)},
        options_{options},
        known_flags_{in_.is_version_1() ? version_1_flags : std::uint16_t{0xffff}} {}

  Result<ReplayReport> run() {
    while (!in_.at_end()) {
      take(static_cast<Record>(in_.up_to(static_cast<std::size_t>(Record::dt), "a record's kind")));
    }
    if (!character_) {
      in_.fail("it has no character");
    }
    report_.end = recorded_.position;
    if (failed_change_) {
      return *failed_change_;
    }
    return in_.ok() ? Result{std::move(report_)} : in_.error();
  }

 private:
  void take(Record record) {
    if (!character_ && (record == Record::tick || record == Record::state || record == Record::ignored)) {
      return in_.fail("it uses a character before it describes one");
    }
    switch (record) {
      case Record::tick:
        return tick(*character_);
      case Record::character:
        return describe_character();
      case Record::state:
        read_fields(in_, recorded_);
        return restore(*character_);
      case Record::ignored:
        return read_ignored();
      case Record::shape:
        return add_shape();
      case Record::add:
        return add_collider();
      case Record::remove:
        return require(world_.remove(in_.u32()));
      case Record::move:
        return move_collider();
      case Record::dt:
        dt_ = in_.f64();
    }
  }

  void require(const Status& status) {
    if (!status) {
      in_.fail(status.error().message);
    }
  }

  void describe_character() {
    Settings settings = with_only_kinds(options_.kinds);
    std::vector<Settings::Entry> entries = read_settings(in_);
    stored_roster_ = read_roster(in_);
    // The recorded states are what the replay must match, so changed settings must not convert them.
    for (detail::Roster::Slot& slot : stored_roster_.abilities) {
      slot.tuning = {};
    }
    recorded_ = blank_state();
    stored_fields_ = read_fields(in_, recorded_);
    require(in_.ok() ? settings.set(std::move(entries)) : Status{});
    if (!in_.ok()) {
      return;
    }
    const Status changed = settings.set(options_.changes);
    Result<Blueprint> blueprint = changed ? settings.compile() : changed.error();
    if (!blueprint) {
      // If the caller changed settings, the error is about those changes and not about the recording.
      failed_change_ = options_.changes.empty() ? std::nullopt : std::optional{blueprint.error()};
      return in_.fail(blueprint.error().message);
    }
    roster_ = detail::roster_of(*blueprint);
    restore(character_.emplace(*std::move(blueprint)));
    apply_ignored(*character_);
  }

  std::optional<CharacterState> recorded_for(const Character& character) {
    const Result<CharacterState> state = translate(recorded_, stored_roster_, roster_, character.blueprint());
    require(state ? Status{} : state.error());
    return in_.ok() ? std::optional{*state} : std::nullopt;
  }

  void restore(Character& character) {
    if (const std::optional<CharacterState> state = recorded_for(character)) {
      require(check_state(*state, character.blueprint()));
      character.restore(in_.ok() ? *state : character.state());
    }
  }

  void read_ignored() {
    ignored_.resize(in_.up_to(detail::Body::max_ignored, "the count of ignored colliders"));
    for (ColliderId& id : ignored_) {
      id = in_.u32();
    }
    apply_ignored(*character_);
  }

  void apply_ignored(Character& character) const {
    while (!character.ignored().empty()) {
      character.ignore(character.ignored().front(), false);
    }
    for (const ColliderId id : ignored_) {
      character.ignore(id);
    }
  }

  void add_shape() {
    if (std::optional<Shape> shape = read_shape(in_)) {
      shapes_.push_back(*std::move(shape));
    }
  }

  void add_collider() {
    Collider collider = read_description(in_);
    collider.id = in_.u32();
    collider.pose = read_valid_pose(in_);
    const std::size_t shape = in_.u32();
    if (!in_.ok() || shape >= shapes_.size()) {
      return in_.fail("a collider uses a shape that it does not hold");
    }
    const Result<ColliderId> added = world_.add(shapes_[shape], collider);
    require(added ? Status{} : added.error());
  }

  void move_collider() {
    const Collider* collider = world_.collider(in_.u32());
    if (collider == nullptr) {
      return in_.fail("it moves a collider that it does not hold");
    }
    const bool teleported = in_.flag("a mover's flag");
    const Pose to = read_valid_pose(in_);
    const Pose from = in_.flag("a mover's flag") ? read_valid_pose(in_) : collider->pose;
    if (in_.ok()) {
      require(world_.move(collider->id, from, teleported ? from : to));
      require(teleported ? world_.teleport(collider->id, to) : Status{});
    }
  }

  /// Clears what the recording could not know inside the fields that it has: newer flags, and the bytes that
  /// an ability's memory has gained at its end.
  [[nodiscard]] CharacterState without_additions(CharacterState state) const {
    state.flags &= known_flags_;
    for (std::size_t id = 0; id < roster_.abilities.size(); ++id) {
      const detail::Roster::Slot& now = roster_.abilities[id];
      const bool owns_memory = !now.shared || ((state.active >> id) & 1U) != 0;
      for (const detail::Roster::Slot& stored : stored_roster_.abilities) {
        if (owns_memory && stored.name == now.name && stored.memory_size < now.memory_size) {
          std::fill_n(state.memory.begin() + now.memory_offset + stored.memory_size,
                      now.memory_size - stored.memory_size, 0);
        }
      }
    }
    return state;
  }

  /// Replays one tick. After a difference, later ticks are still parsed, so that a corrupt recording is
  /// always refused.
  void tick(Character& character) {
    read_input(in_, input_);
    read_fields(in_, recorded_);
    ++report_.ticks;
    report_.seconds += dt_ > 0 && is_finite(dt_) ? dt_ : 0;
    const std::optional<CharacterState> expected = recorded_for(character);
    if (!expected || report_.difference) {
      return;
    }
    character.step(world_, input_, dt_);
    if (options_.watch) {
      options_.watch(report_.ticks, character, world_);
    }
    if (first_difference(*expected, character.state()) != nullptr) {
      // A field that is newer than the recording has nothing to be compared with.
      report_.difference = find_difference(without_additions(*expected), without_additions(character.state()),
                                           stored_fields_, roster_);
    }
    if (report_.difference) {
      report_.difference->tick = report_.ticks;
    }
  }

  Reader in_;
  const ReplayOptions& options_;
  std::uint16_t known_flags_;
  ReplayReport report_;
  std::optional<Error> failed_change_;

  World world_;
  std::vector<Shape> shapes_;
  std::optional<Character> character_;
  detail::Roster roster_;
  std::vector<ColliderId> ignored_;
  Input input_{};
  double dt_ = 0;

  /// The recorded state, whose masks and memory are laid out as `stored_roster_` says.
  CharacterState recorded_{};
  detail::Roster stored_roster_;
  std::uint64_t stored_fields_ = 0;
};

}  // namespace

Result<ReplayReport> replay(ByteView recording, const ReplayOptions& options) {
  return Player{recording, options}.run();
}

}  // namespace surefoot
