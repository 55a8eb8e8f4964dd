#pragma once

#include <unordered_map>
#include <unordered_set>

#include "level/shapes.hpp"

namespace surefoot::godot {

/// Converts each Shape3D once for all the nodes that use it, and notices when one is edited. There is one
/// cache for all levels.
class ShapeCache {
 public:
  ShapeCache() = default;
  ShapeCache(const ShapeCache&) = delete;
  ShapeCache(ShapeCache&&) = delete;
  ShapeCache& operator=(const ShapeCache&) = delete;
  ShapeCache& operator=(ShapeCache&&) = delete;
  ~ShapeCache();

  /// Records that a node depends on a resource, until it calls `release`.
  void watch(const Variant& resource, ObjectId user);
  void release(ObjectId resource, ObjectId user);
  /// The resource must be watched.
  Result<std::optional<MirroredShape>> get(const Variant& resource, const Basis& stretch);
  /// Forgets the resources that have been edited since the last call, and returns the nodes that use them.
  std::vector<ObjectId> take_outdated_users();

 private:
  struct Entry {
    std::unordered_set<ObjectId> users;
    std::vector<std::pair<Basis, MirroredShape>> variations;
    /// The Callable that is connected to the resource's `changed` signal.
    Variant listener;
  };

  static void disconnect(ObjectId resource, const Entry& entry);

  std::unordered_map<ObjectId, Entry> entries_;
};

}  // namespace surefoot::godot
