#include <QCoreApplication>
#include <QtMath>
#include <cmath>
#include <numbers>

#include "app/features/builders/builder.h"
#include "app/forms/entry_text.h"
#include "app/forms/new_parameter.h"
#include "document/round_numbers.h"
#include "elements/catalog.h"
#include "formula/text.h"
#include "model/edits.h"
#include "model/fields.h"

namespace fb {
namespace {

constexpr Key<Scalar> slope_key{"angle"};
constexpr Key<Scalar> far_slope_key{"far_angle"};
constexpr Key<Point> foot_key{"foot"};
constexpr Key<Point> far_foot_key{"far_foot"};
constexpr Key<bool> block_key{"block"};
constexpr Key<bool> floor_key{"floor"};
constexpr Key<bool> mirrored_key{"mirrored"};

Field slope_field(Key<Scalar> key, std::string_view label, const char* initial) {
  Field field = field::number(key, label, "Above the level.", dimension::angle, Bounds::Positive);
  field.fallback = Scalar(initial);
  return field;
}

Field friction_field() {
  return field::number(key::kinetic_friction, "Friction", "μ, both static and kinetic.", dimension::none,
                       Bounds::NotNegative, 0);
}

/// The name of a parameter that holds a field's value, so that it gets a slider. A name that was typed is kept.
std::string as_parameter(World& world, const BuilderInputs& inputs, Key<Scalar> key, const std::string& name,
                         const Parameter& pattern) {
  const Scalar value = inputs.form().get(key);
  if (is_valid_name(formula_text(value))) return formula_text(value);
  world.parameters.push_back({free_parameter_name(world, name), value, pattern.min, pattern.max, pattern.unit});
  return world.parameters.back().name;
}

std::string slope_parameter(World& world, const BuilderInputs& inputs, Key<Scalar> key, const std::string& name) {
  if (inputs.number(key) > std::numbers::pi / 2) {
    throw InputError(QCoreApplication::translate("Builder", "A slope can be 90° at most.").toStdString());
  }
  return as_parameter(
      world, inputs, key, name,
      {.min = "5°",
       .max = key.name == far_slope_key.name || inputs.number(key) > qDegreesToRadians(85.0) ? "90°" : "85°",
       .unit = "rad"});
}

Part rough_track(World& world, const BuilderInputs& inputs, const std::string& name) {
  Part track = named_if_free(world, Part(track_kind()), name);
  if (inputs.number(key::kinetic_friction) == 0) return track;
  const double most = std::max(1.0, std::ceil(inputs.number(key::kinetic_friction)));
  return track.set(key::kinetic_friction,
                   as_parameter(world, inputs, key::kinetic_friction, "μ", {.min = 0.0, .max = most}));
}

/// "2 + 5 cos(θ)": a number, plus a number times a formula.
std::string offset_by(double start, double factor, const std::string& formula) {
  const std::string term = rounded_text(std::abs(factor), 12) + " " + formula;
  if (start == 0) return factor < 0 ? "-" + term : term;
  return exact_text(start) + (factor < 0 ? " - " : " + ") + term;
}

void build_incline(World& world, const BuilderInputs& inputs) {
  const std::string angle = slope_parameter(world, inputs, slope_key, "θ");
  const Vec2 foot = inputs.vector(foot_key);
  const double side = inputs.form().get(mirrored_key) ? -1 : 1;
  const auto up_the_slope = [&](double distance) {
    return Point{offset_by(foot.x, side * distance, "cos(" + angle + ")"),
                 offset_by(foot.y, distance, "sin(" + angle + ")")};
  };
  const Point top = up_the_slope(inputs.number(key::length));
  Part incline = rough_track(world, inputs, "incline");
  const PartRef slope =
      add_part(world, incline.set(track_key::points, side > 0 ? Points{to_point(foot), top, {top.x, foot.y}}
                                                              : Points{{top.x, foot.y}, top, to_point(foot)}));
  if (inputs.form().get(floor_key)) {
    Part floor = named_if_free(world, Part(track_kind()), "ground").set(track_key::y, exact_text(foot.y));
    if (incline.has(key::kinetic_friction)) floor.set(key::kinetic_friction, incline.get(key::kinetic_friction));
    add_part(world, floor);
  }
  if (!inputs.form().get(block_key)) return;
  const double up = without_rounding_error(0.9 * inputs.number(key::length));
  const Scalar along = side > 0 ? Scalar(up) : Scalar("end - " + exact_text(up));
  add_part(world, Part(body_kind()).set(placing_key::on, world.part(slope).name()).set(placing_key::along, along));
}

// With feet (0, 0) and (w, h), the left slope is s long: s = (w sin β + h cos β) / sin(α + β).
void build_double_incline(World& world, const BuilderInputs& inputs) {
  const Vec2 foot = inputs.vector(foot_key);
  const Vec2 far_foot = inputs.vector(far_foot_key);
  const Vec2 span = far_foot - foot;
  const double rise = std::atan2(span.y, span.x);
  const bool are_parallel = inputs.number(slope_key) + inputs.number(far_slope_key) >= std::numbers::pi;
  if (are_parallel || span.x <= 0 || rise >= inputs.number(slope_key) || -rise >= inputs.number(far_slope_key)) {
    throw InputError(QCoreApplication::translate("Builder", "The slopes do not meet between the feet.").toStdString());
  }
  const std::string left = slope_parameter(world, inputs, slope_key, "α");
  const std::string right = slope_parameter(world, inputs, far_slope_key, "β");
  std::string reach = offset_by(0, span.x, "sin(" + right + ")");
  if (span.y != 0) reach += " + " + offset_by(0, span.y, "cos(" + right + ")");
  const std::string slant = "(" + reach + ") / sin(" + left + " + " + right + ")";
  const std::string length = free_parameter_name(world, "s");
  world.parameters.push_back({.name = length, .value = slant, .unit = unit_text(dimension::length, world.units())});
  // The point that lies `fraction` of the way from a foot to the peak.
  const auto toward_peak = [&](Vec2 from, double fraction) {
    const Vec2 base = from + fraction * (foot - from);
    return Point{offset_by(base.x, fraction, length + " cos(" + left + ")"),
                 offset_by(base.y, fraction, length + " sin(" + left + ")")};
  };
  const Point peak = toward_peak(foot, 1);
  const Part track =
      rough_track(world, inputs, "incline").set(track_key::points, {to_point(foot), peak, to_point(far_foot)});
  add_part(world, track);
  if (!inputs.form().get(block_key)) return;
  const Texts names = add_bodies(world, {Part(body_kind()).set(body_key::position, toward_peak(foot, 0.5)),
                                         Part(body_kind()).set(body_key::position, toward_peak(far_foot, 0.5))});
  add_part(world, named_if_free(world, Part(*find_kind(Section::Constraints, "cable")), "rope")
                      .set(key::through, {names.front(), peak, names.back()}));
}

void build_curve(World& world, const BuilderInputs& inputs) {
  Part track = rough_track(world, inputs, "curve");
  for (const std::string_view key : {track_key::y.name, track_key::range.name, track_key::kind.name}) {
    if (const Value* value = inputs.form().given(key)) track.set_value(key, *value);
  }
  add_part(world, track);
}

}  // namespace

const Builder& incline_builder() {
  static const Builder builder{
      {.key = "incline",
       .label = "Incline",
       .help = "A solid wedge. Its angle and friction get sliders.",
       .fields = {slope_field(slope_key, "Angle", "30°"), friction_field(),
                  field::required(
                      field::number(key::length, "Length", "Along the slope.", dimension::length, Bounds::Positive)),
                  field::vector(foot_key, "Foot", "Its lower end.", dimension::length),
                  field::flag(block_key, "With a block near the top", "", true),
                  field::flag(floor_key, "With a floor", "", true),
                  field::flag(mirrored_key, "Rises to the left", "", false)}},
      [](Part& form, const Site& site) {
        form.set(key::length, site.size).set(foot_key, to_point(site.centre - Vec2{site.size / 2, site.size / 4}));
      },
      build_incline};
  return builder;
}

const Builder& double_incline_builder() {
  static const Builder builder{
      {.key = "double_incline",
       .label = "Double incline",
       .help = "Two slopes that meet at a peak.",
       .fields = {slope_field(slope_key, "Left angle", "30°"), slope_field(far_slope_key, "Right angle", "60°"),
                  friction_field(), field::vector(foot_key, "Left foot", "", dimension::length),
                  field::vector(far_foot_key, "Right foot", "", dimension::length),
                  field::flag(block_key, "With two blocks on a rope", "", true)}},
      [](Part& form, const Site& site) {
        form.set(foot_key, to_point(site.centre - Vec2{site.size / 2, site.size / 4}))
            .set(far_foot_key, to_point(site.centre + Vec2{site.size / 2, -site.size / 4}));
      },
      build_double_incline};
  return builder;
}

const Builder& curve_builder() {
  static const Builder builder{
      {.key = "curve",
       .label = "Curve",
       .help = "A surface or a wire in the shape of any formula.",
       .fields = {field::required(field::formula(track_key::y, "y(x)", "", dimension::length, {"x"})),
                  field::of_type(FieldType::Range, track_key::range, "Range", "Of x. If empty, wherever y has a value.",
                                 dimension::length),
                  *track_kind().field(track_key::kind.name), friction_field()}},
      [](Part& form, const Site& site) { form.set(track_key::y, "x^2 / " + rounded_text(site.size / 2)); },
      build_curve};
  return builder;
}

const Builder& box_builder() {
  static const Builder builder{
      {.key = "box",
       .label = "Box",
       .help = "Four walls that keep bodies in.",
       .fields = {field::vector(foot_key, "Corner", "", dimension::length),
                  field::vector(far_foot_key, "Opposite", "", dimension::length),
                  field::number(key::restitution, "Restitution", "1 is elastic, 0 does not bounce.", dimension::none,
                                Bounds::ZeroToOne, 1)}},
      [](Part& form, const Site& site) {
        const Vec2 half{site.size * 0.4, site.size / 4};
        form.set(foot_key, to_point(site.centre - half)).set(far_foot_key, to_point(site.centre + half));
      },
      [](World& world, const BuilderInputs& inputs) {
        add_walls(world, inputs.vector(foot_key), inputs.vector(far_foot_key), inputs.form().get(key::restitution));
      }};
  return builder;
}

}  // namespace fb
