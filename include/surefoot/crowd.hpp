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
  /// Off: a character that comes down on another slides off.
  bool stand_on_heads = false;
  /// How fast characters that overlap, as after spawning on one spot, are eased apart (m/s). 0 leaves them.
  double separation_speed = 3;
};

/// How a character appears to the others.
struct Member {
  /// Its name in contacts and footholds, and for `Character::ignore`, so no collider of the world may have
  /// it. Left as it is, the crowd picks the lowest unused id from `Crowd::first_id` up.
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

  /// Puts it last in the lists below.
  Result<ColliderId> add(Character character, const Member& member = {});
  /// The last character takes its place in the lists.
  Status remove(ColliderId id);

  // Three lists in one order. They, and pointers into them, last until a character is added or removed.
  [[nodiscard]] std::span<const ColliderId> ids() const;
  [[nodiscard]] std::span<Character> characters();
  [[nodiscard]] std::span<const Character> characters() const;
  /// What each is told on every tick, until it is changed.
  [[nodiscard]] std::span<Input> inputs();

  [[nodiscard]] std::size_t size() const { return ids().size(); }
  /// A character's place in the lists.
  [[nodiscard]] std::optional<std::size_t> index_of(ColliderId id) const;
  // Each of these is null when there is no such character.
  [[nodiscard]] Character* character(ColliderId id);
  [[nodiscard]] const Character* character(ColliderId id) const;
  [[nodiscard]] Input* input(ColliderId id);

  /// One tick of every character; each keeps its own events. It allocates nothing. Without `jobs` it all
  /// runs on this thread.
  void step(const GeometrySource& world, double dt, JobSystem* jobs = nullptr);

  /// Reuses the memory that `out` has.
  void save(CrowdState& out) const;
  /// The crowd must have the members that it had then; otherwise nothing changes.
  Status restore(const CrowdState& saved);
  /// Of all ids and states. It is the same on every platform.
  [[nodiscard]] std::uint64_t hash() const;

 private:
  struct Contents;
  std::unique_ptr<Contents> contents_;
};

}  // namespace surefoot
