#include <set>

#include "rollback/yard.hpp"

namespace surefoot::test {
namespace {

/// Crouched, in the rise of a jump.
Scene busy_scene() {
  auto scene = Scene{}.floor().crouched();
  scene.move(0, 1).hold("jump").tick(3);
  return scene;
}

Bytes snapshot_with(const std::function<void(CharacterState&)>& spoil) {
  Scene scene = busy_scene();
  // Character::restore would mend some of these.
  spoil(const_cast<CharacterState&>(scene.hero().state()));
  return write_snapshot(scene.hero());
}

bool is_sane(const Character& hero) {
  return is_finite(hero.position()) && is_finite(hero.velocity()) && is_finite(hero.yaw());
}

class EveryPreset : public testing::TestWithParam<std::string> {};

TEST_P(EveryPreset, EachStateOfPlayComesBackBitForBitInBothForms) {
  const Blueprint blueprint = preset(GetParam());
  Yard yard{blueprint, 10 * Yard::ticks_at_a_place};
  Character hero{blueprint};
  for (int tick = 0; tick < std::ssize(yard.cues); ++tick) {
    const SnapshotForm form = tick % 2 == 0 ? SnapshotForm::full : SnapshotForm::compact;
    const Bytes bytes = write_snapshot(hero, form);
    ASSERT_TRUE(same(must(read_snapshot(bytes, blueprint)), hero.state())) << "tick " << tick;
    ASSERT_TRUE(form == SnapshotForm::full || bytes.size() <= 512) << bytes.size();
    Yard::move_movers(yard.world, tick);
    yard.step(hero, yard.world, tick);
  }
}

TEST_P(EveryPreset, ATamperedSnapshotIsRefusedOrStaysFinite) {
  const Blueprint blueprint = preset(GetParam());
  Yard yard{blueprint, 5 * Yard::ticks_at_a_place};
  Character hero{blueprint};
  std::mt19937 random{5};
  int accepted = 0;
  for (int tick = 0; tick + 3 < std::ssize(yard.cues); ++tick) {
    Yard::move_movers(yard.world, tick);
    yard.step(hero, yard.world, tick);
    Bytes bytes = write_snapshot(hero);
    // The fields come last. All ones make a number that is not finite.
    const std::size_t fields_size = write_snapshot(hero, SnapshotForm::compact).size() - 20;
    const std::size_t at = bytes.size() - 6 - random() % fields_size;
    bytes[at] = bytes[at + 1] = static_cast<std::uint8_t>(random() % 3 == 0 ? 0xff : random());
    if (const Result<CharacterState> state = read_snapshot(resealed(bytes), blueprint)) {
      Character victim{blueprint};
      victim.restore(*state);
      for (int more = 1; more <= 3; ++more) {
        victim.step(yard.world, yard.cues[tick + more].input, Yard::dt);
      }
      ASSERT_TRUE(is_sane(victim)) << "tick " << tick << ", " << bytes.size() - at << " bytes from the end";
      ++accepted;
    }
  }
  EXPECT_GT(accepted, 200);
}

INSTANTIATE_TEST_SUITE_P(Snapshot, EveryPreset, testing::ValuesIn(presets::names()),
                         [](const auto& given) { return given.param; });

TEST(Snapshot, EndsInTheStandardChecksum) {
  const Bytes bytes = write_snapshot(busy_scene().hero());
  EXPECT_EQ(resealed(bytes), bytes);
}

TEST(Snapshot, EveryTruncationAndEveryFlippedBitIsRefused) {
  const Blueprint blueprint = presets::default_character();
  const Bytes whole = write_snapshot(busy_scene().hero(), SnapshotForm::compact);
  EXPECT_TRUE(refused(read_snapshot({}, blueprint), "it is empty"));
  for (std::size_t size = 1; size < whole.size(); ++size) {
    ASSERT_TRUE(refused(read_snapshot(ByteView{whole}.first(size), blueprint), "truncated")) << size;
  }
  for (std::size_t size = 14; size < whole.size(); ++size) {
    const Bytes cut = resealed({whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size)});
    ASSERT_TRUE(refused(read_snapshot(cut, blueprint), "ends too soon")) << size;
  }
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    Bytes bytes = whole;
    bytes[bit / 8] ^= static_cast<std::uint8_t>(1U << (bit % 8));
    ASSERT_TRUE(refused(read_snapshot(bytes, blueprint), bit / 8 >= 10 ? "checksum" : "cannot read")) << bit;
  }
}

