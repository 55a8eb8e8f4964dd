#include <map>

#include "body/body.hpp"
#include "glue/engine.hpp"
#include "navigation/navigation.hpp"

namespace surefoot::godot {
namespace {

/// In a method's signature, a node of one class, or null.
struct NavigationValue : NodeValue {
  static constexpr const char* declared_class = "SurefootNavigation3D";
  using NodeValue::NodeValue;
};
struct TargetValue : NodeValue {
  static constexpr const char* declared_class = "Node3D";
  using NodeValue::NodeValue;
};

/// The settings that decide where a character can go.
std::map<std::string, Value> movement_settings(const Blueprint& blueprint) {
  std::map<std::string, Value> values;
  for (const Setting& setting : blueprint.settings().table()) {
    if (!setting.key.starts_with("view.") && !setting.key.starts_with("camera.")) {
      values.emplace(setting.key, setting.value);
    }
  }
  return values;
}

/// SurefootFollower3D.
class FollowerNode final : public Instance, private Pilot {
 public:
  static void register_class();

  ~FollowerNode() override { let_go(); }

  void notify(int notification) override {
    if (notification == engine::notifications::enter_tree && !is_in_editor()) {
      body_ = self().call("get_parent").id();
      if (Body* own = body()) {
        own->set_pilot(this);
      } else {
        fail(not_in_a_body);
      }
    } else if (notification == engine::notifications::exit_tree) {
      let_go();
    }
  }

  std::vector<std::string> configuration_warnings() override {
    return self().call("get_parent").is_a("SurefootBody3D") ? std::vector<std::string>{}
                                                            : std::vector<std::string>{not_in_a_body};
  }

 private:
  static constexpr const char* not_in_a_body = "A SurefootFollower3D must be a child of a SurefootBody3D.";

  [[nodiscard]] Body* body() const { return instance_of<Body>(Variant::of_id(body_)); }
  void fail(const std::string& message) const { log_error(path_of(self()) + ": " + message); }

  void let_go() {
    if (Body* own = body(); own != nullptr && own->pilot() == this) {
      own->set_pilot(nullptr);
    }
    body_ = 0;
  }

  /// The node that was chosen, or else the only one in the tree.
  Navigation* find_navigation() {
    if (Variant::of_id(navigation_).is_null()) {
      const auto all = self().call("get_tree").call("get_nodes_in_group", "_surefoot_navigation").items();
      navigation_ = all.size() == 1 ? all.front().id() : 0;
    }
    return instance_of<Navigation>(Variant::of_id(navigation_));
  }

  void prepare() override {
    if (const Variant chased = Variant::of_id(target_); chased.call("is_inside_tree").flag()) {
      follower_.go_to(chased["global_position"].vector3(), options_);
    } else if (target_ != 0 && chased.is_null()) {
      stop();
    }
    if (follower_.status() == FollowStatus::idle) {
      return;
    }
    if (Navigation* navigation = find_navigation()) {
      if (!navigation->has_graph() && navigation->is_level_ready()) {
        navigation->query();
      }
    } else {
      fail("set Navigation, because the scene does not have exactly one SurefootNavigation3D");
      stop();
    }
  }

  const Input* steer(const Character& character, const GeometrySource& world, const NavTraffic& traffic,
                     double dt) override {
    auto* navigation = instance_of<Navigation>(Variant::of_id(navigation_));
    if (!is_driving() || navigation == nullptr || !navigation->has_graph()) {
      return nullptr;
    }
    if (std::exchange(compared_with_, navigation_) != navigation_ &&
        movement_settings(character.blueprint()) !=
            movement_settings(navigation->query()->graph().blueprint())) {
      log_warning(path_of(self()) +
                  ": the body's settings are not those that the graph was baked with, so it may get stuck. "
                  "Give the SurefootNavigation3D the same Settings");
    }
    input_ = follower_.update(*navigation->query(), world, character, dt, &traffic);
    return &input_;
  }

  [[nodiscard]] bool is_driving() const override {
    return follower_.status() != FollowStatus::idle || follower_.link() != nullptr;
  }

  [[nodiscard]] NavAgent agent(const Character& character) const override {
    return follower_.agent(character);
  }

  void report() override {
    const FollowStatus now = follower_.status();
    if (std::exchange(reported_, now) == now) {
      return;
    }
    if (now == FollowStatus::arrived) {
      self().call("emit_signal", "arrived");
    } else if (now == FollowStatus::unreachable) {
      self().call("emit_signal", "unreachable", explain_path(follower_.reason()));
    }
  }

  void go_to(Vec3 goal) {
    if (follower_.go_to(goal, options_)) {
      target_ = 0;
      reported_ = follower_.status();
    } else {
      fail("go_to: the goal must be finite");
    }
  }

  void stop() {
    target_ = 0;
    follower_.stop();
  }

