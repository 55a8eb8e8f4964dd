#include <algorithm>

#include "abilities/parkour/shared.hpp"
#include "surefoot/movement.hpp"

namespace surefoot {
namespace {

using namespace parkour;
using namespace traversal;

/// The limits of an obstacle's size include this much, so that one which is built to the limit counts (m).
constexpr double size_tolerance = 0.002;
/// A vault that follows the host's root motion goes on at its own pace after this many times its own length.
constexpr double host_patience = 4;

/// The way over an obstacle, in the WallFrame of the vault's handhold. It rises in an arc, crosses the top,
/// and comes down in an arc. Each arc is a few straight pieces, so the hull follows exactly what was swept.
struct VaultPath {
  static constexpr int arc_pieces = 6;
  static constexpr int last_node = 2 * arc_pieces + 1;

  /// The start, the two ends of the level part, and the end.
  std::array<Vec3f, 4> stops{};
  /// The times at which the last three are reached (s).
  std::array<float, 3> times{};

  [[nodiscard]] double duration() const { return times[2]; }

  [[nodiscard]] Vec3 node(int index) const {
    const bool rises = index <= arc_pieces;
    const double from_top =
        static_cast<double>(rises ? arc_pieces - index : index - arc_pieces - 1) / arc_pieces;
    const Vec3 top = stops[rises ? 1 : 2];
    const Vec3 way = Vec3(stops[rises ? 0 : 3]) - top;
    return top + Vec3{way.x, way.y * from_top, way.z} * from_top;
  }
  [[nodiscard]] double time_of(int index) const {
    return index <= arc_pieces ? static_cast<double>(times[0]) * index / arc_pieces
                               : times[1] + (duration() - times[1]) * (index - arc_pieces - 1) / arc_pieces;
  }
};

struct VaultMemory {
  /// A point on the obstacle's top, and the yaw of the direction of travel.
  Handhold grip{};
  /// The time along the path, and the time since the start. They differ only with root motion (s).
  double time = 0;
  double clock = 0;
  VaultPath path{};
  /// The speed at which the character arrived, and with which it leaves (m/s).
  float speed = 0;
  /// It is 1 if the path ends on a floor.
  std::uint8_t is_hurdle = 0;
  std::uint8_t is_blocked = 0;
  std::array<std::uint8_t, 6> unused{};
};

struct VaultLimits {
  double min_height = 0.4;
  double max_height = 1.25;
  double max_depth = 0.6;
  double max_angle = 50;
  double reach = 0.6;
  double lead_time = 0.2;
  double min_speed = 3;
  double climb_speed = 4.5;
  bool needs_floor = false;
  NameSet tags{};
};

/// Measures the obstacle ahead, and finds a way over it.
class VaultPlanner {
 public:
  VaultPlanner(const Context& context, const VaultLimits& limits)
      : context_{context},
        limits_{limits},
        hull_{context.hull_after()},
        feet_{context.position()},
        up_{context.up()},
        gap_{wall_gap * context.scale()},
        heading_{context.has_move_input() && context.movement().keys.facing == Facing::view
                     ? normalized(context.wish())
                     : context.forward()},
        speed_{std::max(dot(context.velocity(), heading_), 0.0)} {}

  Refusal plan(VaultMemory& vault) {
    for (const auto stage : {&VaultPlanner::find_face, &VaultPlanner::find_top, &VaultPlanner::find_back}) {
      if (const Refusal refusal = (this->*stage)()) {
        return refusal;
      }
    }
    vault = {.grip = {top_.point, static_cast<float>(context_.yaw_of(heading_)), top_.surface.collider},
             .speed = static_cast<float>(speed_)};
    return find_path(vault);
  }

 private:
  [[nodiscard]] double height_of(Vec3 point) const { return dot(point - feet_, up_); }
  /// The point this far along the heading, and this far above the feet.
  [[nodiscard]] Vec3 at(double along, double height) const { return feet_ + heading_ * along + up_ * height; }
  /// How far the character travels before its axis is `depth` behind the face.
  [[nodiscard]] double travel_to(double depth) const { return (face_distance_ + depth) / cosine_; }
  /// The floor behind must be at least this far below the top, or else it is part of the top.
  [[nodiscard]] double min_drop() const { return limits_.min_height / 2; }

