// A body's state as bytes: a version, the count of nearby movers, their keys and poses, and the character's
// snapshot. Numbers are little-endian.
#include <bit>
#include <cstring>

#include "body/body.hpp"
#include "glue/engine.hpp"

namespace surefoot::godot {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint8_t state_version = 1;
constexpr std::size_t state_header_bytes = 2;
constexpr std::size_t max_saved_movers = 255;
constexpr std::size_t mover_bytes = sizeof(MoverPose::key) + sizeof(Pose);

struct SavedState {
  std::vector<MoverPose> movers;
  CharacterState character;
};

Result<SavedState> read_state(ByteView bytes, const Blueprint& blueprint) {
  if (bytes.size() < state_header_bytes || bytes.size() < state_header_bytes + bytes[1] * mover_bytes) {
    return Error{"it is too short to be a state"};
  }
  if (bytes[0] != state_version) {
    return Error{"it is not a state, or it comes from a later release of Surefoot"};
  }
  std::vector<MoverPose> movers(bytes[1]);
  bytes = bytes.subspan(state_header_bytes);
  for (MoverPose& mover : movers) {
    std::memcpy(&mover.key, bytes.data(), sizeof mover.key);
    std::memcpy(static_cast<void*>(&mover.pose), &bytes[sizeof mover.key], sizeof mover.pose);
    bytes = bytes.subspan(mover_bytes);
    if (!is_finite(transform_of(mover.pose))) {
      return Error{"a mover's pose is not finite"};
    }
  }
  const Result<CharacterState> character = read_snapshot(bytes, blueprint);
  return character ? Result<SavedState>{{movers, *character}} : character.error();
}

}  // namespace

Bytes Body::snapshot(SnapshotForm form) {
  const std::size_t count = std::min(movers_.size(), max_saved_movers);
  Bytes bytes(state_header_bytes + count * mover_bytes);
  bytes[0] = state_version;
  bytes[1] = static_cast<std::uint8_t>(count);
  for (std::size_t i = 0; i < count; ++i) {
    std::uint8_t* place = &bytes[state_header_bytes + i * mover_bytes];
    std::memcpy(place, &movers_[i].key, sizeof movers_[i].key);
    std::memcpy(place + sizeof movers_[i].key, &movers_[i].pose, sizeof(Pose));
  }
  Character& own = current();
  if (motor_ && level_) {
    // The character takes no part in `move_and_step`, so it is used to carry the motor's state.
    const Transform3D transform = read_transform();
    const bool is_in_place = motor_->is_sensed && transform.origin == written_transform_.origin;
    CharacterState state = own.state();
    state.position =
        is_in_place ? motor_->result.position : transform.origin + basis_of(transform) * motor_->hull.feet;
    state.velocity = engine::body_velocity.call<Vec3f>(handle());
    state.foothold = motor_->result.ground;
    state.mark(CharacterState::sensed, is_in_place);
    state.mark(CharacterState::stuck, motor_->result.stuck);
    state.mark(CharacterState::crushed, motor_->was_crushed);
    own.restore(state);
  }
  const Bytes rest = write_snapshot(own, form);
  bytes.insert(bytes.end(), rest.begin(), rest.end());
  return bytes;
}

void Body::set_state(const ByteArray& bytes) {
  if (!can_act("Setting the state")) {
    return;
  }
  Character& own = current();
  const Result<SavedState> saved = read_state(bytes.bytes(), own.blueprint());
  if (!saved) {
    fail("the state cannot be restored: " + saved.error().message);
    return;
  }
  const CharacterState& state = saved->character;
  own.restore(state);
  movers_ = saved->movers;
  is_rewound_ = true;
  if (!motor_ || !level_) {
    write_node();
    return;
  }
  motor_->result = own.last_move();
  motor_->result.position = state.position;
  motor_->result.stuck = state.has(CharacterState::stuck);
  motor_->was_crushed = state.has(CharacterState::crushed);
  motor_->is_sensed = state.has(CharacterState::sensed);
  self().set("global_position", state.position - basis_of(read_transform()) * motor_->hull.feet);
  self().set("velocity", state.velocity);
  written_transform_ = read_transform();
}

}  // namespace surefoot::godot
