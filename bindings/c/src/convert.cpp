#include "convert.hpp"

namespace surefoot::c {
namespace {

static_assert(NameSet::capacity == SF_MAX_NAMES);
static_assert(ButtonSet::capacity == SF_MAX_NAMES + std::extent_v<decltype(sf_input::more_buttons)>);
static_assert(MoveResult::max_contacts <= std::extent_v<decltype(sf_move::contacts)>);

void names_to_c(const NameSet& names, sf_name* out) {
  std::transform(names.begin(), names.end(), out, [](Name name) { return name.hash(); });
}

sf_surface surface_to_c(const Surface& surface) {
  sf_surface out{surface.collider, surface.triangle, surface.material, surface.layer.hash()};
  names_to_c(surface.tags, out.tags);
  return out;
}

}  // namespace

bool usable(const sf_hull& hull) {
  const double min_height = hull.shape == SF_HULL_CAPSULE ? 2 * hull.radius : 0;
  return hull.shape >= SF_HULL_CAPSULE && hull.shape <= SF_HULL_BOX && hull.radius > 0 &&
         usable(hull.radius) && usable(hull.height) &&
         (hull.shape == SF_HULL_SPHERE || hull.height > min_height);
}

NameSet names_from_c(const sf_name* names) {
  NameSet set;
  for (const sf_name name : std::span{names, SF_MAX_NAMES}) {
    static_cast<void>(name == 0 || set.insert(Name::from_hash(name)));
  }
  return set;
}

Quat from_c(const sf_quat& q) {
  // A host's quaternion of floats is rarely a unit to double precision, so it is normalized. One that is a
  // unit already keeps its bits.
  constexpr double unit_rounding = 1e-14;
  const Quat given{q.x, q.y, q.z, q.w};
  const double size_squared = q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w;
  return std::abs(size_squared - 1) >= unit_rounding ? normalized(given) : given;
}

sf_pose to_c(const Pose& pose) { return {to_c(pose.position), to_c(pose.rotation)}; }

Collider from_c(const sf_collider& collider) {
  const bool moved = (collider.flags & SF_COLLIDER_MOVED) != 0;
  return {.id = collider.id,
          .pose = from_c(collider.pose),
          .layer = collider.layer != 0 ? Name::from_hash(collider.layer) : default_layer,
          .tags = names_from_c(collider.tags),
          .trigger = (collider.flags & SF_COLLIDER_TRIGGER) != 0,
          .zone = {Name::from_hash(collider.zone), from_c(collider.zone_vector)},
          .standable = (collider.flags & SF_COLLIDER_NOT_STANDABLE) == 0,
          .one_way = (collider.flags & SF_COLLIDER_ONE_WAY) != 0,
          .friction = collider.friction,
          .conveyor = from_c(collider.conveyor),
          .moved = moved,
          .teleported = moved && (collider.flags & SF_COLLIDER_TELEPORTED) != 0,
          .previous_pose = from_c(moved ? collider.previous_pose : collider.pose),
          .one_sided = (collider.flags & SF_COLLIDER_ONE_SIDED) != 0,
          .dynamic = (collider.flags & SF_COLLIDER_DYNAMIC) != 0};
}

sf_collider to_c(const Collider& collider) {
  sf_collider out{.id = collider.id,
                  .pose = to_c(collider.pose),
                  .previous_pose = to_c(collider.previous_pose),
                  .flags = flag_if(collider.trigger, SF_COLLIDER_TRIGGER) |
                           flag_if(!collider.standable, SF_COLLIDER_NOT_STANDABLE) |
                           flag_if(collider.one_way, SF_COLLIDER_ONE_WAY) |
                           flag_if(collider.one_sided, SF_COLLIDER_ONE_SIDED) |
                           flag_if(collider.dynamic, SF_COLLIDER_DYNAMIC) |
                           flag_if(collider.moved, SF_COLLIDER_MOVED) |
                           flag_if(collider.teleported, SF_COLLIDER_TELEPORTED),
                  .layer = collider.layer.hash(),
                  .zone = collider.zone.kind.hash(),
                  .zone_vector = to_c(collider.zone.vector),
                  .friction = collider.friction,
                  .conveyor = to_c(collider.conveyor)};
  names_to_c(collider.tags, out.tags);
  return out;
}

sf_status from_c(std::int32_t action, Name target, const sf_request_details* details, Request& request) {
  const sf_request_details given = details != nullptr ? *details : sf_request_details{};
  if (!is_action(action)) {
    return fail(SF_ERROR_ARGUMENT, "a request has an action that is no SF_ACTION");
  }
  if (!is_stat(given.stat) || !is_blend(given.blend)) {
    return fail(SF_ERROR_ARGUMENT, "a request has a stat that is no SF_STAT, or a blend that is no SF_BLEND");
  }
  request = {static_cast<Action>(action),
             target,
             from_c(given.point),
             from_c(given.direction),
             given.number,
             given.has_collider != 0 ? given.collider : no_collider,
             static_cast<Stat>(given.stat),
             static_cast<Blend>(given.blend),
             given.seconds,
             given.radius};
  return SF_OK;
}

sf_request_details details_to_c(const Request& request) {
  const bool has_collider = request.collider != no_collider;
  return {to_c(request.point),
          to_c(request.direction),
          request.number,
          request.seconds,
          request.radius,
          to_bool(has_collider),
          has_collider ? request.collider : 0,
          static_cast<std::int32_t>(request.stat),
          static_cast<std::int32_t>(request.blend)};
}

static_assert(input_field_count == 11, "convert the new field of Input in both functions below");

sf_status from_c(const sf_input* given, Input& input) {
  const sf_input in = read(given);
  input.move = {in.move_right, in.move_forward};
  input.turn = in.turn;
  const auto take = [&in](std::uint32_t flag, auto& member, const auto& value) {
    if ((in.given & flag) != 0) {
      member = value;
    }
  };
  take(SF_INPUT_YAW, input.yaw, in.yaw);
  take(SF_INPUT_PITCH, input.pitch, in.pitch);
  if (in.given > (SF_INPUT_YAW | SF_INPUT_PITCH)) {
    take(SF_INPUT_LOCK_ON, input.lock_on, from_c(in.lock_on));
    take(SF_INPUT_ROOT_MOTION, input.root_motion, RootMotion{from_c(in.root_translation), in.root_yaw});
    take(SF_INPUT_CLIP_TIME, input.clip_time, in.clip_time);
    take(SF_INPUT_END_CAPS, input.end_caps, std::array{from_c(in.end_caps[0]), from_c(in.end_caps[1])});
  }
  for (const sf_name button : in.buttons) {
    static_cast<void>(button == 0 || input.buttons.insert(Name::from_hash(button)));
  }
  for (const sf_name button : in.more_buttons) {
    static_cast<void>(button == 0 || input.buttons.insert(Name::from_hash(button)));
  }
  for (std::size_t i = 0; i < std::size(in.axes); ++i) {
    input.axes[i] = {Name::from_hash(in.axes[i].name), in.axes[i].value};
  }
  for (std::size_t i = 0; i < std::size(in.requests); ++i) {
    const sf_request& request = in.requests[i];
    if (request.action != 0 || request.target != 0) {
      SF_TRY(from_c(request.action, Name::from_hash(request.target), &in.details[i], input.requests[i]));
    }
  }
  return SF_OK;
}

sf_input to_c(const Input& input) {
  const RootMotion root = input.root_motion.value_or(RootMotion{});
  const auto caps = input.end_caps.value_or(std::array<Vec3, 2>{});
  sf_input out{.given = flag_if(input.yaw.has_value(), SF_INPUT_YAW) |
                        flag_if(input.pitch.has_value(), SF_INPUT_PITCH) |
                        flag_if(input.lock_on.has_value(), SF_INPUT_LOCK_ON) |
                        flag_if(input.root_motion.has_value(), SF_INPUT_ROOT_MOTION) |
                        flag_if(input.clip_time.has_value(), SF_INPUT_CLIP_TIME) |
                        flag_if(input.end_caps.has_value(), SF_INPUT_END_CAPS),
               .move_right = input.move.right,
               .move_forward = input.move.forward,
               .yaw = input.yaw.value_or(0),
               .pitch = input.pitch.value_or(0),
               .turn = input.turn,
               .lock_on = to_c(input.lock_on.value_or(Vec3{})),
               .root_translation = to_c(root.translation),
               .root_yaw = root.yaw,
               .clip_time = input.clip_time.value_or(0),
               .end_caps = {to_c(caps[0]), to_c(caps[1])}};
  for (std::size_t i = 0, count = input.buttons.size(); i < count; ++i) {
    (i < SF_MAX_NAMES ? out.buttons[i] : out.more_buttons[i - SF_MAX_NAMES]) = input.buttons[i].hash();
  }
  for (std::size_t i = 0; i < std::size(out.axes); ++i) {
    out.axes[i] = {input.axes[i].name.hash(), input.axes[i].value};
  }
  for (std::size_t i = 0; i < std::size(out.requests); ++i) {
    out.requests[i] = {static_cast<std::int32_t>(input.requests[i].action), input.requests[i].target.hash()};
    out.details[i] = details_to_c(input.requests[i]);
  }
  return out;
}

Animator from_c(const sf_animator& animator) {
  return {.forward = animator.forward,
          .sideways = animator.sideways,
          .speed = animator.speed,
          .moving = animator.moving != 0,
          .yaw = animator.yaw,
          .pitch = animator.pitch,
          .height = animator.height,
          .ability_index = animator.ability_index,
          .ability_int_data = animator.ability_int_data,
          .ability_float_data = animator.ability_float_data,
          .ability_changed = animator.ability_changed != 0,
          .state = animator.state,
          .enter_status = animator.enter_status};
}

sf_animator to_c(const Animator& animator) {
  return {.size = sizeof(sf_animator),
          .moving = to_bool(animator.moving),
          .forward = animator.forward,
          .sideways = animator.sideways,
          .speed = animator.speed,
          .yaw = animator.yaw,
          .pitch = animator.pitch,
          .height = animator.height,
          .ability_float_data = animator.ability_float_data,
          .ability_index = animator.ability_index,
          .ability_int_data = animator.ability_int_data,
          .ability_changed = to_bool(animator.ability_changed),
          .state = animator.state,
          .enter_status = animator.enter_status};
}

sf_hit to_c(const std::optional<Hit>& hit) {
  const Hit met = hit.value_or(Hit{.fraction = 1});
  return {.found = to_bool(hit.has_value()),
          .fraction = met.fraction,
          .point = to_c(met.point),
          .normal = to_c(met.normal),
          .face_normal = to_c(met.face_normal),
          .surface = surface_to_c(met.surface)};
}

sf_hit to_c(const std::optional<Overlap>& overlap) {
  const Overlap met = overlap.value_or(Overlap{});
  return {.found = to_bool(overlap.has_value()),
          .depth = met.depth,
          .normal = to_c(met.normal),
          .surface = surface_to_c(met.surface)};
}

sf_ground to_c(const Ground& ground) {
  return {.found = to_bool(ground.found),
          .walkable = to_bool(ground.walkable),
          .grounded = to_bool(ground.grounded),
          .normal = to_c(ground.normal),
          .point = to_c(ground.point),
          .distance = ground.distance,
          .friction = ground.friction,
          .surface = surface_to_c(ground.surface)};
}

sf_move to_c(const MoveResult& move) {
  sf_move out{.size = sizeof(sf_move),
              .flags = flag_if(move.hit_wall, SF_MOVE_HIT_WALL) |
                       flag_if(move.hit_ceiling, SF_MOVE_HIT_CEILING) |
                       flag_if(move.recovered, SF_MOVE_RECOVERED) | flag_if(move.stuck, SF_MOVE_STUCK) |
                       flag_if(move.limited, SF_MOVE_LIMITED),
              .position = to_c(move.position),
              .stepped = move.stepped,
              .grounded = to_bool(move.ground.grounded)};
  for (const Contact& contact : move.contacts()) {
    out.contacts[out.contact_count++] = {to_c(contact.point), to_c(contact.normal), contact.collider,
                                         contact.speed};
  }
  return out;
}

sf_event to_c(const Event& event) {
  return {.type = number_of(event.type),
          .value = event.value,
          .name = event.name.hash(),
          .collider = event.collider,
          .other = event.other};
}

sf_refusal to_c(const Refusal& refusal) {
  sf_refusal out{.reason = number_of(refusal.reason), .collider = refusal.collider};
  if (refusal) {
    explain(refusal).copy(out.sentence, sizeof out.sentence - 1);
  }
  return out;
}

sf_debug_shape to_c(const DebugShape& shape) {
  return {.form = static_cast<int32_t>(shape.form),
          .colour = static_cast<int32_t>(shape.colour),
          .hit = to_bool(shape.hit),
          .from = to_c(shape.from),
          .to = to_c(shape.to),
          .hull = to_c(shape.hull),
          .label = shape.label};
}

}  // namespace surefoot::c