  void copy_from(const NodeValue& other) {
    if (const auto* source = instance_of<FollowerNode>(other)) {
      follower_ = source->follower_;
      reported_ = source->reported_;
    } else {
      fail("copy_from needs a SurefootFollower3D, not " + other.type_name());
    }
  }

  [[nodiscard]] std::string status() const { return to_string(follower_.status()); }
  [[nodiscard]] Dictionary link() const {
    return follower_.link() != nullptr ? describe_link(*follower_.link()) : Dictionary{};
  }
  [[nodiscard]] Array ahead() const {
    Array points;
    for (const Waypoint& waypoint : follower_.ahead()) {
      points.call("append", waypoint.position);
    }
    return points;
  }

  [[nodiscard]] NavigationValue navigation() const { return NavigationValue{Variant::of_id(navigation_)}; }
  void set_navigation(const NavigationValue& node) { navigation_ = node.id(); }
  [[nodiscard]] TargetValue target() const { return TargetValue{Variant::of_id(target_)}; }
  void set_target(const TargetValue& node) {
    if (std::exchange(target_, node.id()) != 0 && target_ == 0) {
      follower_.stop();
    }
  }
  [[nodiscard]] bool go_near() const { return options_.go_near; }
  void set_go_near(bool enabled) { options_.go_near = enabled; }
  template <double FollowOptions::*Member>
  [[nodiscard]] double option() const {
    return options_.*Member;
  }
  template <double FollowOptions::*Member>
  void set_option(double value) {
    if (value >= 0 && surefoot::is_finite(value)) {
      options_.*Member = value;
    } else {
      fail("arrive_within and max_speed must be finite numbers, 0 or more");
    }
  }

  ObjectId body_ = 0;
  ObjectId navigation_ = 0;
  /// The navigation node whose settings have been compared with the body's.
  ObjectId compared_with_ = 0;
  ObjectId target_ = 0;
  FollowOptions options_;
  FollowStatus reported_ = FollowStatus::idle;
  Follower follower_;
  Input input_;
};

void FollowerNode::register_class() {
  constexpr std::uint32_t edited = usages::stored | usages::shown;
  using Node = FollowerNode;
  ClassBuilder builder{{
      .name = "SurefootFollower3D",
      .parent = "Node",
      .summary = "Drives its parent [SurefootBody3D] to a goal, through input alone.",
      .description =
          "While it has a goal, its input replaces the body's own. It avoids the other characters, "
          "and gives way to those that no follower drives.",
      .make = make_instance<Node>,
  }};
  builder.property<&Node::navigation, &Node::set_navigation>(
      "navigation", "The graph, baked with the body's settings. The default is the scene's only one.", edited,
      hints::node, NavigationValue::declared_class);
  builder.property<&Node::target, &Node::set_target>("target", "A node to chase.", edited, hints::node,
                                                     TargetValue::declared_class);
  builder.property<&Node::option<&FollowOptions::arrive_within>,
                   &Node::set_option<&FollowOptions::arrive_within>>(
      "arrive_within", "It stops when this much of its path is left. Set it before [method go_to].", edited,
      hints::range, "0,10,0.1,or_greater,suffix:m");
  builder.property<&Node::option<&FollowOptions::max_speed>, &Node::set_option<&FollowOptions::max_speed>>(
      "max_speed", "The speed limit between links. With 0 there is none. Set it before [method go_to].",
      edited, hints::range, "0,20,0.1,or_greater,suffix:m/s");
  builder.property<&Node::go_near, &Node::set_go_near>(
      "go_near", "If there is no path, it goes to the nearest place that it can reach.", edited);
  builder.method<&Node::go_to>("go_to goal", "Sets the goal, and clears [member target].");
  builder.method<&Node::stop>("stop",
                              "Drops the goal and [member target]. A link that is being crossed is "
                              "finished first.");
  builder.method<&Node::status>("get_status",
                                "One of [code]idle[/code], [code]moving[/code], [code]crossing[/code], "
                                "[code]waiting[/code], [code]arrived[/code] and [code]unreachable[/code].");
  builder.method<&Node::ahead>("get_waypoints", "The positions ahead, as far as the next link.");
  builder.method<&Node::link>(
      "get_link",
      "The link that is being crossed or is ahead, as [method SurefootNavigation3D.get_links] gives "
      "it. It is empty if there is none.");
  builder.method<&Node::copy_from>("copy_from follower",
                                   "Copies another follower's goal and progress. To rewind, keep the copy in "
                                   "a follower outside the tree.");
  builder.signal("arrived", {}, "It has reached its goal.");
  builder.signal("unreachable", {{"reason", types::string}},
                 "There is no path, and it has gone as near as it will. It tries again once a second.");
}

}  // namespace

void register_follower_class() { FollowerNode::register_class(); }

}  // namespace surefoot::godot
