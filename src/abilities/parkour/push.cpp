#include "surefoot/push.hpp"

#include <algorithm>

#include "abilities/parkour/shared.hpp"

namespace surefoot {
namespace {

using namespace parkour;
using namespace traversal;

/// The cosine of the largest angle between the body and the face at which a block can be taken.
constexpr double min_facing = 0.7;
/// The share of the move input that must point at the block, or away from it.
constexpr double min_effort = 0.5;
/// The block is let go if its face tips by more than 30 degrees. This is the sine.
constexpr double max_tip = 0.5;
/// The character keeps up with a block that moves at up to this speed, if `speed` is not higher (m/s).
constexpr double follow_speed = 3;

/// A place on the block's face. It is in the block's own space, so the character follows whatever the host
/// does with the block.
struct PushMemory {
  Vec3f point{};
  Vec3f normal{};
  ColliderId block = no_collider;
  /// The speed that the last tick asked for (m/s).
  float speed = 0;
};

class Push final : public AbilityWithMemory<PushMemory> {
 public:
  Push() {
    keys.priority = 48;
    keys.inputs = {"grab"};
    keys.start = Start::button_held;
    keys.stop = Stop::button_up;
    keys.index = animator_index::push;
    keys.state = animator_state::locomotion;
    traits.family = parkour_family;
    traits.needs_ground = true;
    traits.memory_while_running = true;
    face_.reach = 0.5;
  }