TEST(Snapshot, AnotherVersionOrFormatIsNamed) {
  const Blueprint blueprint = presets::default_character();
  Bytes later = write_snapshot(Character{blueprint});
  later[4] = 3;
  EXPECT_TRUE(refused(read_snapshot(resealed(later), blueprint),
                      "version 3, and this release reads up to version 2"));
  EXPECT_TRUE(refused(read_snapshot(write_movers({}), blueprint), "it is a mover snapshot"));
  EXPECT_TRUE(refused(read_snapshot(Bytes(40, 'x'), blueprint), "does not begin with SFCH"));
}

TEST(Snapshot, AnImpossibleStateIsRefusedByItsField) {
  const Blueprint blueprint = presets::default_character();
  const std::vector<std::pair<const char*, void (*)(CharacterState&)>> faults{
      {"position is not finite", [](CharacterState& state) { state.position.y = NAN; }},
      {"velocity is not finite", [](CharacterState& state) { state.velocity.x = 1e200; }},
      {"frame is not a rotation", [](CharacterState& state) { state.frame.w = 2; }},
      {"make no hull", [](CharacterState& state) { state.hull_radius = -1; }},
      {"make no hull", [](CharacterState& state) { state.hull_shape = static_cast<HullShape>(9); }},
      {"time is negative", [](CharacterState& state) { state.time = -1; }},
      {"pitch", [](CharacterState& state) { state.pitch = 91; }},
      {"not a unit vector",
       [](CharacterState& state) {
         state.foothold.normal = {0, 5, 0};
       }},
      {"does not name", [](CharacterState& state) { state.active |= 1U << 30U; }},
      {"cannot both be running", [](CharacterState& state) { state.active |= 1; }},
  };
  for (const auto& [cause, spoil] : faults) {
    EXPECT_TRUE(refused(read_snapshot(snapshot_with(spoil), blueprint), cause));
  }
}

TEST(Snapshot, OpensAfterAbilitiesAreAddedAndRankedAnew) {
  auto scene = Scene{}.set("abilities.jump.air_jumps", 1).floor().crouched();
  scene.press("jump").hold("jump").tick();
  // The dash moves every rank, button and byte of memory along.
  const Blueprint later = preset("default", {{"abilities.jump.air_jumps", 1},
                                             {"abilities.dash.priority", 999},
                                             {"abilities.crouch.priority", 998}});
  ASSERT_NE(later.ability("jump"), scene.hero().blueprint().ability("jump"));
  Character hero{later};
  hero.restore(must(read_snapshot(write_snapshot(scene.hero()), later)));
  EXPECT_TRUE(hero.active("jump") && hero.active("crouch") && hero.overlay_on("crouch"));
  EXPECT_FALSE(hero.active("dash"));
  EXPECT_EQ(hero.why_not(scene.world, "jump").reason, Reason::not_grounded) << "its air jump is used";
  for (int tick = 0; tick < 60; ++tick) {
    hero.step(scene.world, scene.input, scene.dt());
    ASSERT_EQ(hero.position(), scene.tick().position());
  }
  EXPECT_TRUE(
      refused(read_snapshot(write_snapshot(scene.hero(), SnapshotForm::compact), later), "other abilities"));
}

TEST(Snapshot, NeedsOnlyTheAbilitiesThatRun) {
  const auto without = [](const char* group) {
    Settings settings = must(presets::find("default"));
    settings.remove(group);
    return must(settings.compile());
  };
  const Bytes bytes = write_snapshot(busy_scene().hero());
  EXPECT_TRUE(read_snapshot(bytes, without("abilities.run")));
  EXPECT_TRUE(refused(read_snapshot(bytes, without("abilities.crouch")), "'crouch' is running"));
}

/// Counts ticks in the first byte of a memory of any size.
template <std::size_t Size>
class Counter final : public Ability {
 public:
  using Memory = std::array<std::uint8_t, Size>;
  Counter() {
    keys.concurrent = true;
    traits.memory = Size;
  }
  void update(Context& context, Motion& /*motion*/) const override {
    auto memory = recall<Memory>(context);
    memory.fill(static_cast<std::uint8_t>(memory[0] + 1));
    remember(context, memory);
  }
  void animate(const View& view, Animator& animator) const override {
    animator.enter_status = recall<Memory>(view).front() + 100 * recall<Memory>(view).back();
  }
  [[nodiscard]] bool memory_is_sound(const View& view) const override { return recall<Memory>(view)[0] < 10; }
};

template <std::size_t Size>
Character counting(int ticks) {
  Settings settings;
  settings.add_kind(ability_kind<Counter<Size>>("counter", "Counts."));
  must(settings.add("abilities.counter"));
  Character hero{must(settings.compile())};
  for (int tick = 0; tick < ticks; ++tick) {
    hero.step(World{}, {}, Yard::dt);
  }
  return hero;
}