  /// Walks ahead, so that whatever the character can step over or walk up is no obstacle.
  Refusal find_face() {
    const double lead = speed_ * limits_.lead_time * (context_.grounded() ? 1 : 0.5);
    const Vec3 ahead = heading_ * (limits_.reach + std::min(lead, probe_lengths.max));
    MoveRequest request{feet_, ahead, context_.state().foothold};
    if (!context_.grounded()) {
      // From the air, the obstacle is still measured from the floor.
      const Vec3 drop = up_ * -limits_.max_height;
      const auto floor = context_.probe().sweep(context_.hull(), feet_, drop);
      if (!floor) {
        return {Reason::not_grounded};
      }
      request = {feet_ + drop * floor->fraction, ahead};
    }
    const MoveResult walk = context_.motor().move(context_.probe(), request);
    floor_ = height_of(walk.position);
    const auto contacts = walk.contacts();
    const auto face = std::find_if(contacts.begin(), contacts.end(), [&](const Contact& contact) {
      return !walkable(context_, contact.normal) && !walkable(context_, -Vec3(contact.normal));
    });
    draw_line(context_, "vault.face", feet_, feet_ + ahead, face != contacts.end());
    if (face == contacts.end()) {
      return {Reason::no_obstacle};
    }
    obstacle_ = face->collider;
    out_ = normalized(without(face->normal, up_));
    cosine_ = -dot(out_, heading_);
    face_distance_ = dot(feet_ - face->point, out_);
    constexpr double cosine_rounding = 1e-4;
    const bool faces = cosine_ >= sin_cos_degrees(limits_.max_angle).cos - cosine_rounding;
    return faces ? Refusal{} : Refusal{Reason::not_facing_wall, obstacle_};
  }

  /// A ball as wide as the hull looks for an opening, from the greatest height down. It is then dropped on to
  /// the obstacle, so that it finds a picket or a rail that a ray could miss.
  Refusal find_top() {
    const Hull ball{HullShape::sphere, hull_.radius, 2 * hull_.radius};
    const double highest = floor_ + limits_.max_height + size_tolerance;
    const double near = std::max(travel_to(-hull_reach(context_, hull_, out_)), 0.0);
    const double far = travel_to(limits_.max_depth);
    const double step = std::max(full_height(hull_) - ball.height, limits_.max_height / 8);
    for (double level = highest; level > floor_; level -= step) {
      const auto blocker = context_.probe().sweep(ball, at(near, level), heading_ * (far - near));
      const double free = blocker ? near + (far - near) * blocker->fraction : far;
      const bool is_open = free >= travel_to(0) && !context_.probe().overlap(ball, at(near, level));
      draw_line(context_, "vault.opening", at(near, level), at(free, level), !is_open);
      if (is_open) {
        return drop_on_top(ball, level, free);
      }
    }
    // A ray gets through an opening that is too small for the hull.
    const bool is_tall = context_.probe().ray(at(near, highest), heading_ * (far - near)).has_value();
    return {is_tall ? Reason::too_high : Reason::no_clearance, obstacle_};
  }

  Refusal drop_on_top(const Hull& ball, double level, double far) {
    constexpr double max_samples = 16;
    const double near = travel_to(0);
    const int gaps = 1 + static_cast<int>(std::min((far - near) / ball.radius, max_samples));
    std::optional<Hit> top;
    for (int i = 0; i <= gaps; ++i) {
      const auto hit =
          context_.probe().sweep(ball, at(near + (far - near) * i / gaps, level), up_ * (floor_ - level));
      // Of several points at the same height, the nearest is where the hands go.
      if (hit && (!top || height_of(hit->point) > height_of(top->point) + size_tolerance)) {
        top = hit;
      }
    }
    if (!top || height_of(top->point) - floor_ < limits_.min_height - size_tolerance) {
      return {Reason::no_obstacle};
    }
    top_ = *top;
    if (height_of(top_.point) - floor_ > limits_.max_height + 2 * size_tolerance) {
      return {Reason::too_high, top_.surface.collider};
    }
    const bool is_allowed = limits_.tags.empty() || limits_.tags.intersects(top_.surface.tags);
    return is_allowed ? Refusal{} : Refusal{Reason::wrong_tag, top_.surface.collider};
  }

