#include "level/shape_cache.hpp"

#include <atomic>
#include <mutex>

namespace surefoot::godot {
namespace {

/// A shape whose scale is animated would otherwise fill the cache.
constexpr std::size_t max_variations = 32;

// A game may edit a resource on any thread.
std::mutex edits_mutex;
std::unordered_set<ObjectId> edited_resources;
std::atomic<bool> has_edits = false;

void note_edit(std::uint64_t resource, const Variant& /*argument*/) {
  const std::lock_guard lock{edits_mutex};
  edited_resources.insert(resource);
  has_edits = true;
}

}  // namespace

ShapeCache::~ShapeCache() {
  for (const auto& [resource, entry] : entries_) {
    disconnect(resource, entry);
  }
}

void ShapeCache::disconnect(ObjectId resource, const Entry& entry) {
  Variant::of_id(resource).call("disconnect", "changed", entry.listener);
}

void ShapeCache::watch(const Variant& resource, ObjectId user) {
  const auto [entry, is_new] = entries_.try_emplace(resource.id());
  entry->second.users.insert(user);
  if (is_new) {
    entry->second.listener = Variant::callable<note_edit>(resource.id());
    resource.call("connect", "changed", entry->second.listener);
  }
}

void ShapeCache::release(ObjectId resource, ObjectId user) {
  const auto entry = entries_.find(resource);
  if (entry != entries_.end() && entry->second.users.erase(user) > 0 && entry->second.users.empty()) {
    disconnect(resource, entry->second);
    entries_.erase(entry);
  }
}

Result<std::optional<MirroredShape>> ShapeCache::get(const Variant& resource, const Basis& stretch) {
  auto& variations = entries_.at(resource.id()).variations;
  for (const auto& [known, shape] : variations) {
    if (is_same_stretch(known, stretch)) {
      return std::optional{shape};
    }
  }
  Result<std::optional<MirroredShape>> made = mirror_shape(resource, stretch);
  if (const std::optional<MirroredShape> shape = made ? *made : std::nullopt) {
    if (variations.size() == max_variations) {
      variations.pop_back();
    }
    variations.emplace_back(stretch, *shape);
  }
  return made;
}

std::vector<ObjectId> ShapeCache::take_outdated_users() {
  std::vector<ObjectId> users;
  if (!has_edits) {
    return users;
  }
  const std::lock_guard lock{edits_mutex};
  for (const ObjectId resource : edited_resources) {
    if (const auto entry = entries_.find(resource); entry != entries_.end()) {
      entry->second.variations.clear();
      users.insert(users.end(), entry->second.users.begin(), entry->second.users.end());
    }
  }
  edited_resources.clear();
  has_edits = false;
  return users;
}

}  // namespace surefoot::godot
