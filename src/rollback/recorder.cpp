#include <algorithm>
#include <map>

#include "rollback/input_codec.hpp"
#include "rollback/state_codec.hpp"
#include "rollback/values.hpp"
#include "rollback/world_codec.hpp"
#include "surefoot/recording.hpp"

namespace surefoot {

using detail::Record;
using detail::Writer;

class Recorder::Contents {
 public:
  Contents(const Character& character, const World& world) : blueprint_{character.blueprint()} {
    record_colliders(world);
    write_character(character.state());
  }

  void add(const CharacterState& before, const World& world, const Input& input, double dt,
           const Character& after) {
    if (world.revision() != revision_) {
      record_colliders(world);
    }
    record_movers(world);
    if (&after.blueprint().compiled() != &blueprint_.compiled()) {
      blueprint_ = after.blueprint();
      write_character(before);
    } else if (first_difference(before, state_) != nullptr) {
      begin(Record::state);
      write_fields(out, before, state_);
    }
    record_ignored(after.ignored());
    if (!(dt == dt_)) {
      begin(Record::dt);
      out.f64(dt_ = dt);
    }
    begin(Record::tick);
    write_input(out, input, input_);
    write_fields(out, after.state(), before);
    input_ = input;
    state_ = after.state();
    ++ticks;
  }

  Writer out;
  std::uint64_t ticks = 0;

 private:
  /// A collider as it will be at this point of a replay.
  struct RecordedCollider {
    const detail::ShapeData* shape = nullptr;
    Bytes description;
    MoverState motion{};
  };
  struct RecordedShape {
    /// The shape is kept alive, so that no other shape can reuse its address.
    Shape shape;
    std::size_t number = 0;
  };

  void begin(Record record) { out.u8(static_cast<std::size_t>(record)); }

  void write_character(const CharacterState& state) {
    begin(Record::character);
    write_settings(out, blueprint_.settings());
    write_roster(out, detail::roster_of(blueprint_));
    write_fields(out, state, blank_state(), true);
    state_ = state;
  }

  void record_ignored(std::span<const ColliderId> now) {
    if (!std::equal(now.begin(), now.end(), ignored_.begin(), ignored_.end())) {
      ignored_.assign(now.begin(), now.end());
      begin(Record::ignored);
      out.u8(now.size());
      for (const ColliderId id : now) {
        out.u32(id);
      }
    }
  }

  static Bytes description_of(const Collider& collider) {
    Writer description;
    write_description(description, collider);
    return std::move(description.bytes);
  }

  void record_colliders(const World& world) {
    revision_ = world.revision();
    for (auto known = colliders_.begin(); known != colliders_.end();) {
      const std::optional<Collider> now = world.collider_as_added(known->first);
      if (now && &world.shape(now->id)->data() == known->second.shape &&
          description_of(*now) == known->second.description) {
        ++known;
        continue;
      }
      begin(Record::remove);
      out.u32(known->first);
      known = colliders_.erase(known);
    }
    for (const ColliderId id : world.ids()) {
      // A zone's vector follows from the pose at which it was added, so a replay must add it there too.
      if (const auto added = colliders_.contains(id) ? std::nullopt : world.collider_as_added(id)) {
        write_collider(*added, *world.shape(id));
      }
      record_motion(world.collider(id));
    }
    world.save_movers(movers_);
  }

  void write_collider(const Collider& collider, const Shape& shape) {
    const auto [known, is_new] = shapes_.try_emplace(&shape.data(), RecordedShape{shape, shapes_.size()});
    if (is_new) {
      begin(Record::shape);
      write_shape(out, shape);
    }
    const RecordedCollider& added = colliders_[collider.id] = {
        &shape.data(), description_of(collider), {collider.id, false, collider.pose, collider.pose}};
    begin(Record::add);
    out.append(added.description);
    out.u32(collider.id);
    out.pose(collider.pose);
    out.u32(known->second.number);
  }

  /// Checks the last tick's movers as well, because a mover that has returned to its first pose is no longer
  /// listed.
  void record_movers(const World& world) {
    const auto record_listed = [&] {
      for (const MoverState& mover : movers_) {
        record_motion(world.collider(mover.id));
      }
    };
    record_listed();
    world.save_movers(movers_);
    record_listed();
  }

  void record_motion(const Collider* collider) {
    if (collider == nullptr) {
      return;
    }
    const MoverState now{collider->id, collider->teleported, collider->pose, collider->previous_pose};
    MoverState& known = colliders_[now.id].motion;
    if (now == known) {
      return;
    }
    const bool continues = now.previous_pose == known.pose;
    begin(Record::move);
    out.u32(now.id);
    out.u8(now.teleported ? 1 : 0);
    out.pose(now.pose);
    out.u8(continues ? 0 : 1);
    if (!continues) {
      out.pose(now.previous_pose);
    }
    known = now;
  }

  Blueprint blueprint_;
  CharacterState state_{};
  Input input_{};
  double dt_ = 0;
  std::vector<ColliderId> ignored_;
  std::uint64_t revision_ = 0;
  std::map<ColliderId, RecordedCollider> colliders_;
  std::map<const detail::ShapeData*, RecordedShape> shapes_;
  std::vector<MoverState> movers_;
};

Recorder::Recorder(const Character& character, const World& world)
    : contents_{std::make_unique<Contents>(character, world)} {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

const Events& Recorder::step(Character& character, const World& world, const Input& input, double dt) {
  const CharacterState before = character.state();
  const Events& events = character.step(world, input, dt);
  add(before, world, input, dt, character);
  return events;
}

void Recorder::add(const CharacterState& before, const World& world, const Input& input, double dt,
                   const Character& after) {
  contents_->add(before, world, input, dt, after);
}

std::uint64_t Recorder::ticks() const { return contents_->ticks; }

Result<Bytes> Recorder::bytes() const {
  constexpr std::uint64_t largest = 4'000'000'000;
  if (std::uint64_t{contents_->out.bytes.size()} > largest) {
    return Error{"the recording is larger than the limit of 4 GB"};
  }
  return seal(detail::Format::recording, contents_->out.bytes);
}

}  // namespace surefoot
