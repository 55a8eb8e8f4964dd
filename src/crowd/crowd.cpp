#include "surefoot/crowd.hpp"

#include <algorithm>
#include <string>

#include "crowd/crowd_tick.hpp"

namespace surefoot {
namespace {

using detail::IndexEntry;

template <class Index>
auto first_from(Index& by_id, ColliderId id) {
  return std::partition_point(by_id.begin(), by_id.end(),
                              [id](const IndexEntry& entry) { return entry.id < id; });
}

ColliderId lowest_unused(const std::vector<IndexEntry>& by_id) {
  // The ids are sorted and unique, so each id before the first gap equals `first_id` plus its offset.
  const std::span<const IndexEntry> all{by_id.data(), by_id.size()};
  const auto own = all.subspan(first_from(by_id, Crowd::first_id) - by_id.begin());
  const auto gap = std::partition_point(own.begin(), own.end(), [&own](const IndexEntry& entry) {
    return entry.id - Crowd::first_id == static_cast<ColliderId>(&entry - own.data());
  });
  return Crowd::first_id + static_cast<ColliderId>(gap - own.begin());
}

template <class T>
void replace_with_last(std::vector<T>& list, std::size_t index) {
  std::swap(list[index], list.back());
  list.pop_back();
}

Error no_such_character(ColliderId id) {
  return {"the crowd has no character with id " + std::to_string(id)};
}

}  // namespace

struct Crowd::Contents {
  detail::CrowdRoster roster;
  detail::CrowdScratch scratch;
};

Crowd::Crowd() : contents_{std::make_unique<Contents>()} {}
Crowd::Crowd(const Crowd& other) : contents_{std::make_unique<Contents>(*other.contents_)} {}
Crowd::Crowd(Crowd&& other) noexcept = default;
Crowd& Crowd::operator=(const Crowd& other) { return *this = Crowd{other}; }
Crowd& Crowd::operator=(Crowd&& other) noexcept = default;
Crowd::~Crowd() = default;

const CrowdSettings& Crowd::settings() const { return contents_->roster.settings; }

Status Crowd::configure(const CrowdSettings& settings) {
  if (!is_finite(settings.separation_speed) || settings.separation_speed < 0) {
    return Error{"separation_speed must be a finite number, 0 or more"};
  }
  contents_->roster.settings = settings;
  return {};
}

Result<ColliderId> Crowd::add(Character character, const Member& member) {
  auto& [roster, scratch] = *contents_;
  std::vector<IndexEntry>& by_id = roster.by_id;
  const ColliderId id = member.id != no_collider ? member.id : lowest_unused(by_id);
  if (index_of(id)) {
    return Error{"the crowd already has a character with id " + std::to_string(id)};
  }
  by_id.insert(first_from(by_id, id), {id, static_cast<std::uint32_t>(size())});
  roster.characters.push_back(std::move(character));
  roster.inputs.emplace_back();
  roster.ids.push_back(id);
  roster.layers.push_back(member.layer);
  scratch.resize(size());
  return id;
}

Status Crowd::remove(ColliderId id) {
  auto& [roster, scratch] = *contents_;
  std::vector<IndexEntry>& by_id = roster.by_id;
  const std::optional<std::size_t> index = index_of(id);
  if (!index) {
    return no_such_character(id);
  }
  first_from(by_id, roster.ids.back())->index = static_cast<std::uint32_t>(*index);
  by_id.erase(first_from(by_id, id));
  replace_with_last(roster.characters, *index);
  replace_with_last(roster.inputs, *index);
  replace_with_last(roster.ids, *index);
  replace_with_last(roster.layers, *index);
  scratch.resize(size());
  return {};
}

std::span<const ColliderId> Crowd::ids() const { return contents_->roster.ids; }
std::span<const Name> Crowd::layers() const { return contents_->roster.layers; }
std::span<Character> Crowd::characters() { return contents_->roster.characters; }
std::span<const Character> Crowd::characters() const { return contents_->roster.characters; }
std::span<Input> Crowd::inputs() { return contents_->roster.inputs; }

std::optional<std::size_t> detail::CrowdRoster::index_of(ColliderId id) const {
  const auto entry = first_from(by_id, id);
  if (entry == by_id.end() || entry->id != id) {
    return std::nullopt;
  }
  return entry->index;
}

std::optional<std::size_t> Crowd::index_of(ColliderId id) const { return contents_->roster.index_of(id); }

Character* Crowd::character(ColliderId id) {
  const auto index = index_of(id);
  return index ? &characters()[*index] : nullptr;
}

const Character* Crowd::character(ColliderId id) const {
  const auto index = index_of(id);
  return index ? &characters()[*index] : nullptr;
}

Input* Crowd::input(ColliderId id) {
  const auto index = index_of(id);
  return index ? &inputs()[*index] : nullptr;
}

void Crowd::step(const GeometrySource& world, double dt, JobSystem* jobs) {
  detail::step_crowd(contents_->roster, contents_->scratch, world, dt, jobs);
}

void Crowd::save(CrowdState& out) const {
  out.clear();
  out.reserve(size());
  for (const IndexEntry& entry : contents_->roster.by_id) {
    out.push_back({entry.id, characters()[entry.index].state()});
  }
}

Status Crowd::restore(const CrowdState& saved) {
  const std::vector<IndexEntry>& by_id = contents_->roster.by_id;
  if (saved.size() != by_id.size()) {
    return Error{"the saved state has " + std::to_string(saved.size()) + " characters, and the crowd has " +
                 std::to_string(by_id.size())};
  }
  for (std::size_t i = 0; i < saved.size(); ++i) {
    if (saved[i].id != by_id[i].id) {
      return index_of(saved[i].id) ? Error{"the saved state lacks id " + std::to_string(by_id[i].id) +
                                           ", or is not in rising order of id"}
                                   : no_such_character(saved[i].id);
    }
  }
  for (std::size_t i = 0; i < saved.size(); ++i) {
    characters()[by_id[i].index].restore(saved[i].state);
  }
  return {};
}

void Crowd::save(CrowdCheckpoint& out) const {
  const detail::CrowdRoster& roster = contents_->roster;
  out.characters_ = roster.characters;
  out.inputs_ = roster.inputs;
  out.ids_ = roster.ids;
  out.layers_ = roster.layers;
}

void Crowd::restore(const CrowdCheckpoint& saved) {
  auto& [roster, scratch] = *contents_;
  std::vector<IndexEntry>& by_id = roster.by_id;
  roster.characters = saved.characters_;
  roster.inputs = saved.inputs_;
  roster.ids = saved.ids_;
  roster.layers = saved.layers_;
  by_id.clear();
  for (const ColliderId id : roster.ids) {
    by_id.push_back({id, static_cast<std::uint32_t>(by_id.size())});
  }
  std::sort(by_id.begin(), by_id.end(), [](IndexEntry a, IndexEntry b) { return a.id < b.id; });
  scratch.resize(size());
}

std::uint64_t Crowd::hash() const {
  std::uint64_t sum = 0;
  for (const IndexEntry& entry : contents_->roster.by_id) {
    for (const std::uint64_t word :
         {std::uint64_t{entry.id}, surefoot::hash(characters()[entry.index].state())}) {
      sum = (sum ^ word) * 0x9e3779b97f4a7c15U;
      sum ^= sum >> 32U;
    }
  }
  return sum;
}

}  // namespace surefoot
