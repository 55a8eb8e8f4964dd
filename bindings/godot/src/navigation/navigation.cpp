#include "navigation/navigation.hpp"

#include "glue/engine.hpp"
#include "surefoot/presets.hpp"

namespace surefoot::godot {
namespace {

constexpr Name unbaked_tag{"unbaked"};

std::int64_t physics_frame() { return Variant::singleton("Engine").call("get_physics_frames").integer(); }

}  // namespace

Dictionary describe_link(const NavLink& link) {
  return Dictionary{Variant::of_pairs({{"kind", to_string(link.kind)},
                                       {"start", link.start},
                                       {"take_off", link.take_off},
                                       {"landing", link.landing},
                                       {"entry_speed", static_cast<double>(link.entry_speed)},
                                       {"seconds", static_cast<double>(link.seconds)}})};
}

void Navigation::notify(int notification) {
  if (notification == engine::notifications::enter_tree) {
    self().call("add_to_group", "_surefoot_navigation");
    entered_at_ = physics_frame();
  }
}

bool Navigation::is_level_ready() const {
  // Godot builds a CSG shape at the end of the frame in which it is added.
  return physics_frame() > entered_at_ + 1 || self()
                                                  .call("get_tree")["root"]
                                                  .call("find_children", "*", "CSGShape3D", true, false)
                                                  .items()
                                                  .empty();
}

bool Navigation::fail(const std::string& message) const {
  log_error(path_of(self()) + ": " + message);
  return false;
}

NavQuery* Navigation::query() {
  if (!query_ && !has_failed_ && !is_baking_) {
    has_failed_ = !bake();
  }
  return query_ ? &*query_ : nullptr;
}

std::optional<Navigation::Plan> Navigation::plan() {
  if (is_in_editor() || !self().call("is_inside_tree").flag()) {
    fail("navigation needs the node to be in the scene tree of a running game");
    return std::nullopt;
  }
  auto* resource = instance_of<SettingsResource>(settings_);
  const std::optional<Blueprint> blueprint =
      resource != nullptr ? resource->blueprint() : presets::default_character();
  if (!blueprint) {
    fail("the settings cannot be used");
    return std::nullopt;
  }
  const std::shared_ptr<Level> level = Level::of(self());
  if (!level->is_busy) {
    level->prepare_query();
  }
  Plan plan{*blueprint, {}};
  // Every area that detects some layer counts as a zone.
  const LayeredWorld::View view{level->mirror.worlds(), ~std::uint32_t{0}, mask_};
  for (const World* part : view.parts()) {
    for (const ColliderId id : part->ids()) {
      const Collider& collider = *part->collider(id);
      if (!level->mirror.owner_of(id)->is_dynamic() && !collider.tags.contains(unbaked_tag)) {
        static_cast<void>(plan.world.add(*part->shape(id), collider));
      }
    }
  }
  for (const Lift& lift : lifts_) {
    add_lift_to(plan, lift, *level);
  }
  for (const Variant& child : self().call("get_children").items()) {
    if (child.is_a("Marker3D")) {
      plan.options.seeds.push_back(child["global_position"].vector3());
    }
  }
  if (const Vec3 centre = self()["global_position"].vector3(); size_ != Vec3{}) {
    plan.options.bounds = {centre - size_ / 2, centre + size_ / 2};
  }
  plan.options.hz = Variant::singleton("Engine")["physics_ticks_per_second"].number();
  return plan;
}

/// Each of the node's shapes is a lift of its own. Those with no room to stand on give no links.
void Navigation::add_lift_to(Plan& plan, const Lift& lift, const Level& level) const {
  const MirroredNode* node = level.mirror.find(lift.node);
  std::vector<ColliderId> ids;
  if (node != nullptr) {
    node->append_collider_ids(ids);
  }
  for (const ColliderId id : ids) {
    if (const Collider* part = plan.world.collider(id)) {
      NavLift& made =
          plan.options.lifts.emplace_back(NavLift{id, *plan.world.shape(id), {}, lift.speed, lift.mean_wait});
      for (const Vec3 stop : lift.stops) {
        made.stops.push_back({stop + (part->pose.position - node->pose().position), part->pose.rotation});
      }
      static_cast<void>(plan.world.remove(id));
    }
  }
}

template <class Work>
bool Navigation::make_graph(const Work& work) {
  if (is_baking_) {
    return fail("a bake cannot start in the middle of another");
  }
  std::optional<Plan> made = plan();
  if (!made) {
    return false;
  }
  // An ability that is a script must run on the main thread.
  ThreadPool threads{settings_["script_abilities"].items().empty() ? 0U : 1U};
  made->options.jobs = &threads;
  made->options.progress = [this](double share) { self().call("emit_signal", "bake_progressed", share); };
  is_baking_ = true;
  const Result<NavGraph> graph = work(*made);
  is_baking_ = false;
  if (!graph) {
    return fail(graph.error().message);
  }
  if (query_) {
    query_->set_graph(*graph);
  } else {
    static_cast<void>(query_.emplace(*graph).set_costs(costs_));
  }
  draw();
  return true;
}

bool Navigation::bake() {
  return make_graph(
      [](const Plan& made) { return bake_navigation(made.world, made.blueprint, made.options); });
}

bool Navigation::rebake(Vec3 corner, Vec3 opposite) {
  if (!query_) {
    return bake();
  }
  const Bounds changed = merge_bounds({corner, corner}, {opposite, opposite});
  return make_graph([&, old = query_->graph()](const Plan& made) {
    return rebake_navigation(old, made.world, changed, made.options);
  });
}

ByteArray Navigation::save_graph() {
  const std::optional<Plan> made = query() != nullptr ? plan() : std::nullopt;
  return made ? ByteArray{Variant::of_bytes(write_nav_graph(query_->graph(), level_key(made->world)))}
              : ByteArray{};
}

bool Navigation::load_graph(const ByteArray& bytes) {
  return make_graph(
      [&](const Plan& made) { return read_nav_graph(bytes.bytes(), made.blueprint, level_key(made.world)); });
}

void Navigation::add_lift(const NodeValue& node, const Array& stops, double speed, double mean_wait) {
  Lift lift{node.id(), {}, speed, mean_wait};
  for (const Variant& stop : stops.items()) {
    if (stop.type() != types::vector3) {
      fail("add_lift: each stop must be a Vector3, not " + stop.type_name());
      return;
    }
    lift.stops.push_back(stop.vector3());
  }
  if (!node.is_a("PhysicsBody3D")) {
    fail("add_lift: the lift must be a body, not " + node.type_name());
    return;
  }
  std::erase_if(lifts_, [&](const Lift& other) { return other.node == lift.node; });
  lifts_.push_back(std::move(lift));
}

void Navigation::set_cost(const std::string& name, double factor) {
  if (name.empty() || !(factor >= 0.01)) {
    fail("set_cost needs a name, and a factor of 0.01 or more");
    return;
  }
  std::erase_if(costs_, [key = Name{name}](const NavCost& cost) { return cost.name == key; });
  costs_.push_back({Name{name}, std::min(factor, NavCost::forbidden)});
  if (query_) {
    static_cast<void>(query_->set_costs(costs_));
  }
}

Dictionary Navigation::find_path(Vec3 from, Vec3 to) {
  if (query() == nullptr) {
    return {};
  }
  const NavPath& path = query_->find_path(from, to);
  const Array waypoints;
  for (const Waypoint& waypoint : path.waypoints) {
    const Variant link =
        waypoint.link != no_link ? Variant{describe_link(query_->graph().links()[waypoint.link])} : Variant{};
    waypoints.call("append", Variant::of_pairs({{"position", waypoint.position},
                                                {"seconds", static_cast<double>(waypoint.seconds)},
                                                {"link", link}}));
  }
  return Dictionary{Variant::of_pairs({{"reason", path.found() ? "" : explain_path(path.reason)},
                                       {"seconds", path.seconds()},
                                       {"waypoints", waypoints}})};
}

std::string Navigation::why_not_reachable(Vec3 from, Vec3 to) {
  if (query() == nullptr) {
    return "there is no graph";
  }
  const NavReason reason = query_->why_not_reachable(from, to);
  return reason == NavReason::none ? "" : explain_path(reason);
}

Vec3 Navigation::nearest_reachable(Vec3 from, Vec3 to) {
  return query() != nullptr ? query_->nearest_reachable(from, to).value_or(from) : from;
}

Array Navigation::links() {
  Array list;
  for (const NavLink& link : query() != nullptr ? query_->graph().links() : std::span<const NavLink>{}) {
    list.call("append", describe_link(link));
  }
  return list;
}

void Navigation::set_settings(const SettingsValue& settings) {
  settings_ = settings.handle() != nullptr ? Variant{settings} : Variant{};
  has_failed_ = false;
}

void Navigation::set_debug_draw(bool enabled) {
  debug_draw_ = enabled;
  draw();
}

void Navigation::draw() {
  if (debug_draw_ && query_ && handle() != nullptr) {
    query_->graph().draw([this](const DebugShape& line) { lines_.add(line, {}); });
    lines_.show(self(), true);
  } else {
    lines_.hide();
  }
}

void Navigation::register_class() {
  constexpr std::uint32_t edited = usages::stored | usages::shown;
  ClassBuilder builder{{
      .name = "SurefootNavigation3D",
      .parent = "Node3D",
      .summary = "Where one kind of character can go in the level, as its own controller proved.",
      .description =
          "A [SurefootFollower3D] uses it to drive a character over jumps, drops, ledges, ladders, pads and "
          "lifts. It is baked from the level's collision when it is first needed, or by [method bake].\n"
          "If it has [Marker3D] children, it keeps only the ground that can be reached from them. The bake "
          "leaves out rigid bodies, and nodes in the group [code]surefoot_unbaked[/code]. Put each mover in "
          "that group, unless it is a lift or a door.",
      .make = make_instance<Navigation>,
  }};
  builder.property<&Navigation::settings, &Navigation::set_settings>(
      "settings", "The settings of the characters that use it. After a change, call [method bake].", edited,
      hints::resource, "SurefootSettings");
  builder.property<&Navigation::mask, &Navigation::set_mask>(
      "collision_mask", "The layers that those characters collide with.", edited, hints::physics_layers);
  builder.property<&Navigation::size, &Navigation::set_size>(
      "size", "The size of the box around this node that is baked. With zero, the whole level is.", edited);
  builder.property<&Navigation::debug_draw, &Navigation::set_debug_draw>(
      "debug_draw", "Draws the outline of the ground, and the links, during play.", edited);
  builder.method<&Navigation::bake>(
      "bake",
      "Bakes the graph on all cores, which can take seconds. If it fails, it logs why and returns false.");
  builder.method<&Navigation::rebake>(
      "rebake corner opposite_corner",
      "Bakes again only what depends on the collision inside a box. Call it after a door has moved.");
  builder.method<&Navigation::save_graph>("save_graph", "The graph as bytes, for [method load_graph].");
  builder.method<&Navigation::load_graph>(
      "load_graph bytes",
      "Use it in place of a bake. If the level or the settings have changed, it logs why and returns false.");
  builder.method<&Navigation::add_lift>(
      "add_lift body stops speed mean_wait",
      "Tells the next bake that a body carries characters between 2 to 16 stops, which are its global "
      "positions. A character usually waits [param mean_wait] seconds for it.",
      {0.0});
  builder.method<&Navigation::set_cost>(
      "set_cost name factor",
      "Makes the time on a tag, in a kind of zone or on a kind of link count this many times. "
      "[constant @GDScript.INF] forbids.");
  builder.method<&Navigation::find_path>("find_path from to",
                                         "The result has [code]seconds[/code], [code]waypoints[/code], and a "
                                         "[code]reason[/code] that is empty if "
                                         "there is a path. A waypoint has [code]position[/code], "
                                         "[code]seconds[/code], and the [code]link[/code] "
                                         "that leads to it or null.");
  builder.method<&Navigation::can_reach>("can_reach from to", "Whether there is a path.");
  builder.method<&Navigation::why_not_reachable>("why_not_reachable from to",
                                                 "Why there is no path, or an empty string if there is one.");
  builder.method<&Navigation::nearest_reachable>("nearest_reachable from to",
                                                 "The place nearest to [param to] that can be reached. With "
                                                 "no ground at [param from], it is [param from].");
  builder.method<&Navigation::links>(
      "get_links",
      "Each link has [code]kind[/code], [code]start[/code], [code]take_off[/code], [code]landing[/code], "
      "[code]entry_speed[/code] and [code]seconds[/code]. A [NavigationLink3D] can be made from it.");
  builder.signal("bake_progressed", {{"share", types::number}}, "This fraction of a bake is complete.");
}

}  // namespace surefoot::godot
