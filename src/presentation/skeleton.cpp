// Finds bones and clips by their names.
#include "surefoot/presentation/skeleton.hpp"

#include <algorithm>
#include <string_view>
#include <utility>
#include <vector>

#include "character/text.hpp"

namespace surefoot::presentation {
namespace {

/// A list of words, with a space before and after each.
using Words = std::string_view;

constexpr Words bone_fillers =
    " def mixamorig bip j c cc base b bone bn jnt joint bind armature character rig ";
constexpr Words clip_fillers =
    " loop looping cycle fwd forward forwards f anim a mm mf in place inplace ip standard ";

struct RoleNames {
  const char* role;
  /// From the best name to the worst.
  Words names;
};
constexpr std::array<RoleNames, clip_role_count> role_names{{
    {"idle", " idle breathingidle standingidle stand standing "},
    {"walk", " walk walking "},
    {"run", " run running jog jogging trot "},
    {"sprint", " sprint sprinting fastrun runfast gallop "},
    {"crouch_idle", " crouchidle crouchingidle idlecrouch idlecrouching crouch crouching "},
    {"crouch_walk",
     " crouchwalk crouchedwalking crouchwalking walkcrouch walkcrouching crouchmove sneak sneaking "},
    {"fall", " fall falling fallingidle fallidle jumpidle inair air jump jumping "},
    {"swim_idle", " swimidle treadingwater treadwater tread "},
    {"swim", " swim swimming "},
    {"roll", " roll rolling dodgeroll "},
    {"death", " death die dying dead "},
}};

bool is_capital(char letter) { return letter >= 'A' && letter <= 'Z'; }
bool is_small(char letter) { return letter >= 'a' && letter <= 'z'; }

/// Splits a name at everything but letters, and where the case shows a new word. A namespace is dropped.
std::vector<std::string> words_of(std::string_view name) {
  name = name.substr(name.find_last_of(":|/") + 1);
  std::vector<std::string> words;
  bool in_word = false;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool is_letter = is_capital(name[i]) || is_small(name[i]);
    const bool starts_word = in_word && is_capital(name[i]) &&
                             (is_small(name[i - 1]) || (i + 1 < name.size() && is_small(name[i + 1])));
    if (is_letter && (!in_word || starts_word)) {
      words.emplace_back();
    }
    if (is_letter) {
      words.back() += detail::lower_case(name.substr(i, 1));
    }
    in_word = is_letter;
  }
  return words;
}

/// The word's place in the list, or npos.
std::size_t place_in(Words list, const std::string& word) { return list.find(' ' + word + ' '); }
bool is_in(Words list, const std::string& word) { return place_in(list, word) != Words::npos; }

struct BoneName {
  /// 0 is left, 1 is right and 2 is neither.
  std::size_t side = 2;
  std::string part;
};

BoneName parse_bone(const std::string& name) {
  BoneName parsed;
  for (const std::string& word : words_of(name)) {
    if (is_in(" l left ", word) || is_in(" r right ", word)) {
      parsed.side = word[0] == 'l' ? 0 : 1;
    } else if (!is_in(bone_fillers, word)) {
      parsed.part += word;
    }
  }
  return parsed;
}

class BoneFinder {
 public:
  explicit BoneFinder(std::span<const Bone> bones) : bones_{bones} {
    for (const Bone& bone : bones) {
      names_.push_back(parse_bone(bone.name));
    }
  }

  /// The bone with one of these names that is nearest to the root. If `above` is given, the bone must descend
  /// from it.
  [[nodiscard]] int find(Words parts, std::size_t side, const int* above = nullptr) const {
    int best = no_bone;
    std::size_t least = bones_.size();
    for (std::size_t i = 0; i < bones_.size(); ++i) {
      if (names_[i].side != side || !is_in(parts, names_[i].part)) {
        continue;
      }
      bool is_below = above == nullptr;
      std::size_t depth = 0;
      for (int at = bones_[i].parent; at >= 0 && at < std::ssize(bones_) && depth < least; ++depth) {
        is_below = is_below || at == *above;
        at = bones_[at].parent;
      }
      if (is_below && depth < least) {
        best = static_cast<int>(i);
        least = depth;
      }
    }
    return best;
  }

