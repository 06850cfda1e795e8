#pragma once

#include <variant>
#include "engine/observe/registry.h"
#include "formula/reading_names.h"

namespace fb {

/// A quantity that looks back over the run, such as highest(A.y). What it has gathered is part of the run's state,
/// under its name.
class Reading {
 public:
  /// Throws InputError.
  Reading(const System& system, const std::string& name);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Quantity& quantity() const { return quantity_; }
  [[nodiscard]] Wanted dimension() const;
  /// Whether it waits for the first firing of this halt or action.
  [[nodiscard]] bool waits_for(PartRef moment) const { return moment_ == Moment(moment); }

  void begin(Observation& start, ReadingState& state) const;
  /// Takes in the step of `end`, as far as that.
  void follow(const Observation& end, ReadingState& state) const;
  /// Takes in the event that ends a step.
  void cross(Observation& before, Observation& after, ReadingState& state) const;
  /// Its moment has come, with these on each side of it.
  void mark(Observation& before, Observation& after, ReadingState& state) const;

  /// NaN while it has none.
  [[nodiscard]] double value(Observation& seen) const;
  [[nodiscard]] std::string why_undefined(Observation& seen) const;
  /// Whether it is of a force or an acceleration, and an impact would have counted in it.
  [[nodiscard]] bool has_missed_an_impact(const Observation& seen) const;

 private:
  using Moment = std::variant<std::monostate, double, PartRef>;

  Reading(const System& system, const std::string& name, const ReadingCall& call);
  [[nodiscard]] double value_at_moment(Observation& seen, const ReadingState& state) const;
  [[nodiscard]] bool looks_at_impacts() const;
  void take_point(double time, double value, ReadingState& state) const;

  std::string name_;
  ReadingKind kind_;
  Quantity quantity_;
  Moment moment_;
};

/// Throws InputError.
Gauge reading_gauge(const System& system, const std::string& name);

/// Whether two times differ only as a typed one does from that of the event which it means.
bool is_same_instant(double a, double b);

}  // namespace fb