  Refusal find_back() {
    const double limit = limits_.max_depth + size_tolerance;
    const Vec3 behind = top_.point - out_ * (face_distance_ + limit - dot(feet_ - top_.point, out_));
    if (const auto more =
            cast_ray(context_, "vault.depth", behind + up_ * gap_, up_ * -(gap_ + min_drop()))) {
      return {Reason::too_deep, more->surface.collider};
    }
    const auto back =
        cast_ray(context_, "vault.depth", behind - up_ * std::min(gap_, min_drop()), out_ * limit);
    depth_ = back ? limit * (1 - back->fraction) : 0;
    return flies_over() ? Refusal{Reason::no_obstacle} : Refusal{};
  }

  /// Whether a character in the air will clear the obstacle anyway.
  [[nodiscard]] bool flies_over() const {
    const auto is_above_at = [this](double depth) {
      const double time = std::max(travel_to(depth), 0.0) / speed_;
      return (context_.vertical_speed() - context_.gravity() * time / 2) * time > height_of(top_.point);
    };
    return !context_.grounded() && speed_ > 0 && is_above_at(-hull_.radius) &&
           is_above_at(depth_ + hull_.radius);
  }

  /// Prefers a landing that keeps the speed, then a nearer one, and then no floor at all.
  Refusal find_path(VaultMemory& vault) const {
    const double clear = hull_reach(context_, hull_, out_) + gap_;
    const double crest = std::max(height_of(top_.point), 0.0) + gap_;
    const double run = pace() * (crest - floor_) / limits_.climb_speed;
    Refusal first;
    for (const double depth : {depth_, limits_.max_depth}) {
      const double past = travel_to(depth + clear);
      for (const double share : {1.0, 0.5, 0.0}) {
        const Vec3 above = at(past + run * share, crest);
        const Vec3 drop = up_ * (floor_ - limits_.max_height - crest);
        const auto floor = context_.probe().sweep(hull_, above, drop);
        if (floor && walkable(context_, floor->normal) && height_of(floor->point) < crest - min_drop()) {
          const Refusal refusal = try_path(vault, at(past, crest), above + drop * floor->fraction);
          if (!refusal) {
            vault.is_hurdle = 1;
            return {};
          }
          first = first ? first : refusal;
        }
      }
    }
    if (first || limits_.needs_floor) {
      return first ? first : Refusal{Reason::no_landing, obstacle_};
    }
    // With no floor, the character must be able to fall clear of the obstacle.
    const Vec3 past = at(travel_to(depth_ + clear), crest);
    const Refusal refusal = try_path(vault, past, past);
    const auto below = context_.probe().sweep(hull_, past, up_ * (floor_ - crest) / 2);
    return refusal || !below ? refusal : Refusal{Reason::no_landing, below->surface.collider};
  }

  [[nodiscard]] double pace() const { return std::max(speed_, limits_.min_speed); }

  Refusal try_path(VaultMemory& vault, Vec3 past, Vec3 end) const {
    const WallFrame frame{context_, vault.grip};
    const double near = std::max(travel_to(-hull_reach(context_, hull_, out_) - gap_), 0.0);
    const std::array stops{feet_, at(near, height_of(past)), past, end};
    VaultPath& path = vault.path;
    double time = 0;
    for (std::size_t i = 0; i < stops.size(); ++i) {
      path.stops[i] = narrow(frame.to_local(stops[i]));
      if (i > 0) {
        const Vec3 leg = stops[i] - stops[i - 1];
        time += std::max(dot(leg, heading_) / pace(), std::abs(dot(leg, up_)) / limits_.climb_speed);
        path.times[i - 1] = static_cast<float>(time);
      }
    }
    for (int i = 0; i < VaultPath::last_node; ++i) {
      const Vec3 from = frame.to_world(path.node(i));
      const Vec3 move = frame.to_world(path.node(i + 1)) - from;
      const auto hit = context_.probe().sweep(hull_, from, move);
      // The last piece ends on the floor.
      const bool is_blocked = hit && length(move) * (1 - hit->fraction) > size_tolerance;
      draw_line(context_, "vault.path", from, from + move, is_blocked);
      if (is_blocked) {
        draw_hull(context_, "vault.path", hull_, from + move * hit->fraction, true);
        return {Reason::no_clearance, hit->surface.collider};
      }
    }
    return context_.clearance(context_.hull_with(nullptr), end);
  }

