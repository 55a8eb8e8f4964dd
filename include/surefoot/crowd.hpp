#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "surefoot/character.hpp"
#include "surefoot/jobs.hpp"
#include "surefoot/result.hpp"

namespace surefoot {

struct CrowdSettings {
  /// If false, a character that comes down on another slides off.
  bool stand_on_heads = false;
  /// How fast characters that overlap, as after spawning on one spot, are eased apart (m/s). With 0 they stay
  /// overlapped.
  double separation_speed = 3;
};

/// How a character appears to the others.
struct Member {
  /// Identifies the character in contacts, in footholds and for `Character::ignore`. No collider of the world
  /// may have the same id. By default, the crowd picks the lowest unused id from `Crowd::first_id` up.
  ColliderId id = no_collider;
  /// Two characters block each other only if each has the other's layer among its solid ones.
  Name layer = default_layer;
};

struct MemberState {
  ColliderId id = no_collider;
  CharacterState state{};
};

/// Everything that a crowd's next tick depends on, in rising order of id.
using CrowdState = std::vector<MemberState>;

/// A whole crowd at one tick: its members with their settings, states, ignored colliders and inputs. Unlike a
/// CrowdState, it can be restored after members have joined or left.
class CrowdCheckpoint {
 private:
  friend class Crowd;

  std::vector<Character> characters_;
  std::vector<Input> inputs_;
  std::vector<ColliderId> ids_;
  std::vector<Name> layers_;
};

/// Characters that block each other. The result of a tick depends neither on the threads that ran it nor on
/// the order in which the characters are stored.
class Crowd {
 public:
  static constexpr ColliderId first_id = 0x80000000U;

  Crowd();
  /// A copy is a second crowd in the same state, with the same members and inputs.
  Crowd(const Crowd& other);
  Crowd(Crowd&& other) noexcept;
  Crowd& operator=(const Crowd& other);
  Crowd& operator=(Crowd&& other) noexcept;
  ~Crowd();

  [[nodiscard]] const CrowdSettings& settings() const;
  Status configure(const CrowdSettings& settings);

  /// Appends the character to the lists below, and returns its id.
  Result<ColliderId> add(Character character, const Member& member = {});
  /// Removes a character, and moves the last character into its place in the lists.
  Status remove(ColliderId id);

  // Parallel lists. They, and pointers into them, are valid until a character is added or removed.
  [[nodiscard]] std::span<const ColliderId> ids() const;
  [[nodiscard]] std::span<const Name> layers() const;
  [[nodiscard]] std::span<Character> characters();
  [[nodiscard]] std::span<const Character> characters() const;
  /// Each character's input. It is used on every tick until the game changes it.
  [[nodiscard]] std::span<Input> inputs();

  [[nodiscard]] std::size_t size() const { return ids().size(); }
  /// A character's index in the lists.
  [[nodiscard]] std::optional<std::size_t> index_of(ColliderId id) const;
  // Each of these is null when there is no such character.
  [[nodiscard]] Character* character(ColliderId id);
  [[nodiscard]] const Character* character(ColliderId id) const;
  [[nodiscard]] Input* input(ColliderId id);

  /// Runs one tick of every character, and allocates nothing. Each character keeps its own events. Without
  /// `jobs`, all the work runs on the calling thread.
  void step(const GeometrySource& world, double dt, JobSystem* jobs = nullptr);

  /// Copies the state of every character, reusing the memory that `out` has.
  void save(CrowdState& out) const;
  /// Fails, and changes nothing, unless the crowd has the same members as when it was saved.
  Status restore(const CrowdState& saved);
  /// Copies everything but the crowd's own settings, reusing the memory that `out` has.
  void save(CrowdCheckpoint& out) const;
  /// Members that have joined since are removed, and those that have left come back.
  void restore(const CrowdCheckpoint& saved);
  /// A hash of all ids and states. It is the same on every platform.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  struct Contents;
  std::unique_ptr<Contents> contents_;
};

}  // namespace surefoot
