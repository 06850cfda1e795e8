#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "formula/resolution.h"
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

  Tallies& operator|=(Tallies other) {
    return *this = {work || other.work, path || other.path, link_angles || other.link_angles};
  }
  [[nodiscard]] bool any() const { return work || path || link_angles; }
};

/// A formula of quantities, such as "A.speed" or "distance(A, B) / L". It belongs to the thread of its system.
class Quantity {
 public:
  /// Throws InputError.
  Quantity(const System& system, std::string_view formula);
  /// A tree made from the text of `formula`, such as the gap of a halt.
  Quantity(const System& system, std::string_view formula, const Expression& parsed);

  /// As typed.
  [[nodiscard]] const std::string& formula() const;
  /// Nothing if the formula does not settle it.
  [[nodiscard]] std::optional<Dimension> dimension() const;
  /// "m/s", a lone parameter's own unit, or empty.
  [[nodiscard]] const std::string& unit() const;
  /// What a simulation must tally to give this quantity.
  [[nodiscard]] Tallies tallies() const;
  /// The parts that the formula mentions, in its order.
  [[nodiscard]] const std::vector<PartRef>& parts() const;
  /// Whether it mentions the part, or the world as a whole.
  [[nodiscard]] bool reads(PartRef part) const;

  [[nodiscard]] double value(Observation& observation) const;
  [[nodiscard]] bool has_detail() const;
  /// `sample` gives what is seen at each of the even times along a stretch.
  [[nodiscard]] Undersampling undersampling(const std::function<Observation(std::size_t)>& sample) const;

 private:
  struct Compiled;
  std::shared_ptr<const Compiled> compiled_;
};

/// The quantities of one part, or with no part those of the world: "A.x", "A.y", …, "A.gravity", "A.gravity.x", ….
std::vector<std::string> quantity_names(const System& system, std::optional<PartRef> part);

/// The two bodies in the name "distance(A,B)". Nothing for any other name.
std::optional<std::pair<std::string, std::string>> distance_arguments(const std::string& name);

}  // namespace fb
