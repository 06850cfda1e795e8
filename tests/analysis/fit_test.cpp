#include "analysis/fit.h"

#include <random>

#include "engine/support/trial.h"

namespace fb {
namespace {

const std::string damped_spring = R"json("gravity": 0, "parameters": {"k": 3, "b": 0.5, "x0": 0.1, "v0": 0, "m": 1},
  "bodies": [{"name": "A", "mass": "m", "position": ["x0", 0], "velocity": ["v0", 0]}],
  "forces": [{"type": "custom", "name": "F", "body": "A", "x": "-k x - b vx"}])json";

// From rest at x = 0.3, with k = 80 and b = 0.1.
double damped_x(double t) {
  const double omega = std::sqrt(80 - 0.0025);
  return 0.3 * std::exp(-0.05 * t) * (std::cos(omega * t) + 0.05 / omega * std::sin(omega * t));
}

// With even noise of this standard deviation.
MeasuredSeries measured(const std::string& formula, const std::function<double(double)>& law, double from, double to,
                        int count, double noise) {
  std::mt19937 random(count);
  MeasuredSeries series{formula};
  for (int index = 0; index < count; ++index) {
    series.times.push_back(std::lerp(from, to, index / (count - 1.0)));
    const double scatter = noise * std::sqrt(12.0) * (static_cast<double>(random()) / std::mt19937::max() - 0.5);
    series.values.push_back(law(series.times.back()) + scatter);
  }
  return series;
}

FitResult fitted(const std::string& members, const std::vector<MeasuredSeries>& data,
                 const std::vector<std::tuple<std::string, double, double>>& ranges) {
  const World world = world_of(members);
  std::vector<VariedRange> varied;
  varied.reserve(ranges.size());
  for (const auto& [name, low, high] : ranges) varied.push_back({find_adjustable(world, name), low, high});
  Monitor monitor;
  return fit(world, data, varied, monitor);
}

void expect_within_errors(const FitResult& result, const std::vector<double>& truth) {
  ASSERT_EQ(result.values.size(), truth.size()) << result.error;
  for (std::size_t index = 0; index < truth.size(); ++index) {
    EXPECT_NEAR(result.values[index], truth[index], 4 * result.standard_errors[index]);
  }
  EXPECT_EQ(result.notes, Texts{});
}

TEST(Fit, FindsTheTrueFrequencyFromFarAway) {
  const FitResult result = fitted(damped_spring, {measured("A.x", damped_x, 0, 10, 300, 0.02)},
                                  {{"k", 1, 400}, {"b", 0, 2}, {"x0", -1, 1}, {"v0", -2, 2}});
  expect_within_errors(result, {80, 0.1, 0.3, 0});
  EXPECT_NEAR(result.rms, 0.02, 0.002);
}

const std::string glider = R"("gravity": 0, "parameters": {"x0": 1, "u": 0},
  "bodies": [{"name": "A", "position": ["x0", 0], "velocity": ["u", 0]}])";

bool is_called_poor(const std::vector<MeasuredSeries>& data) {
  const Texts notes = fitted(glider, data, {{"x0", -2, 3}, {"u", -1, 1.5}}).notes;
  return std::ranges::any_of(notes, [](const std::string& note) { return note.find("poor") != std::string::npos; });
}

TEST(Fit, DoesNotCallNoiseOrRoundingPoor) {
  const auto zero = [](double) { return 0.0; };
  EXPECT_FALSE(is_called_poor({measured("A.x", zero, 0, 1, 10, 0)}));
  EXPECT_FALSE(is_called_poor({measured("A.x", zero, 0, 1, 50, 0.01)}));
  EXPECT_FALSE(is_called_poor({measured(
                                   "A.x", [](double t) { return t; }, 0, 1, 5, 0.002),
                               measured("A.y", zero, 0, 1, 5, 0.002)}));
  EXPECT_FALSE(is_called_poor({measured(
      "A.x", [](double t) { return t > 0.3 && t < 0.7 ? 1.001 : 1; }, 0, 1, 40, 0)}));
}

TEST(Fit, CallsTheWrongShapeOrScalePoor) {
  EXPECT_TRUE(is_called_poor({measured(
      "A.x", [](double t) { return 2 + 0.05 * std::sin(9 * t); }, 0, 3, 60, 0.002)}));
  EXPECT_TRUE(is_called_poor({measured(
      "A.x", [](double t) { return 100 * t; }, 0, 1, 5, 0)}));
}

TEST(Fit, FindsItWhenTheTableBeginsManyPeriodsLate) {
  expect_within_errors(fitted(damped_spring, {measured("A.x", damped_x, 4, 9, 150, 0.005)},
                              {{"k", 10, 200}, {"b", 0, 1}, {"x0", -1, 1}, {"v0", -2, 2}}),
                       {80, 0.1, 0.3, 0});
}