  /// Some rigs have controls with the names of bones, so each bone must descend from the one before it.
  [[nodiscard]] LimbBones limb(Words upper, Words lower, Words end, std::size_t side) const {
    LimbBones found{find(upper, side)};
    found.lower = find(lower, side, &found.upper);
    found.end = find(end, side, &found.lower);
    return found;
  }

 private:
  std::span<const Bone> bones_;
  std::vector<BoneName> names_;
};

struct ClipName {
  std::string action;
  bool loops = false;
};

ClipName parse_clip(const std::string& name) {
  ClipName parsed;
  bool is_forward = false;
  for (const std::string& word : words_of(name)) {
    parsed.loops = parsed.loops || word == "loop";
    is_forward = is_forward || is_in(" fwd forward ", word);
    parsed.action += is_in(clip_fillers, word) ? "" : word;
  }
  parsed.action += is_forward && parsed.action == "crouch" ? "walk" : "";
  return parsed;
}

int best_clip(const std::vector<ClipName>& clips, Words names) {
  int best = -1;
  std::size_t least = Words::npos;
  for (int i = 0; i < std::ssize(clips); ++i) {
    const std::size_t place = place_in(names, clips[i].action);
    const std::size_t rank = place == Words::npos ? place : 2 * place + (clips[i].loops ? 0 : 1);
    if (rank < least) {
      best = i;
      least = rank;
    }
  }
  return best;
}

}  // namespace

const char* Humanoid::missing() const {
  const std::array<std::pair<int, const char*>, 13> required{{
      {head, "head"},
      {arms[0].upper, "left upper arm"},
      {arms[0].lower, "left forearm"},
      {arms[0].end, "left hand"},
      {arms[1].upper, "right upper arm"},
      {arms[1].lower, "right forearm"},
      {arms[1].end, "right hand"},
      {legs[0].upper, "left thigh"},
      {legs[0].lower, "left shin"},
      {legs[0].end, "left foot"},
      {legs[1].upper, "right thigh"},
      {legs[1].lower, "right shin"},
      {legs[1].end, "right foot"},
  }};
  for (const auto& [bone, name] : required) {
    if (bone == no_bone) {
      return name;
    }
  }
  return nullptr;
}

Humanoid find_humanoid(std::span<const Bone> bones) {
  const BoneFinder finder{bones};
  Humanoid found{finder.find(" head ", 2)};
  for (std::size_t side = 0; side < 2; ++side) {
    found.arms[side] = finder.limb(" upperarm uparm armupper arm ",
                                   " forearm lowerarm lowarm armlower elbow ", " hand wrist palm ", side);
    found.legs[side] = finder.limb(" thigh upleg upperleg legupper ",
                                   " shin calf leg lowerleg lowleg leglower knee ", " foot ankle ", side);
    found.toes[side] = finder.find(" toe toes toebase ball ", side, &found.legs[side].end);
  }
  return found;
}

const char* to_string(ClipRole role) { return role_names[static_cast<std::size_t>(role)].role; }

std::array<int, clip_role_count> find_clips(std::span<const std::string> names) {
  std::vector<ClipName> clips(names.size());
  std::transform(names.begin(), names.end(), clips.begin(), parse_clip);
  std::array<int, clip_role_count> found{};
  for (std::size_t role = 0; role < clip_role_count; ++role) {
    found[role] = best_clip(clips, role_names[role].names);
  }
  // Beside a trot, the clip that is called a run is the gallop.
  int& run = found[static_cast<std::size_t>(ClipRole::run)];
  int& sprint = found[static_cast<std::size_t>(ClipRole::sprint)];
  if (const int trot = best_clip(clips, " trot "); trot != -1 && trot != run && sprint == -1) {
    sprint = std::exchange(run, trot);
  }
  return found;
}

}  // namespace surefoot::presentation
