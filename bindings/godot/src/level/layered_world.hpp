#pragma once

#include <memory>
#include <vector>

#include "surefoot/world.hpp"

namespace surefoot::godot {

/// Godot's 32-bit layers and masks, over the built-in world. Colliders with the same bits share one World,
/// and a character asks only the worlds that match it. A level seldom has more than a few combinations of
/// bits.
class LayeredWorld {
 public:
  /// `bits` is a solid's collision layer, or a trigger's collision mask. The result lives as long as this
  /// object.
  World& world_for(std::uint32_t bits, bool triggers);
  void begin_tick();

  /// What a character with this layer and mask collides with, and the areas that detect it.
  class View : public GeometrySource {
   public:
    View(const LayeredWorld& worlds, std::uint32_t layer, std::uint32_t mask)
        : worlds_{&worlds}, layer_{layer}, mask_{mask} {}

    void gather(const Bounds& box, Gatherer& out) const override;
    [[nodiscard]] std::optional<Bounds> bounds() const override;
    [[nodiscard]] bool may_have_triggers(const Bounds& box) const override;
    [[nodiscard]] bool may_have_movers() const override;
    [[nodiscard]] bool may_have_tags() const override;
    void prefetch_near(const Vec3& feet) const override;
    [[nodiscard]] std::uint64_t fingerprint(const Bounds& box) const override;
    [[nodiscard]] std::vector<const World*> parts() const;

   private:
    template <class Visit>
    void for_each_world(const Visit& visit) const;

    const LayeredWorld* worlds_;
    std::uint32_t layer_;
    std::uint32_t mask_;
  };

 private:
  struct Partition {
    std::uint32_t bits = 0;
    bool triggers = false;
    std::unique_ptr<World> world;
  };

  std::vector<Partition> partitions_;
};

}  // namespace surefoot::godot
