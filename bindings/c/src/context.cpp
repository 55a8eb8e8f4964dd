// What an ability's callbacks can ask and do.
#include "context.hpp"

using namespace surefoot;
using namespace surefoot::c;

namespace {

sf_status check_allowed(const char* function, bool allowed) {
  return allowed ? SF_OK
                 : fail(SF_ERROR_ARGUMENT, std::string{function} + " cannot be called from this callback");
}

Hull hull_or_own(const sf_context* context, const sf_hull* hull) {
  return hull != nullptr ? from_c(*hull) : context->view.hull();
}

}  // namespace

#define SF_IN_A_TICK(context) SF_TRY(check_allowed(__func__, (context)->tick != nullptr))
#define SF_MAY_CHANGE(context) SF_TRY(check_allowed(__func__, (context)->changes != nullptr))

sf_status sf_context_situation(const sf_context* context, sf_situation* out) {
  SF_REQUIRE(context, out);
  const View& view = context->view;
  const Context* tick = context->tick;
  return write(out, {.grounded = to_bool(view.grounded()),
                     .down = to_bool((view.state().buttons & context->ability.links.buttons) != 0),
                     .pressed = to_bool(tick != nullptr && tick->pressed(context->ability)),
                     .dt = tick != nullptr ? tick->dt() : 0,
                     .age = view.age(context->ability),
                     .position = to_c(view.position()),
                     .velocity = to_c(view.velocity()),
                     .up = to_c(view.up()),
                     .forward = to_c(view.forward()),
                     .wish = to_c(tick != nullptr ? tick->wish() : Vec3{}),
                     .yaw = view.state().yaw,
                     .view_yaw = view.state().view_yaw,
                     .pitch = view.state().pitch,
                     .hull = to_c(view.hull())});
}

sf_status sf_context_input(const sf_context* context, sf_input* out) {
  SF_REQUIRE(context, out);
  SF_IN_A_TICK(context);
  return write(out, to_c(context->tick->input()));
}

double sf_context_parameter(const sf_context* context, uint32_t index) {
  return context != nullptr && index < context->parameters.size() ? context->parameters[index] : 0;
}

sf_bool sf_context_active(const sf_context* context, const char* ability) {
  const Ability* other = context != nullptr ? context->view.ability(name_of(ability)) : nullptr;
  return to_bool(other != nullptr && context->view.running(*other));
}

sf_bool sf_context_in_zone(const sf_context* context, const char* zone) {
  return to_bool(context != nullptr && context->view.in_zone(name_of(zone)));
}

sf_name sf_context_family(const sf_context* context, sf_name ability) {
  const Ability* other = context != nullptr ? context->view.ability(Name::from_hash(ability)) : nullptr;
  return other != nullptr ? other->traits.family.hash() : 0;
}

double sf_context_modified(const sf_context* context, int32_t stat, double value) {
  return context != nullptr && is_stat(stat) ? context->view.modified(static_cast<Stat>(stat), value) : value;
}

sf_status sf_context_request_details(const sf_context* context, sf_request_details* out) {
  SF_REQUIRE(context, out);
  SF_IN_A_TICK(context);
  const Request* request = context->tick->current_request();
  *out = details_to_c(request != nullptr ? *request : Request{});
  return SF_OK;
}

sf_status sf_context_collider(const sf_context* context, uint32_t id, const sf_vec3* point,
                              sf_collider* out) {
  SF_REQUIRE(context, point, out);
  SF_IN_A_TICK(context);
  SF_ARGUMENT(usable(*point), "the point must be finite");
  Probe& probe = context->tick->probe();
  const std::optional<Collider> solid = probe.collider(id, from_c(*point));
  const std::optional<Collider> found = solid ? solid : probe.trigger(id, from_c(*point));
  return found ? write(out, to_c(*found))
               : fail(SF_ERROR_NOT_FOUND, "there is no collider " + std::to_string(id) + " near the point");
}

sf_status sf_context_recall(const sf_context* context, void* memory, uint32_t size) {
  SF_REQUIRE(context, memory);
  SF_ARGUMENT(size <= context->ability.traits.memory, "the size is more than the kind's `memory`");
  std::memcpy(memory, context->ability.memory_bytes(context->view).data(), size);
  return SF_OK;
}

