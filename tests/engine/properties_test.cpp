// Laws that every world obeys, checked on seeded random ones. FREEBODY_SEEDS=FIRST:COUNT runs others, or more.
#include <iostream>

#include "engine/support/law_check.h"
#include "engine/support/trial.h"

namespace fb {
namespace {

constexpr Vec2 far_corner{1000, -1000};

using Maker = RandomWorld (*)(std::uint32_t, const Variation&);

class Family {
 public:
  Family(Maker make, const Watching& watching) : make_(make), watching_(watching) {}

  void check(const std::vector<std::uint32_t>& seeds) {
    for (const std::uint32_t seed : seeds) {
      SCOPED_TRACE("seed " + std::to_string(seed));
      for (const Variation& variation : {Variation{}, Variation{.is_reversed = true}, Variation{.shift = far_corner}}) {
        if (seeds.size() == 1) std::cout << make_(seed, variation).file << "\n";
      }
      check(seed);
    }
    std::cout << seeds.size() << " worlds: " << stopped << " stop early, " << chaotic
              << " are too sensitive to compare\n";
  }

  std::size_t stopped = 0;
  std::size_t chaotic = 0;

 private:
  void check(std::uint32_t seed) {
    const RandomWorld random = make_(seed, {});
    const LawReport plain = check_laws(random, watching_);
    EXPECT_EQ(plain.broken, "");
    for (const std::string& warning : plain.warnings) EXPECT_EQ(warning.find("Coulomb"), std::string::npos);
    if (plain.failure) {
      ++stopped;
      // Only a prescribed body can tear or crush, and only friction can lock links at dead centre.
      EXPECT_TRUE(random.is_driven || plain.failure->message.find("dead centre") != std::string::npos);
      std::cout << "seed " << seed << " stops at t = " << plain.end.time << ": " << plain.failure->message << "\n";
    }
    if (!plain.broken.empty()) return;
    // A variation changes the rounding. Where a change of 1e-11 grows past 1e-8, the end says nothing about symmetry.
    if (departure(plain, seed, {.nudge = 1e-11}) > 1e-8) {
      ++chaotic;
      return;
    }
    EXPECT_LT(departure(plain, seed, {.mirror = -1}), 1e-7) << "mirrored";
    EXPECT_LT(departure(plain, seed, {.is_reversed = true}), 1e-7) << "reversed";
    EXPECT_LT(departure(plain, seed, {.scale = 1e9}), 1e-7) << "enlarged";
    EXPECT_LT(departure(plain, seed, {.scale = 1e-9}), 1e-7) << "shrunk";
    EXPECT_LT(departure(plain, seed, {.has_far_body = true}), 1e-7) << "with a far body";
    // A kilometre away, each step rounds a position by 1e-13. That is enough to topple a column of discs.
    if (departure(plain, seed, {.jitter = 1e-13}) > 1e-8) return;
    EXPECT_LT(departure(plain, seed, {.shift = far_corner}), 1e-6) << "shifted";
  }

  // How far a varied run ends from where the plain one did, once the variation is undone. A stop that is due to the
  // world, and not to its numbers, comes in every variation. It is reported at the last good step.
  [[nodiscard]] double departure(const LawReport& plain, std::uint32_t seed, const Variation& variation) const {
    Simulation varied(compile(parse_world(make_(seed, variation).file.dump())));
    const Progress progress =
        varied.advance(watching_.duration, watching_.step_budget * static_cast<std::size_t>(watching_.looks));
    if (progress != (plain.failure ? Progress::Failed : Progress::Reached)) return infinity;
    if (plain.failure) return std::abs(varied.time() - plain.end.time) < 0.1 ? 0 : infinity;
    Snapshot end = varied.snapshot();
    if (variation.is_reversed) std::ranges::reverse(end.bodies);
    double furthest = 0;
    for (std::size_t body = 0; body < plain.end.bodies.size(); ++body) {
      const Vec2 position = (end.bodies[body].position - variation.shift) / variation.scale;
      furthest =
          std::max(furthest, norm(Vec2{variation.mirror * position.x, position.y} - plain.end.bodies[body].position));
    }
    return furthest;
  }

  Maker make_;
  Watching watching_;
};

TEST(RandomWorlds, ObeyTheLawsOfMechanics) {
  // Rare cases: beads in corners or that could press either way, a soft collision with a prescribed body, wedges, jams
  // and faint hops.
  const std::vector<std::uint32_t> seeds = seeds_to_run(300, {381, 1928, 2062, 5040, 5401, 6203, 6596, 7590, 8300, 8530,
                                                              8660, 9243, 9661, 12000, 16681, 18450, 21532, 37945});
  Family family(random_world, {});
  family.check(seeds);
  EXPECT_LE(family.stopped, seeds.size() / 50 + 4);
  EXPECT_LE(family.chaotic, seeds.size() / 5 + 1);
}

TEST(RandomCrowds, ObeyTheLawsOfMechanics) {
  const std::vector<std::uint32_t> seeds = seeds_to_run(20, {});
  Family family(random_crowd, {.duration = 0.6, .looks = 12, .step_budget = 50'000});
  family.check(seeds);
  EXPECT_LE(family.chaotic, 3 * seeds.size() / 4 + 1);
}

}  // namespace
}  // namespace fb
