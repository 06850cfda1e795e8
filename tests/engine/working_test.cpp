// The working is checked as it is printed.
#include <gtest/gtest.h>

#include <filesystem>
#include <regex>

#include "analysis/curve_measures.h"
#include "analysis/working/accounts.h"
#include "analysis/working/second_law.h"
#include "compile/compile.h"
#include "engine/core/system.h"
#include "engine/support/turning_world.h"
#include "io/equation_text.h"
#include "io/world_file.h"
#include "model/edits.h"
#include "model/kinds.h"

namespace fb {
namespace {

/// Of a printed piece such as " − 5.097" or " = 1.5×10^−7 N".
double printed_number(const MathPiece& piece) {
  static const std::regex number(R"((−)? ?([\d.]+)(?:×10\^(−)?(\d+))?)");
  const std::string text = plain_text({piece});
  std::smatch match;
  if (!std::regex_search(text, match, number)) return std::nan("");
  return std::stod((match[1].matched ? "-" : "") + match.str(2) +
                   (match[4].matched ? (match[3].matched ? "e-" : "e") + match.str(4) : ""));
}

void expect_it_to_add_up(const TermSum& balance) {
  if (balance.terms.empty()) {
    EXPECT_LE(std::abs(balance.total), 1e-4 * balance.scale);
    return;
  }
  const MathLine numbers = lines_of(balance).back();
  SCOPED_TRACE(plain_text(numbers));
  double sum = 0;
  double largest = 0;
  for (std::size_t index = 0; index + 1 < numbers.size(); ++index) {
    sum += printed_number(numbers[index]);
    largest = std::max(largest, std::abs(printed_number(numbers[index])));
  }
  EXPECT_NEAR(sum, printed_number(numbers.back()), 1e-12 * largest);
  EXPECT_NEAR(printed_number(numbers.back()), balance.total, 5e-3 * std::abs(balance.total) + 1e-3 * balance.scale);
  for (std::size_t index = 0; index < balance.terms.size(); ++index)
    EXPECT_NEAR(printed_number(numbers[index]), balance.terms[index].value, 1e-3 * balance.scale);
}

bool is_all_forces(const TermSum& balance) {
  return std::ranges::all_of(balance.terms, [](const SumTerm& term) { return term.force.has_value(); });
}

// No term may have to be made up for a body that moves freely.
void expect_sound_working(const World& world, double duration, int instants) {
  const std::shared_ptr<const System> system = compile(world);
  Simulation run(system);
  for (int instant = 0; instant < instants && !run.failure(); ++instant) {
    const Snapshot now = run.snapshot();
    for (std::size_t body = 0; body < now.bodies.size(); ++body) {
      SCOPED_TRACE(world.bodies[body].name() + " at " + std::to_string(now.time));
      const auto axes = static_cast<AxesChoice>((instant + static_cast<int>(body)) % 3);
      for (const TermSum& balance : second_law(*system, now, body, axes).balances) {
        expect_it_to_add_up(balance);
        EXPECT_TRUE(is_all_forces(balance) || !moves_freely(world.bodies[body]))
            << plain_text(lines_of(balance).back());
      }
    }
    run.advance(run.time() + duration / instants, 200);
  }
  if (run.failure() || world.bodies.size() > 8) return;
  const PlayedRun played{world, {}};
  const bool had_events = !run.take_events().empty();
  for (std::size_t body = 0; body < world.bodies.size(); ++body) {
    SCOPED_TRACE(world.bodies[body].name());
    const Accounts accounts =
        accounts_between(played, body, std::lerp(system->start.time, run.time(), 0.2), run.time(), Monitor());
    const bool is_plain = world.settings.get(settings_key::integrator) == "auto" && moves_freely(world.bodies[body]) &&
                          system->nodes[body].burns.empty();
    expect_it_to_add_up(accounts.energy);
    EXPECT_TRUE(is_all_forces(accounts.energy) || had_events || !is_plain)
        << plain_text(lines_of(accounts.energy).back());
    for (const TermSum& momentum : accounts.momentum) {
      expect_it_to_add_up(momentum);
      EXPECT_TRUE(is_all_forces(momentum) || !is_plain) << plain_text(lines_of(momentum).back());
    }
  }
}

TEST(Working, AddsUpForEveryBodyOfEveryExample) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator("examples")) {
    if (entry.path().extension() != ".freebody") continue;
    SCOPED_TRACE(entry.path().string());
    const World world = load_world(entry.path());
    expect_sound_working(world, 2, world.bodies.size() > 8 ? 3 : 12);
  }
}

