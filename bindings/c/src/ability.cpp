// An ability whose behaviour is a set of C callbacks.
#include "context.hpp"
#include "handles.hpp"
#include "surefoot/grip.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

static_assert(sizeof(sf_handhold) == sizeof(Handhold) &&
              offsetof(sf_handhold, collider) == offsetof(Handhold, collider));

struct Parameter {
  std::string key;
  std::string unit;
  std::string help;
  double value = 0;
  Range range{};
};

struct Description {
  sf_ability_kind kind{};
  std::vector<Parameter> parameters;
};

std::string text_of(const char* text) { return text != nullptr ? text : ""; }

sf_motion motion_to_c(const Motion& motion) {
  return {.size = sizeof(sf_motion),
          .steer = to_bool(motion.steer),
          .turn = to_bool(motion.turn),
          .airborne = to_bool(motion.airborne),
          .has_position = to_bool(motion.position.has_value()),
          .wish = to_c(motion.wish),
          .speed_scale = motion.speed_scale,
          .gravity = motion.gravity,
          .max_fall_speed = motion.max_fall_speed,
          .displacement = to_c(motion.displacement),
          .position = to_c(motion.position.value_or(Vec3{}))};
}

void motion_from_c(const sf_motion& given, Motion& motion) {
  motion.wish = from_c(given.wish);
  motion.speed_scale = given.speed_scale;
  motion.gravity = given.gravity;
  motion.max_fall_speed = given.max_fall_speed;
  motion.displacement = from_c(given.displacement);
  motion.steer = given.steer != 0;
  motion.turn = given.turn != 0;
  motion.airborne = given.airborne != 0;
  motion.position = given.has_position != 0 ? std::optional{from_c(given.position)} : std::nullopt;
}

class HostAbility final : public Ability {
 public:
  explicit HostAbility(std::shared_ptr<const Description> description)
      : description_{std::move(description)}, kind_{description_->kind} {
    keys.start = Start::button_down;
    traits.needs_ground = has(SF_TRAIT_NEEDS_GROUND);
    traits.needs_air = has(SF_TRAIT_NEEDS_AIR);
    traits.needs_move = has(SF_TRAIT_NEEDS_MOVE);
    traits.holds = has(SF_TRAIT_HOLDS);
    traits.leaves_holds = has(SF_TRAIT_LEAVES_HOLDS);
    traits.kinematic = has(SF_TRAIT_KINEMATIC);
    traits.restartable = has(SF_TRAIT_RESTARTABLE);
    traits.retries_stop = has(SF_TRAIT_RETRIES_STOP);
    traits.memory_while_running = has(SF_TRAIT_MEMORY_WHILE_RUNNING);
    traits.has_handhold = has(SF_TRAIT_HAS_HANDHOLD);
    traits.memory_outlasts_change = has(SF_TRAIT_MEMORY_OUTLASTS_CHANGE);
    traits.family = Name::from_hash(kind_.family);
    traits.floats_in = Name::from_hash(kind_.floats_in);
    traits.observes = kind_.observe != nullptr;
    traits.memory = kind_.memory;
    traits.buffer_time = kind_.buffer_time;
    traits.height_adjustment = kind_.height_adjustment;
    for (const Parameter& parameter : description_->parameters) {
      values_.push_back(parameter.value);
    }
  }

