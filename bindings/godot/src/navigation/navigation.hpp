#pragma once

#include "body/debug_lines.hpp"
#include "glue/classes.hpp"
#include "level/level.hpp"
#include "settings/settings_resource.hpp"
#include "surefoot/nav_query.hpp"

namespace surefoot::godot {

/// SurefootNavigation3D. Its methods are described where `register_class` declares them.
class Navigation final : public Instance {
 public:
  static void register_class();

  void notify(int notification) override;
  /// Bakes if there is no graph yet. It is null if that fails, and the error is logged once.
  NavQuery* query();
  [[nodiscard]] bool has_graph() const { return query_.has_value(); }
  /// Whether the level that came with this node has all its collision yet.
  [[nodiscard]] bool is_level_ready() const;

 private:
  struct Lift {
    ObjectId node = 0;
    std::vector<Vec3> stops;
    double speed = 0;
    double mean_wait = 0;
  };
  /// A copy of the level's collision as a bake sees it, and the options for that bake.
  struct Plan {
    Blueprint blueprint;
    World world;
    NavOptions options{};
  };

  /// If there can be no bake, this logs why and returns nothing.
  std::optional<Plan> plan();
  void add_lift_to(Plan& plan, const Lift& lift, const Level& level) const;
  /// Calls `work`, which takes a plan and returns a graph, and adopts that graph.
  template <class Work>
  bool make_graph(const Work& work);
  bool fail(const std::string& message) const;
  void draw();

  bool bake();
  bool rebake(Vec3 corner, Vec3 opposite);
  ByteArray save_graph();
  bool load_graph(const ByteArray& bytes);
  void add_lift(const NodeValue& node, const Array& stops, double speed, double mean_wait);
  void set_cost(const std::string& name, double factor);
  Dictionary find_path(Vec3 from, Vec3 to);
  std::string why_not_reachable(Vec3 from, Vec3 to);
  bool can_reach(Vec3 from, Vec3 to) { return why_not_reachable(from, to).empty(); }
  Vec3 nearest_reachable(Vec3 from, Vec3 to);
  Array links();

  [[nodiscard]] SettingsValue settings() const { return SettingsValue{settings_}; }
  void set_settings(const SettingsValue& settings);
  [[nodiscard]] std::int64_t mask() const { return mask_; }
  void set_mask(std::int64_t mask) { mask_ = static_cast<std::uint32_t>(mask); }
  [[nodiscard]] Vec3 size() const { return size_; }
  void set_size(Vec3 size) { size_ = size; }
  [[nodiscard]] bool debug_draw() const { return debug_draw_; }
  void set_debug_draw(bool enabled);

  Variant settings_;
  std::uint32_t mask_ = 1;
  Vec3 size_{};
  /// The physics frame in which the node entered the tree.
  std::int64_t entered_at_ = 0;
  bool debug_draw_ = false;
  bool has_failed_ = false;
  bool is_baking_ = false;
  std::vector<Lift> lifts_;
  std::vector<NavCost> costs_;
  std::optional<NavQuery> query_;
  DebugLines lines_;
};

/// A link as scripts see it.
Dictionary describe_link(const NavLink& link);

void register_follower_class();

}  // namespace surefoot::godot
