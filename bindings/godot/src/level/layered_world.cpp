#include "level/layered_world.hpp"

#include "glue/transform.hpp"

namespace surefoot::godot {

World& LayeredWorld::world_for(std::uint32_t bits, bool triggers) {
  for (const Partition& partition : partitions_) {
    if (partition.bits == bits && partition.triggers == triggers) {
      return *partition.world;
    }
  }
  partitions_.push_back({bits, triggers, std::make_unique<World>()});
  return *partitions_.back().world;
}

void LayeredWorld::begin_tick() {
  for (const Partition& partition : partitions_) {
    partition.world->begin_tick();
  }
}

template <class Visit>
void LayeredWorld::View::for_each_world(const Visit& visit) const {
  for (const Partition& partition : worlds_->partitions_) {
    if ((partition.bits & (partition.triggers ? layer_ : mask_)) != 0) {
      visit(*partition.world, partition.triggers);
    }
  }
}

std::vector<const World*> LayeredWorld::View::parts() const {
  std::vector<const World*> all;
  for_each_world([&](const World& world, bool /*triggers*/) { all.push_back(&world); });
  return all;
}

void LayeredWorld::View::gather(const Bounds& box, Gatherer& out) const {
  const bool wants_triggers = out.wants_triggers();
  for_each_world([&](const World& world, bool triggers) {
    if (triggers == wants_triggers) {
      world.gather(box, out);
    }
  });
}

std::optional<Bounds> LayeredWorld::View::bounds() const {
  std::optional<Bounds> all;
  for_each_world([&](const World& world, bool /*triggers*/) {
    if (const std::optional<Bounds> own = world.bounds()) {
      all = merge_bounds(all.value_or(*own), *own);
    }
  });
  return all;
}

bool LayeredWorld::View::may_have_triggers(const Bounds& box) const {
  bool found = false;
  for_each_world([&](const World& world, bool triggers) {
    found = found || (triggers && world.may_have_triggers(box));
  });
  return found;
}

bool LayeredWorld::View::may_have_tags() const {
  bool found = false;
  for_each_world([&](const World& world, bool /*triggers*/) { found = found || world.may_have_tags(); });
  return found;
}

void LayeredWorld::View::prefetch_near(const Vec3& feet) const {
  for_each_world([&](const World& world, bool /*triggers*/) { world.prefetch_near(feet); });
}

bool LayeredWorld::View::may_have_movers() const {
  bool found = false;
  for_each_world([&](const World& world, bool /*triggers*/) { found = world.may_have_movers() || found; });
  return found;
}

std::uint64_t LayeredWorld::View::fingerprint(const Bounds& box) const {
  std::uint64_t sum = 1;
  bool is_still = true;
  for_each_world([&](const World& world, bool /*triggers*/) {
    const std::uint64_t own = world.fingerprint(box);
    is_still = is_still && own != 0;
    sum += own;
  });
  return is_still ? sum : 0;
}

}  // namespace surefoot::godot