TEST(Working, AddsUpInRandomWorlds) {
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    expect_sound_working(parse_world(random_world(seed).file.dump()), 1.5, 8);
    expect_sound_working(parse_world(random_turning_world(seed, {}).file.dump()), 1.5, 8);
  }
}

Texts working_of(const World& world, std::size_t body, std::optional<AxesChoice> axes = {}) {
  const std::shared_ptr<const System> system = compile(world);
  const Snapshot start = Simulation(system).snapshot();
  Texts lines;
  for (const TermSum& balance : second_law(*system, start, body, axes.value_or(usual_axes(start, body))).balances) {
    for (const MathLine& line : lines_of(balance)) lines.push_back(plain_text(line));
  }
  return lines;
}

TEST(Working, OfABlockOnASlopeIsTheTextbooks) {
  const World world = parse_world(R"json({"freebody": 2, "gravity": 10, "parameters": {"θ": "30°"},
    "bodies": [{"name": "A", "mass": 2, "position": {"on": "ramp", "along": 2}}],
    "tracks": [{"name": "ramp", "points": [[0, 0], ["4 cos(θ)", "4 sin(θ)"]], "friction": {"kinetic": "0.2/sqrt(3)"}}]})json");
  EXPECT_EQ(working_of(world, 0), (Texts{"ΣF_∥ = −mg sin θ + f = ma_∥", "−(20 N) sin 30° + (2 N) = (2 kg)(−4 m/s²)",
                                         "−10.00 + 2.00 = −8.00 N", "ΣF_⊥ = −mg cos θ + N = ma_⊥",
                                         "−(20 N) cos 30° + (17.32 N) = (2 kg)(0 m/s²)", "−17.32 + 17.32 = 0 N"}));
  EXPECT_EQ(working_of(world, 0, AxesChoice::Level).front(), "ΣF_x = −N sin θ + f cos θ = ma_x");
}

TEST(Working, OfARollingCylinderAndAMovablePulley) {
  const Texts rolling = working_of(load_world("examples/lessons/21-rolling-down.freebody"), 0);
  ASSERT_EQ(rolling.size(), 9U);
  EXPECT_EQ(rolling[6], "Στ = f R = Iα");
  const World pulley = parse_world(R"({"freebody": 2, "bodies": [{"name": "P", "position": [0, -1]}],
    "constraints": [{"type": "cable", "through": [[0, 0], "P", [0, 1]]}]})");
  EXPECT_EQ(working_of(pulley, 0)[1], "ΣF_y = −mg + 2T = ma_y");
}

TEST(Working, OfAPendulumIsAlongItsMotion) {
  const Texts swing = working_of(load_world("examples/lessons/13-bottom-of-a-swing.freebody"), 0);
  EXPECT_EQ(swing[0], "ΣF_t = mg sin θ = ma_t");
  EXPECT_EQ(swing[3], "ΣF_n = −mg cos θ + T = ma_n");
}

// Dropped 5 m with g = 10, it lands at 10 m/s and leaves at 5 m/s. At 1.25 s it is at 2.5 m/s.
constexpr std::string_view one_bounce =
    R"({"freebody": 2, "gravity": 10, "bodies": [{"name": "A", "mass": 2, "position": [0, 5]}],
  "tracks": [{"name": "floor", "y": "0", "restitution": 0.5}], "halts": [{"on": "land"}]})";