sf_status sf_context_remember(sf_context* context, const void* memory, uint32_t size) {
  SF_REQUIRE(context, memory);
  SF_MAY_CHANGE(context);
  SF_ARGUMENT(size <= context->ability.traits.memory, "the size is more than the kind's `memory`");
  std::memcpy(context->ability.memory_bytes(*context->changes).data(), memory, size);
  return SF_OK;
}

sf_status sf_context_ray(const sf_context* context, const sf_vec3* from, const sf_vec3* move, sf_hit* out) {
  SF_REQUIRE(context, from, move, out);
  SF_IN_A_TICK(context);
  SF_ARGUMENT(usable(*from) && usable(*move), "the ray must be finite");
  return write(out, to_c(context->tick->probe().ray(from_c(*from), from_c(*move))));
}

sf_status sf_context_sweep(const sf_context* context, const sf_hull* hull, const sf_vec3* feet,
                           const sf_vec3* move, sf_hit* out) {
  SF_REQUIRE(context, feet, move, out);
  SF_IN_A_TICK(context);
  SF_ARGUMENT((hull == nullptr || usable(*hull)) && usable(*feet) && usable(*move),
              "it needs a possible hull and a finite move");
  return write(out,
               to_c(context->tick->probe().sweep(hull_or_own(context, hull), from_c(*feet), from_c(*move))));
}

sf_status sf_context_overlap(const sf_context* context, const sf_hull* hull, const sf_vec3* feet,
                             sf_hit* out) {
  SF_REQUIRE(context, feet, out);
  SF_IN_A_TICK(context);
  SF_ARGUMENT((hull == nullptr || usable(*hull)) && usable(*feet),
              "it needs a possible hull at a finite place");
  return write(out, to_c(context->tick->probe().overlap(hull_or_own(context, hull), from_c(*feet))));
}

sf_status sf_context_explain(const sf_context* context, const char* detail, uint32_t collider) {
  SF_REQUIRE(context);
  context->explained.detail = detail;
  context->explained.collider = collider;
  return SF_OK;
}

sf_status sf_context_set_velocity(sf_context* context, const sf_vec3* velocity) {
  SF_REQUIRE(context, velocity);
  SF_MAY_CHANGE(context);
  SF_ARGUMENT(usable(*velocity), "the velocity must be finite");
  context->changes->set_velocity(from_c(*velocity));
  return SF_OK;
}

sf_status sf_context_add_velocity(sf_context* context, const sf_vec3* change) {
  SF_REQUIRE(context, change);
  SF_MAY_CHANGE(context);
  SF_ARGUMENT(usable(*change), "the change must be finite");
  context->changes->add_velocity(from_c(*change));
  return SF_OK;
}

sf_status sf_context_leave_ground(sf_context* context) {
  SF_REQUIRE(context);
  SF_MAY_CHANGE(context);
  context->changes->leave_ground();
  return SF_OK;
}

sf_status sf_context_set_position(sf_context* context, const sf_vec3* feet) {
  SF_REQUIRE(context, feet);
  SF_MAY_CHANGE(context);
  SF_ARGUMENT(usable(*feet), "the position must be finite");
  context->changes->set_position(from_c(*feet));
  return SF_OK;
}

sf_status sf_context_set_yaw(sf_context* context, double yaw) {
  SF_REQUIRE(context);
  SF_MAY_CHANGE(context);
  SF_ARGUMENT(usable(yaw), "the yaw must be finite");
  context->changes->set_yaw(yaw);
  return SF_OK;
}

sf_status sf_context_raise(sf_context* context, const char* name, double value) {
  SF_REQUIRE(context, name);
  SF_MAY_CHANGE(context);
  context->changes->raise({EventType::custom, name, value});
  return SF_OK;
}

sf_status sf_context_request(sf_context* context, int32_t action, const char* target, sf_refusal* out) {
  SF_REQUIRE(context, target);
  SF_TRY(check_allowed(__func__, context->may_request));
  return sf_context_request_with(context, action, target, nullptr, out);
}

sf_status sf_context_request_with(sf_context* context, int32_t action, const char* target,
                                  const sf_request_details* details, sf_refusal* out) {
  SF_REQUIRE(context, target);
  SF_OPTIONAL(out);
  SF_TRY(check_allowed(__func__, context->may_request));
  Request request;
  SF_TRY(from_c(action, target, details, request));
  const Refusal refusal = context->changes->request(request);
  return out != nullptr ? write(out, to_c(refusal)) : SF_OK;
}