  const Context& context_;
  const VaultLimits& limits_;
  Hull hull_;
  Vec3 feet_;
  Vec3 up_;
  double gap_;
  Vec3 heading_;
  double speed_;
  ColliderId obstacle_ = no_collider;
  /// The face's horizontal normal, the cosine of the approach, and the distance from the hull's axis.
  Vec3 out_{};
  double cosine_ = 1;
  double face_distance_ = 0;
  /// The height above the feet of the floor at the face.
  double floor_ = 0;
  Hit top_{};
  double depth_ = 0;
};

class Vault final : public AbilityWithMemory<VaultMemory> {
 public:
  Vault() {
    keys.priority = 74;
    keys.group = "stance";
    keys.inputs = {"jump"};
    keys.start = Start::button_down;
    keys.index = animator_index::vault;
    keys.state = animator_state::jump;
    keys.automatic_in = {"jump", "fall"};
    traits.family = parkour_family;
    traits.holds = true;
    traits.has_handhold = true;
    traits.tucks = true;
    traits.height_adjustment = -0.9;
    traits.memory_while_running = true;
  }

  void declare(Fields& fields) override {
    fields.flag("automatic", traits.also_automatic, "Start whenever the move input leads into an obstacle.");
    fields.number("min_height", limits_.min_height, "m", probe_lengths, "A lower obstacle is not vaulted.");
    fields.number("max_height", limits_.max_height, "m", probe_lengths,
                  "The highest top or sill, above the floor at its foot.");
    fields.number("max_depth", limits_.max_depth, "m", probe_lengths,
                  "The deepest top, measured square to the obstacle's face.");
    fields.number("max_angle", limits_.max_angle, "degrees", {0, 75},
                  "The approach may be this far from head-on.");
    fields.names("tags", limits_.tags, "If any tags are given, the top must have one of them.");
    fields.number("reach", limits_.reach, "m", probe_lengths,
                  "How far in front of the hull an obstacle is found, from rest.");
    fields.number("lead_time", limits_.lead_time, "s", {0, 1},
                  "The reach grows by the distance that the character covers in this time.");
    fields.number("min_speed", limits_.min_speed, "m/s", move_speeds,
                  "A slower character crosses at this speed.");
    fields.number("climb_speed", limits_.climb_speed, "m/s", move_speeds,
                  "The limit of the mean vertical speed, on the way up and on the way down.");
    fields.number("height_adjustment", traits.height_adjustment, "m", {-100, 0},
                  "Added to the hull's height during the vault, so that it fits through a window.");
    fields.flag("needs_floor", limits_.needs_floor,
                "Refuse unless there is a floor behind the obstacle, at most `max_height` below its foot.");
    fields.track(
        "root_motion", track_,
        "A clip whose forward motion sets the pace along the path. A track is warped to the obstacle.");
  }

  Status prepare() override {
    if (limits_.max_height < limits_.min_height) {
      return Error{"max_height: is below min_height"};
    }
    if (!track_.keys.empty() && (track_.keys.back()[0] <= 0 || track_.keys.back()[3] >= 0)) {
      return Error{"root_motion: must take some time, and end further along -Z than 0"};
    }
    return {};
  }

  Status find_others(std::span<const std::string> names) override {
    stances_.find(names);
    return {};
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    if (context.cause() == Cause::automatic && !context.has_move_input()) {
      return {Reason::no_move_input};
    }
    return context.held() ? Refusal{Reason::not_grounded} : can_be_forced(context);
  }
  [[nodiscard]] Refusal can_be_forced(const Context& context) const override {
    VaultMemory vault;
    const Refusal crawling = stances_.refuse_if_below(context, context.hull_after());
    return crawling ? crawling : VaultPlanner{context, limits_}.plan(vault);
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    const auto vault = recall(context);
    return vault.time >= vault.path.duration() || vault.is_blocked != 0 || torn_off(context, vault.grip);
  }
  [[nodiscard]] bool allows_exit(const Context& /*context*/, const Ability& /*next*/) const override {
    return false;
  }
  [[nodiscard]] bool vetoes(const View& /*view*/, const Ability& other) const override {
    return other.traits.family == stance_family;
  }
  [[nodiscard]] bool can_sleep(const View& view) const override { return !view.running(*this); }