TEST(Fit, NamesAnAliasAndTakesTheNearerFrequency) {
  // At four rows a second, ω = √80 looks the same as 8π − √80.
  const FitResult result = fitted(damped_spring, {measured("A.x", damped_x, 0, 5, 21, 0.002)},
                                  {{"k", 1, 400}, {"b", 0, 1}, {"x0", 0, 1}, {"v0", -1, 1}});
  EXPECT_NEAR(result.values.at(0), 80, 4 * result.standard_errors.at(0));
  ASSERT_EQ(result.notes.size(), 1);
  EXPECT_TRUE(result.notes[0].starts_with("The data fit as well with k = 26")) << result.notes[0];
}

TEST(Fit, RecoversExactDataToEightDigits) {
  const FitResult result =
      fitted(damped_spring, {measured("A.x", damped_x, 0, 3, 40, 0)}, {{"k", 50, 100}, {"b", 0, 2}, {"x0", 0, 1}});
  EXPECT_CLOSE(result.values.at(0), 80);
  EXPECT_CLOSE(result.values.at(1), 0.1);
}

TEST(Fit, AgreesWithLinearRegression) {
  // x = v t has v = Σxt / Σt², with the standard error s / √Σt².
  const MeasuredSeries data{"A.x", {1, 2, 3, 4}, {2.1, 3.9, 6.2, 7.8}};
  const FitResult result = fitted(R"("bodies": [{"name": "A"}])", {data}, {{"A.velocity.x", -10, 10}});
  const double squares = 0.11 * 0.11 + 0.08 * 0.08 + 0.23 * 0.23 + 0.16 * 0.16;
  EXPECT_NEAR(result.values.at(0), 1.99, 1e-7);
  EXPECT_NEAR(result.standard_errors.at(0), std::sqrt(squares / 3 / 30), 1e-7);
  EXPECT_CLOSE(result.rms, std::sqrt(squares / 4));
  EXPECT_NEAR(result.residuals.at(0).at(2), 0.23, 1e-6);
}

TEST(Fit, WeighsEachUnitByItsOwnScatter) {
  const auto force = [](double) { return 2 * g; };
  const auto fall = [](double t) { return -g * t * t / 2; };
  const FitResult result = fitted(R"("bodies": [{"name": "A"}])",
                                  {measured("A.y", fall, 0, 1, 50, 1e-4), measured("A.gravity", force, 0, 1, 50, 1)},
                                  {{"g", 1, 20}, {"A.mass", 1, 5}});
  expect_within_errors(result, {g, 2});
  EXPECT_NEAR(result.standard_errors.at(1), 1 / g / std::sqrt(50), 0.003);
}

TEST(Fit, PlaysOnThroughHalts) {
  const auto fall = [](double t) { return 1 - 0.8 * t * t; };
  const FitResult result = fitted(R"("bodies": [{"name": "A", "position": [0, 1]}], "halts": [{"when": "A.y = 0"}])",
                                  {measured("A.y", fall, 0, 3, 10, 0)}, {{"g", 0, 20}});
  EXPECT_CLOSE(result.values.at(0), 1.6);
}

TEST(Fit, SaysWhatTheDataCannotTell) {
  const FitResult result = fitted(damped_spring, {measured("A.x", damped_x, 0, 2, 40, 0.001)},
                                  {{"k", 40, 160}, {"b", 0, 1}, {"m", 0.5, 2}, {"x0", 0, 1}, {"g", 0, 1}});
  EXPECT_EQ(result.standard_errors.at(0), infinity);
  EXPECT_EQ(result.standard_errors.at(2), infinity);
  EXPECT_LT(result.standard_errors.at(3), 0.001);
  EXPECT_EQ(result.standard_errors.at(4), infinity);
}

TEST(Fit, KeepsWithinTheRangesAndSaysSo) {
  const FitResult result =
      fitted(R"("bodies": [{"name": "A"}])", {{"A.x", {1, 2, 3}, {2, 4, 6}}}, {{"A.velocity.x", 0, 1.9}});
  EXPECT_NEAR(result.values.at(0), 1.9, 1e-7);
  EXPECT_EQ(result.notes, Texts{"A.velocity.x lies at the end of its range. A wider range may fit better."});
}

TEST(Fit, ReportsAModelThatFailsOrTooFewPoints) {
  const std::string world =
      R"json("bodies": [{"name": "A"}], "forces": [{"type": "custom", "body": "A", "x": "sqrt(1.5 - t)"}])json";
  EXPECT_NE(fitted(world, {{"A.x", {1, 2}, {0, 0}}}, {{"g", 0, 1}}).error.find("at t = 2"), std::string::npos);
  EXPECT_THROW(fitted(world, {{"A.x", {1}, {0}}}, {{"g", 0, 1}}), InputError);
}

}  // namespace
}  // namespace fb