TEST(Working, AccountsCoverAnImpact) {
  const PlayedRun run{parse_world(one_bounce), {}};
  const Accounts accounts = accounts_between(run, 0, 0, 1.25, Monitor());
  EXPECT_EQ(plain_text(lines_of(accounts.energy).front()), "ΣW = W_g + W_impacts = K_2 − K_1");
  EXPECT_EQ(plain_text(lines_of(accounts.energy).back()), "81.25 − 75.00 = 6.25 J");
  EXPECT_EQ(plain_text(lines_of(accounts.momentum.back()).back()), "−25.00 + 30.00 = 5.00 kg·m/s");
}

TEST(Working, OwnsUpToTheErrorOfACoarseIntegrator) {
  const Accounts accounts = accounts_between({load_world("examples/euler-spiral.freebody"), {}}, 0, 0, 2, Monitor());
  EXPECT_TRUE(plain_text(lines_of(accounts.energy).front()).ends_with("W_error = K_2 − K_1"));
}

TEST(Working, KeepsNamesAsTextInLatex) {
  const MathLine line{MathPiece() << "Σ" << variable_run("F", "x") << " = " << variable_run("F", "big_push") << " sin "
                                  << variable_run("θ")};
  EXPECT_EQ(latex_text(line), R"(\Sigma F_{x}=F_{\text{big\_push}}\text{ sin }\theta )");
  EXPECT_EQ(latex_words(R"(50% \input{x} & θ)"), R"(50\% \textbackslash{}input\{x\} \& $\theta$)");
}

TEST(CurveMeasures, SlopesAndAreasAreThoseOfTheMotion) {
  const PlayedRun swing{parse_world(R"({"freebody": 2, "gravity": 0, "bodies": [{"name": "A", "position": [3, 0]}],
    "forces": [{"type": "spring", "between": [[0, 0], "A"], "stiffness": 4, "length": 2}]})"),
                        {}};
  for (const double time : {0.0, 0.3, 1.0, 7.7}) {
    const std::vector<double> slopes =
        slopes_at(swing, {"t", {"A.x", "A.vx in km/h", "world.energy"}}, time, 0, 10, Monitor());
    EXPECT_NEAR(slopes[0], -2 * std::sin(2 * time), 1e-6);
    EXPECT_NEAR(slopes[1], -3.6 * 4 * std::cos(2 * time), 1e-5);
    EXPECT_EQ(slopes[2], 0);
  }
  EXPECT_NEAR(slopes_at(swing, {"A.x", {"A.ax"}}, 0.5, 0, 10, Monitor()).front(), -4, 1e-5);
  const Areas areas = areas_between(swing, {"A.vx", "A.x in cm"}, 0.5, 2, Monitor());
  EXPECT_NEAR(areas.values[0], std::cos(4) - std::cos(1), 1e-9);
  EXPECT_NEAR(areas.values[1], 100 * (3 + (std::sin(4) - std::sin(1)) / 2), 1e-6);
}

TEST(CurveMeasures, KeepToOneSideOfAnImpactAndSayWhatItLeavesOut) {
  const PlayedRun run{parse_world(one_bounce), {}};
  EXPECT_NEAR(slopes_at(run, {"t", {"A.y"}}, 0.999, 0, 2, Monitor()).front(), -9.99, 1e-6);
  EXPECT_NEAR(slopes_at(run, {"t", {"A.y"}}, 1.001, 0, 2, Monitor()).front(), 4.99, 1e-6);
  EXPECT_TRUE(areas_between(run, {"A.net.y"}, 0, 1.2, Monitor()).misses_impacts);
  EXPECT_FALSE(areas_between(run, {"A.vy"}, 0, 1.2, Monitor()).misses_impacts);
}

}  // namespace
}  // namespace fb
