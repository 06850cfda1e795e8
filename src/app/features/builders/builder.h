#pragma once

#include <functional>

#include "model/parameters.h"
#include "model/world.h"

namespace fb {

/// The numbers of a builder's form.
class BuilderInputs {
 public:
  BuilderInputs(const World& world, Part form) : values_(world), form_(std::move(form)) {}

  [[nodiscard]] const Part& form() const { return form_; }
  [[nodiscard]] double number(Key<Scalar> key) const { return values_.evaluate(form_, key); }
  [[nodiscard]] Vec2 vector(Key<Point> key) const { return values_.evaluate(form_, key); }
  /// Throws InputError if it is more than `most`.
  [[nodiscard]] std::size_t count(Key<Scalar> key, std::size_t most) const;

 private:
  ParameterValues values_;
  Part form_;
};

/// Where a builder first proposes to build: round numbers that suit the view.
struct Site {
  Vec2 centre;
  double size = 10;
  Vec2 free_corner;  ///< for a piece: the origin of an empty world
};

/// Adds several parts to a world from one short form.
struct Builder {
  Descriptor form;
  /// Fills in the fields that depend on the site.
  std::function<void(Part& form, const Site& site)> propose;
  /// Throws InputError.
  std::function<void(World& world, const BuilderInputs& inputs)> build;
};

const Builder& incline_builder();
const Builder& double_incline_builder();
const Builder& curve_builder();
const Builder& box_builder();
const Builder& rope_builder();
const Builder& bridge_builder();
const Builder& lattice_builder();
const Builder& gas_builder();
/// Whole textbook figures, with their sliders and their question. Each is a world in resources/pieces.
std::vector<const Builder*> piece_builders();

/// Adds a box whose inside is the front. Throws InputError unless its corners are opposite ones.
void add_walls(World& world, Vec2 corner, Vec2 opposite, const Scalar& restitution);

/// Adds bodies all at once, and gives the names that they get.
Texts add_bodies(World& world, const std::vector<Part>& bodies);

/// `wanted` if no part has that name, and otherwise none, so that one is made up.
Part named_if_free(const World& world, Part part, const std::string& wanted);

}  // namespace fb