  void start(Context& context) const override {
    if (VaultMemory vault; !VaultPlanner{context, limits_}.plan(vault)) {
      remember(context, vault);
      context.set_velocity({});
      context.leave_ground();
    }
  }

  void stop(Context& context) const override {
    const auto vault = recall(context);
    const Vec3 thrown = context.state().momentum;
    const double speed = vault.is_blocked != 0 ? 0 : vault.speed;
    if (!on_jump_pad(context) || thrown == Vec3{}) {
      context.drive(thrown - WallFrame{context, vault.grip}.out * speed, thrown);
    }
  }

  void update(Context& context, Motion& motion) const override {
    auto vault = recall(context);
    const VaultPath& path = vault.path;
    const WallFrame frame{context, vault.grip};
    const double before = vault.time;
    vault.time = next_time(context, vault);
    vault.clock += context.dt();

    Vec3 feet = context.position();
    Vec3 goal = feet;
    for (int i = 1; i <= VaultPath::last_node && path.time_of(i - 1) <= vault.time; ++i) {
      if (const double end = path.time_of(i); end >= before) {
        const double left = end > vault.time ? (end - vault.time) / (end - path.time_of(i - 1)) : 0;
        goal = frame.to_world(path.node(i) + (path.node(i - 1) - path.node(i)) * left);
        feet = context.motor().slide(context.probe(), feet, goal);
      }
    }
    vault.is_blocked = length(goal - feet) > context.hull().radius ? 1 : 0;
    // The rest of the last tick is spent running on, so that the distance does not depend on the tick rate.
    const double spare = std::clamp(vault.time - path.duration(), 0.0, context.dt());
    feet = context.motor().slide(context.probe(), feet, feet - frame.out * (vault.speed * spare));
    hold_at(context, motion, feet);
    motion.airborne = vault.time < path.duration();
    ease_yaw(context, vault.grip.yaw, facing_rate);
    context.marks().hit = vault.grip.point;
    remember(context, vault);
  }

  void animate(const View& view, Animator& animator) const override {
    const auto vault = recall(view);
    animator.ability_int_data = keys.int_data + vault.is_hurdle;
    animator.ability_float_data = vault.time < vault.path.duration() ? vault.time / vault.path.duration() : 1;
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const auto vault = recall(view);
    const auto& [stops, times] = vault.path;
    const auto is_near = [](Vec3 stop) { return length(stop) < Range::limit; };
    return !view.running(*this) ||
           (is_sound(view, vault.grip) && is_valid_time(vault.time) && is_valid_time(vault.clock) &&
            std::all_of(stops.begin(), stops.end(), is_near) && times[0] >= 0 && times[1] >= times[0] &&
            times[2] >= times[1] && is_valid_time(times[2]) && vault.speed >= 0 &&
            vault.speed < Range::limit && vault.is_hurdle <= 1);
  }

 private:
  /// The time along the path at the end of this tick. Root motion changes the pace, and never the path.
  [[nodiscard]] double next_time(const Context& context, const VaultMemory& vault) const {
    const double duration = vault.path.duration();
    if (!track_.keys.empty()) {
      const auto& last = track_.keys.back();
      const double clock = vault.clock + context.dt();
      const double share = clock < last[0] - time_rounding ? track_.at(clock).translation.z / last[3] : 1;
      return std::clamp(share * duration, vault.time, std::max(duration, vault.time));
    }
    const Input& input = context.input();
    // In the tick that starts the vault, the host's values still describe the previous clip.
    if (track_.host && input.root_motion && vault.clock > 0 && input.clip_time.value_or(0) < 1 &&
        vault.clock < host_patience * duration) {
      const double distance = vault.path.stops[0].z - vault.path.stops[3].z;
      return vault.time + duration * std::clamp(-input.root_motion->translation.z / distance, 0.0, 1.0);
    }
    return vault.time + context.dt();
  }

  VaultLimits limits_;
  Stances stances_;
  Track track_;
};

}  // namespace

AbilityKind vault_kind() {
  return ability_kind<Vault>("vault", "Goes over a thin obstacle or through a window, and keeps its speed.");
}

}  // namespace surefoot