TEST(Snapshot, AnAbilitysMemoryMayGrowButNotLoseAnything) {
  Character larger = counting<8>(0);
  larger.restore(must(read_snapshot(write_snapshot(counting<4>(7)), larger.blueprint())));
  EXPECT_EQ(larger.animator().enter_status, 7);
  EXPECT_TRUE(refused(read_snapshot(write_snapshot(counting<8>(7)), counting<4>(0).blueprint()),
                      "'counter' remembers 8 bytes"));
  EXPECT_TRUE(
      refused(read_snapshot(write_snapshot(counting<8>(10)), larger.blueprint()), "memory of 'counter'"));
}

TEST(Snapshot, AMissingFieldTakesItsDefaultAndAnUnknownOneIsRefused) {
  const Blueprint blueprint = presets::default_character();
  const Bytes whole = write_snapshot(Character{blueprint, {1, 2, 3}}, SnapshotForm::compact);
  // The envelope's head, the form, the roster's digest and the count of fields come before the position.
  constexpr std::size_t at = 10 + 1 + 4 + 1;
  Bytes older = whole;
  --older[at - 1];
  older.erase(older.begin() + at, older.begin() + at + 4 + sizeof(Vec3));
  const CharacterState state = must(read_snapshot(resealed(older), blueprint));
  EXPECT_EQ(state.position, Vec3{});
  EXPECT_EQ(state.spawn, (Vec3{1, 2, 3}));

  Bytes newer = whole;
  newer[at] ^= 0x55U;
  EXPECT_TRUE(refused(read_snapshot(resealed(newer), blueprint), "a field that this release does not know"));

  // docs/reference/stored-formats.md gives a tag's formula. A new field whose tag is taken needs another
  // name.
  std::set<std::uint32_t> tags{0};
  for (const StateField& field : state_fields()) {
    const std::uint32_t hash = Name{field.name}.hash();
    EXPECT_TRUE(
        tags.insert(((hash ^ (hash >> 16U)) + static_cast<std::uint32_t>(field.type)) & 0xffffU).second)
        << field.name;
  }
  EXPECT_LE(state_fields().size(), 64U);
}

TEST(Snapshot, TheFingerprintFollowsValuesAlone) {
  const std::uint64_t plain = fingerprint(preset("default"));
  EXPECT_EQ(fingerprint(preset("default", {{"hull.radius", 0.3}})), plain);
  EXPECT_NE(fingerprint(preset("default", {{"hull.radius", 0.3000001}})), plain);
}

TEST(StoredInputs, KeepEveryPartAndShrinkWhenRepeated) {
  const Input full{{0.25, -1},
                   {"jump", "run"},
                   10,
                   -20,
                   3,
                   Vec3{1, 2, 3},
                   {{{"gas", 0.5F}}},
                   {{{}, {Action::react, "hit"}}},
                   RootMotion{{4, 5, 6}, 7},
                   0.75,
                   std::array{Vec3{0, 1, 0}, Vec3{0, 2, 0}}};
  const InputRun run = must(read_inputs(write_inputs({41, {{}, full, full, {}}})));
  ASSERT_EQ(run.inputs.size(), 4U);
  EXPECT_EQ(run.first_tick, 41U);
  const Input& back = run.inputs[2];
  EXPECT_TRUE(back.move == full.move && back.buttons == full.buttons && back.yaw == 10 && back.pitch == -20);
  EXPECT_TRUE(back.turn == 3 && back.lock_on == full.lock_on && back.clip_time == 0.75 &&
              back.end_caps == full.end_caps);
  EXPECT_TRUE(back.axes[0].name == Name{"gas"} && back.axes[0].value == 0.5F);
  EXPECT_TRUE(back.requests[1].action == Action::react && back.requests[1].target == Name{"hit"});
  EXPECT_EQ(back.root_motion.value_or(RootMotion{}).translation, (Vec3{4, 5, 6}));
  EXPECT_TRUE(!run.inputs[3].yaw && run.inputs[3].buttons.empty() && !run.inputs[3].requests[1].target);
  EXPECT_EQ(write_inputs({0, {full, full}}).size(), write_inputs({0, {full}}).size() + 1);
}

TEST(StoredInputs, AHugeCountIsRefusedBeforeMemoryIsTaken) {
  Bytes bytes = write_inputs({0, {{}}});
  bytes.at(17) = 0x7f;
  EXPECT_TRUE(refused(read_inputs(resealed(bytes)), "inputs, and the limit is 65536"));
}

TEST(StoredMovers, ABadPoseIsRefused) {
  EXPECT_TRUE(refused(read_movers(write_movers(std::vector<MoverState>{{1, false, {{}, {0, 0, 0, 3}}}})),
                      "unit rotation"));
  EXPECT_TRUE(refused(read_movers(write_movers(std::vector<MoverState>{{2}, {1}})), "rising order"));
}

}  // namespace
}  // namespace surefoot::test