  void declare(Fields& fields) override {
    fields.number("speed", speed_, "m/s", {0, move_speeds.max}, "The speed of a push.");
    fields.number("pull_speed", pull_speed_, "m/s", {0, move_speeds.max},
                  "The speed of a pull. 0 disables pulling.");
    fields.number("reach", face_.reach, "m", probe_lengths, "How far in front of the hull a block is found.");
    fields.number("distance", distance_, "m", probe_lengths,
                  "The gap between the hull and a block that it holds.");
    fields.text("tag", tag_, "A solid with this tag is a block. So is every dynamic collider.");
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override { return can_be_forced(context); }
  [[nodiscard]] Refusal can_be_forced(const Context& context) const override {
    Memory hold;
    return find_block(context, hold);
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    const std::optional<Handhold> grip = locate(context, recall(context));
    return !grip || !context.grounded() || context.outside_velocity() != Vec3{} ||
           length(way_to_place(context, *grip)) > face_.reach + distance_;
  }
  [[nodiscard]] bool stops(const Ability& other) const override {
    return other.traits.family == speed_change_family;
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return stops(other);
  }

  void start(Context& context) const override {
    Memory hold;
    static_cast<void>(find_block(context, hold));
    remember(context, hold);
  }

  void update(Context& context, Motion& motion) const override {
    auto hold = recall(context);
    const std::optional<Handhold> grip = locate(context, hold);
    if (!grip) {
      return;
    }
    const WallFrame face{context, *grip};
    const Vec3 way = way_to_place(context, *grip);
    const double max_speed = std::max({follow_speed * links.scale, 2 * speed_, 2 * pull_speed_});
    Vec3 step = toward({}, way, max_speed * context.dt());
    step = walk(context, step).ground.grounded ? step : Vec3{};

    const double effort = -dot(motion.wish, face.out);
    double speed = std::abs(effort) < min_effort ? 0 : (effort > 0 ? speed_ : -pull_speed_);
    speed *= context.speed_factor();
    // The block is asked to move only while the character can keep up, so that it is never pulled into the
    // character or pushed out of reach.
    if (length(way - step) > distance_ / 2 || (speed < 0 && !can_back_up(context, step, face.out, -speed))) {
      speed = 0;
    }
    override_movement(context, motion, step, step / context.dt());
    context.set_yaw(grip->yaw);
    context.marks().hit = grip->point;
    hold.speed = static_cast<float>(speed);
    remember(context, hold);
    if (speed != 0) {
      context.raise({EventType::custom, links.name, speed, hold.block});
      draw_line(context, "push.velocity", grip->point, grip->point - face.out * speed, false);
    }
  }

  void animate(const View& view, Animator& animator) const override {
    animator.ability_float_data = recall(view).speed;
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto hold = recall(view);
    return !view.running(*this) ||
           (length(hold.point) < Range::limit && length(hold.normal) < 2 && is_finite(hold.speed));
  }

 private:
  static MoveResult walk(const Context& context, Vec3 move) {
    return context.motor().move(context.probe(), {context.position(), move, context.state().foothold});
  }

  /// Whether there is ground and room for this tick's step, and for the one after it.
  [[nodiscard]] bool can_back_up(const Context& context, Vec3 step, Vec3 out, double speed) const {
    const Vec3 move = step + out * (speed * context.dt());
    const MoveResult end = walk(context, move);
    const bool is_free = end.ground.grounded && !end.hit_wall;
    draw_hull(context, "push.room", context.hull(), context.position() + move, !is_free);
    return is_free;
  }

  /// The horizontal move to where the character stands while it holds the block.
  [[nodiscard]] Vec3 way_to_place(const Context& context, const Handhold& grip) const {
    const WallFrame face{context, grip};
    const Vec3 place = face.to_world({0, 0, hull_reach(context, context.hull(), face.out) + distance_});
    return without(place - context.position(), face.up);
  }

  /// Where the held place is now. It is empty if the block has gone, or has tipped over.
  [[nodiscard]] std::optional<Handhold> locate(const Context& context, const Memory& hold) const {
    const Hull hull = context.hull();
    const Vec3 near =
        context.position() + context.forward() * (hull.radius + distance_) + context.up() * hull.radius;
    const std::optional<Collider> block = context.probe().collider(hold.block, near);
    const Vec3 normal = block ? rotate(block->pose.rotation, hold.normal) : context.up();
    if (!block || std::abs(dot(normal, context.up())) > max_tip) {
      return std::nullopt;
    }
    return Handhold{to_world(block->pose, hold.point), static_cast<float>(context.yaw_of(-normal)),
                    hold.block};
  }

  Refusal find_block(const Context& context, Memory& hold) const {
    const Vec3 forward = context.forward();
    const auto hit = face_.touch(context, forward);
    draw_hull(context, "push.reach", context.hull(), context.position() + forward * face_.reach,
              hit.has_value());
    const auto block = hit ? context.probe().collider(hit->surface.collider, hit->point) : std::nullopt;
    if (!hit || !block) {
      return {Reason::no_wall_near};
    }
    if (!block->dynamic && !block->tags.contains(Name{tag_})) {
      return {Reason::not_pushable, block->id};
    }
    // The hull may have met an edge, whose normal says nothing of the face unless it is the edge of a level
    // top.
    const bool is_top = dot(hit->face_normal, context.up()) > sin_cos_degrees(face_.max_lean).cos;
    const std::optional<Vec3> out =
        face_.accept(context, {.normal = is_top ? hit->normal : hit->face_normal});
    if (!out || -dot(*out, forward) < min_facing) {
      return {Reason::not_facing_wall, block->id};
    }
    // The place is straight in front of the hull's axis.
    const Vec3 right = cross(context.up(), *out);
    const Vec3 point = hit->point + right * dot(context.position() - hit->point, right);
    hold = {narrow(to_local(block->pose, point)), narrow(rotate(inverse(block->pose.rotation), *out)),
            block->id};
    return {};
  }

  WallKeys face_;
  std::string tag_ = "pushable";
  double speed_ = 1.2;
  double pull_speed_ = 0.9;
  double distance_ = 0.2;
};

}  // namespace

std::optional<BlockPush> block_push(const Character& character) {
  for (const Event& event : character.events()) {
    const Ability* ability = event.type == EventType::custom ? character.view().ability(event.name) : nullptr;
    if (ability != nullptr && ability->traits.family == parkour_family &&
        ability->links.kind == Name{"push"}) {
      return BlockPush{event.collider, character.view().forward() * event.value};
    }
  }
  return std::nullopt;
}

AbilityKind push_kind() {
  return ability_kind<Push>("push", "Holds a block, and asks the host to move it at a steady speed.");
}

}  // namespace surefoot
