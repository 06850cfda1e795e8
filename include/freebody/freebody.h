#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// Freebody as a library. Link to the CMake target freebody::freebody.
///
///     auto world = freebody::World::load("projectile.freebody");
///     world.set("theta", "45°");
///     double range = world.run().value("ball.x");
namespace freebody {

/// A file, name or formula cannot be used. what() gives the place and the cause.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

enum class Status {
  Halted,    ///< at a halt, with the values just before it
  Finished,  ///< at the time asked for
  Failed,    ///< at the last good state
};

/// Where a body is and how fast it moves.
struct Body {
  double x = 0;
  double y = 0;
  double vx = 0;
  double vy = 0;
};

/// Is shown the bodies at one time, in the world's order.
using Watcher = std::function<void(double time, const std::vector<Body>& bodies)>;

/// The end of a run. One thread at a time may use it and its copies.
class Result {
 public:
  [[nodiscard]] Status status() const;
  [[nodiscard]] double time() const;
  /// A formula of quantities, such as "ball.speed" or "highest(ball.y) in ft". NaN where it is undefined. Throws
  /// InputError.
  [[nodiscard]] double value(std::string_view formula) const;
  /// Why the run failed; empty if it did not.
  [[nodiscard]] std::string error() const;
  [[nodiscard]] std::vector<std::string> warnings() const;

 private:
  friend class World;
  struct Data;
  explicit Result(std::shared_ptr<const Data> data);
  std::shared_ptr<const Data> data_;
};

/// A parameter or a field to solve for, and its range.
struct Unknown {
  std::string name;
  double low = 0;
  double high = 0;
};

/// A valid world. Copies are independent, and several threads may run one world at once.
class World {
 public:
  /// From a file, or from the text of one. Both throw InputError.
  static World load(const std::filesystem::path& path);
  static World parse(std::string_view text);

  /// Changes a parameter, g, or a field such as "A.mass". Or it throws InputError and changes nothing. Here and in
  /// solve, the numbers of a parameter that has a unit are in that unit.
  void set(const std::string& parameter, double value);
  void set(const std::string& parameter, const std::string& formula);

  /// Runs from the start to the first halt or to `until`. Throws InputError if there is neither.
  [[nodiscard]] Result run(std::optional<double> until = std::nullopt) const;
  /// The same run, watched at its start and after each `interval`. Throws InputError unless that is positive.
  Result run(double until, double interval, const Watcher& watch) const;

  /// The values of a parameter from `low` to `high`, rising, at which `target` holds at the end of the run. For an
  /// equation such as "ball.x = 40" these are its roots; for an inequality, where it starts or stops holding. Empty if
  /// there is none. It uses every core. Throws InputError.
  [[nodiscard]] std::vector<double> solve(const std::string& parameter, double low, double high,
                                          const std::string& target, std::optional<double> until = std::nullopt) const;

  /// The sets of values of up to four unknowns, each in their order, at which as many equations all hold.
  [[nodiscard]] std::vector<std::vector<double>> solve(const std::vector<Unknown>& unknowns,
                                                       const std::vector<std::string>& targets,
                                                       std::optional<double> until = std::nullopt) const;

 private:
  struct Data;
  explicit World(std::shared_ptr<const Data> data);
  std::shared_ptr<const Data> data_;
};

}  // namespace freebody