  void declare(Fields& fields) override {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      const Parameter& parameter = description_->parameters[i];
      fields.number(parameter.key, values_[i], parameter.unit, parameter.range, parameter.help);
    }
  }

  Status prepare() override {
    traits.height_adjustment = kind_.height_adjustment * links.scale;
    const char* problem = kind_.validate != nullptr ? kind_.validate(kind_.user, values_.data()) : nullptr;
    return problem != nullptr ? Error{problem} : Status{};
  }

  [[nodiscard]] bool memory_is_sound(const View& view) const override {
    const sf_context lent{*this, values_, view};
    if (traits.has_handhold && view.running(*this) && !traversal::is_sound(view, recall<Handhold>(view))) {
      return false;
    }
    return kind_.memory_is_sound == nullptr || kind_.memory_is_sound(kind_.user, &lent) != 0;
  }

  [[nodiscard]] bool can_sleep(const View& view) const override {
    const sf_context lent{*this, values_, view};
    return kind_.can_sleep != nullptr && kind_.can_sleep(kind_.user, &lent) != 0;
  }

  void ride_along(Context& context, RideResult& ride) const override {
    sf_ride lent{sizeof(sf_ride), ride.pushed_by, to_c(ride.position), to_c(ride.ground_velocity), ride.yaw};
    act(kind_.ride_along, context, false, &lent);
    if (usable(lent.position) && usable(lent.velocity) && usable(lent.yaw)) {
      ride.position = from_c(lent.position);
      ride.ground_velocity = from_c(lent.velocity);
      ride.yaw = lent.yaw;
    }
  }

  [[nodiscard]] Refusal can_start(const Context& context) const override {
    return evaluate(kind_.can_start, context);
  }
  [[nodiscard]] Refusal can_stop(const Context& context) const override {
    return evaluate(kind_.can_stop, context);
  }

  [[nodiscard]] bool finished(const Context& context) const override {
    const sf_context lent{*this, values_, context, &context};
    return kind_.finished != nullptr && kind_.finished(kind_.user, &lent) != 0;
  }

  [[nodiscard]] bool allows_exit(const Context& context, const Ability& next) const override {
    const sf_context lent{*this, values_, context, &context};
    return kind_.allows_exit != nullptr ? kind_.allows_exit(kind_.user, &lent, next.links.name.hash()) != 0
                                        : Ability::allows_exit(context, next);
  }

  [[nodiscard]] bool vetoes(const View& view, const Ability& other) const override {
    const sf_context lent{*this, values_, view};
    return kind_.vetoes != nullptr && kind_.vetoes(kind_.user, &lent, other.links.name.hash()) != 0;
  }

  void start(Context& context) const override { act(kind_.start, context, false); }
  void stop(Context& context) const override { act(kind_.stop, context, false); }
  void observe(Context& context) const override { act(kind_.observe, context, true); }

  void update(Context& context, Motion& motion) const override {
    sf_motion lent = motion_to_c(motion);
    act(kind_.update, context, true, &lent);
    motion_from_c(lent, motion);
  }

  void after_move(Context& context, const MoveResult& result) const override {
    if (kind_.after_move != nullptr) {
      const sf_move lent = to_c(result);
      act(kind_.after_move, context, true, &lent);
    }
  }

  void animate(const View& view, Animator& animator) const override {
    if (kind_.animate != nullptr) {
      const sf_context lent{*this, values_, view};
      sf_animator values = to_c(animator);
      kind_.animate(kind_.user, &lent, &values);
      animator = from_c(values);
    }
  }

  void describe(const View& /*view*/, Condition& condition) const override {
    condition.invulnerable = condition.invulnerable || has(SF_TRAIT_INVULNERABLE);
    condition.solid = condition.solid && !has(SF_TRAIT_NOT_SOLID);
  }

 private:
  [[nodiscard]] bool has(std::uint32_t trait) const { return (kind_.traits & trait) != 0; }

  Refusal evaluate(decltype(sf_ability_kind::can_start) callback, const Context& context) const {
    const sf_context lent{*this, values_, context, &context};
    const std::int32_t reason = callback != nullptr ? callback(kind_.user, &lent) : SF_REASON_NONE;
    lent.explained.reason = enumerator(reason, Reason::too_large).value_or(Reason::custom);
    return lent.explained ? lent.explained : Refusal{};
  }

  template <class Callback, class... More>
  void act(Callback callback, Context& context, bool may_request, More... more) const {
    if (callback != nullptr) {
      sf_context lent{*this, values_, context, &context, &context, may_request};
      callback(kind_.user, &lent, more...);
    }
  }

  std::shared_ptr<const Description> description_;
  const sf_ability_kind& kind_;
  std::vector<double> values_;
};

}  // namespace

sf_status sf_settings_add_kind(sf_settings* settings, const sf_ability_kind* kind) {
  SF_REQUIRE(settings, kind);
  SF_ARGUMENT(kind->name != nullptr && *kind->name != '\0', "the kind has no name");
  SF_ARGUMENT(kind->parameters != nullptr || kind->parameter_count == 0, "parameters is null");
  SF_ARGUMENT(kind->memory <= ability_memory_bytes, "the kind needs more memory than a character has");
  SF_ARGUMENT(kind->buffer_time >= 0 && kind->buffer_time <= 1 && usable(kind->height_adjustment),
              "buffer_time must be from 0 to 1, and height_adjustment finite");
  SF_ARGUMENT((kind->traits & SF_TRAIT_HAS_HANDHOLD) == 0 || kind->memory >= sizeof(sf_handhold),
              "a kind with SF_TRAIT_HAS_HANDHOLD needs memory for an sf_handhold");
  auto description = std::make_shared<Description>();
  description->kind = read(kind);
  for (const sf_parameter& given : std::span{kind->parameters, kind->parameter_count}) {
    SF_ARGUMENT(given.key != nullptr && given.min <= given.value && given.value <= given.max,
                "a parameter needs a key, and a value from its min to its max");
    const Range range{std::max(given.min, -Range::limit), std::min(given.max, Range::limit)};
    description->parameters.push_back(
        {given.key, text_of(given.unit), text_of(given.help), given.value, range});
  }
  settings->settings.add_kind(AbilityKind{
      kind->name, text_of(kind->help), [description] { return std::make_unique<HostAbility>(description); }});
  return SF_OK;
}
