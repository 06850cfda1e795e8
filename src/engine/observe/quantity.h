#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <set>
#include "formula/resolution.h"
#include "model/parameters.h"
#include "model/units.h"
#include "model/world.h"

namespace fb {

class Observation;
struct System;

/// Integrals over a run. They cost time, so a simulation keeps only those asked for. They never change the motion.
struct Tallies {
  bool work = false;
  bool path = false;
  bool link_angles = false;
  bool impulse = false;
  bool heat = false;
  std::set<std::string> readings;  ///< by name, such as "highest(A.y)"

  Tallies& operator|=(const Tallies& other) {
    work = work || other.work;
    path = path || other.path;
    link_angles = link_angles || other.link_angles;
    impulse = impulse || other.impulse;
    heat = heat || other.heat;
    readings.insert(other.readings.begin(), other.readings.end());
    return *this;
  }
  friend bool operator==(const Tallies&, const Tallies&) = default;
};

/// A formula of quantities, such as "A.speed" or "distance(A, B) / L". It belongs to the thread of its system.
class Quantity {
 public:
  /// Throws InputError.
  Quantity(const System& system, std::string_view formula, Wanted wanted = std::nullopt);
  /// A tree made from what parse_quantities gives, such as the gap of a halt.
  Quantity(const System& system, std::string_view formula, const Expression& parsed);

  /// As typed.
  [[nodiscard]] const std::string& formula() const;
  /// Nothing if the formula does not settle it.
  [[nodiscard]] std::optional<Dimension> dimension() const;
  /// "m/s", the unit after "in", a lone parameter's label, or empty.
  [[nodiscard]] const std::string& unit() const;
  /// What a simulation must tally to give this quantity.
  [[nodiscard]] const Tallies& tallies() const;
  /// The parts that the formula mentions, in its order.
  [[nodiscard]] const std::vector<PartRef>& parts() const;
  /// Whether it mentions the part, or the world as a whole.
  [[nodiscard]] bool reads(PartRef part) const;
  [[nodiscard]] bool reads_the_world() const;

  [[nodiscard]] double value(Observation& observation) const;
  /// A sentence on the first of its readings that has no value; empty if there is none.
  [[nodiscard]] std::string why_undefined(Observation& observation) const;
  /// Whether it reads a force or an acceleration that has no finite value during an impact.
  [[nodiscard]] bool misses_impacts() const;
  [[nodiscard]] bool has_detail() const;
  /// `sample` gives what is seen at each of the even times along a stretch.
  [[nodiscard]] Undersampling undersampling(const std::function<Observation(std::size_t)>& sample) const;

 private:
  struct Compiled;
  Quantity(const System& system, std::string_view typed, const CheckedFormula& formula);

  std::shared_ptr<const Compiled> compiled_;
};

/// Nothing if the name is no quantity.
std::optional<Wanted> dimension_if_quantity(const System& system, const std::string& name);

/// A formula or a condition of quantities, with its units spelt out and checked. Throws InputError.
CheckedFormula parse_quantities(const System& system, std::string_view text, Wanted wanted,
                                ParameterValues::Parser parser);

/// The quantities of one part, or with no part those of the world: "A.x", "A.y", …, "A.gravity", "A.gravity.x", ….
std::vector<std::string> quantity_names(const System& system, std::optional<PartRef> part);

/// The two bodies in the name "distance(A,B)". Nothing for any other name.
std::optional<std::pair<std::string, std::string>> distance_arguments(const std::string& name);

}  // namespace fb
