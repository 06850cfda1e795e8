#include "app/input/new_parts.h"

#include <QCoreApplication>
#include <algorithm>
#include <array>
#include <utility>

#include "app/input/snapping.h"
#include "app/platform/preferences.h"
#include "app/style/label.h"
#include "app/style/theme.h"
#include "compile/compile.h"
#include "document/document.h"
#include "document/fragment.h"
#include "document/placing_edits.h"
#include "document/present_state.h"
#include "document/round_numbers.h"
#include "elements/catalog.h"
#include "engine/core/system.h"
#include "engine/run/simulation.h"
#include "formula/text.h"
#include "model/display_kinds.h"
#include "model/edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

double lightest_mass(const World& world, const Ends& ends) {
  const ParameterValues parameters(world);
  double lightest = infinity;
  for (const End& end : ends) {
    if (const auto body = world.find(body_at(end))) {
      lightest = std::min(lightest, parameters.evaluate(world.part(*body), body_key::mass));
    }
  }
  return lightest == infinity ? 1 : lightest;
}

}  // namespace

std::string numbered_name(const World& world, const std::string& stem) {
  for (int number = 1;; ++number) {
    if (std::string name = stem + std::to_string(number); !world.find(name)) return name;
  }
}

std::string noun_name(const World& world, const std::string& noun) {
  std::string name = noun;
  for (int number = 2; world.find(name); ++number) name = noun + std::to_string(number);
  return name;
}

Part new_body(const Scene& scene, BodyForm form) {
  using namespace body_key;
  Part body = preferred_body();
  if (form == BodyForm::Plain) return body;
  if (form == BodyForm::Point) return body.set(radius, 0.0);
  body.reset(radius.name);
  const auto size_of = [unit = round_down(26 / scene.camera.scale())](double units) {
    return without_rounding_error(units * unit);
  };
  const auto called = [&](const char* noun, const char* outline) -> Part& {
    return body.set(key::name, noun_name(scene.world, noun)).set(shape, outline);
  };
  switch (form) {
    case BodyForm::Block: return called("block", "box").set(size, {size_of(3), size_of(2)}).set(turns, false);
    case BodyForm::Cart:
      return called("cart", "box").set(size, {size_of(4), size_of(2)}).set(turns, false).set(show_key::wheels, true);
    case BodyForm::Ball: return called("ball", "sphere").set(radius, size_of(1));
    case BodyForm::Disc: return called("disc", "disc").set(radius, size_of(1.5));
    case BodyForm::Hoop: return called("hoop", "hoop").set(radius, size_of(1.5));
    case BodyForm::Beam: return called("beam", "beam").set(key::length, size_of(10));
    default: return called("plate", "polygon").set(points, {{0.0, 0.0}, {size_of(6), 0.0}, {0.0, size_of(4.5)}});
  }
}

Part new_point(Vec2 position) { return preferred_body().set(body_key::position, to_point(position)); }

Part new_pulley(Vec2 position) {
  return preferred_body()
      .set(body_key::position, to_point(position))
      .set(body_key::fixed, true)
      .set(body_key::pulley, true)
      .set(body_key::color, "#7b8ba3");
}

Part new_link(const World& world, Tool tool, const Ends& ends, double rate) {
  if (tool == Tool::Cable) return Part(*find_kind(Section::Constraints, "cable")).set(key::through, ends);
  if (tool == Tool::Rod) return Part(*find_kind(Section::Constraints, "rod")).set(key::between, ends);
  const double angular_frequency = 5 / rate;
  const double stiffness = round_down(lightest_mass(world, ends) * angular_frequency * angular_frequency);
  return Part(*find_kind(Section::Forces, "spring")).set(key::between, ends).set(key::stiffness, stiffness);
}

Part new_inverse_square(const World& world, const Ends& ends, double distance, double rate) {
  const double strength = lightest_mass(world, ends) * std::pow(distance, 3) / (rate * rate) / 2;
  return Part(*find_kind(Section::Forces, "inverse_square"))
      .set(key::between, ends)
      .set(Key<Scalar>{"k"}, std::isnormal(strength) ? -round_down(strength) : -1.0);
}

Part new_central_force(const World& world, const Ends& ends, double rate) {
  return Part(*find_kind(Section::Forces, "central"))
      .set(key::between, ends)
      .set(Key<std::string>{"magnitude"},
           exact_text(-round_down(2 * lightest_mass(world, ends) / (rate * rate))) + " r");
}

Part new_launcher(Vec2 anchor, double length, double rate) {
  return Part(*find_kind(Section::Forces, "free_spring"))
      .set(key::anchor, to_point(anchor))
      .set(key::tip, Point{anchor.x, without_rounding_error(anchor.y + length)})
      .set(key::stiffness, round_down(200 / (rate * rate)))
      .set(Key<Scalar>{"capture"}, length / 4);
}

Part new_curve(Vec2 bottom, double size) {
  World alone;
  alone.tracks.push_back(Part(track_kind()).set(track_key::y, size == 1 ? "x^2" : "x^2/" + exact_text(size)));
  shift_parts(alone, bottom);
  return alone.tracks.front();
}

Part new_floor(double height) { return Part(track_kind()).set(track_key::y, exact_text(height)); }

Part new_constant_force(const std::string& body_or_mark, Vec2 force) {
  constexpr Key<std::string> x{"x"};
  constexpr Key<std::string> y{"y"};
  return Part(*find_kind(Section::Forces, "custom"))
      .set(key::body, body_or_mark)
      .set(x, exact_text(force.x))
      .set(y, exact_text(force.y));
}

void give_free_color(const World& world, Part& body) {
  if (body.has(body_key::color) || body.get(body_key::pulley)) return;
  std::array<std::size_t, series_color_count> uses{};
  for (std::size_t other = 0; other < world.bodies.size(); ++other) {
    if (world.bodies[other].get(body_key::pulley)) continue;
    const QColor color = body_color(world, other);
    for (std::size_t index = 0; index < uses.size(); ++index) uses.at(index) += series_color(index) == color ? 1 : 0;
  }
  const auto rarest = static_cast<std::size_t>(std::ranges::min_element(uses) - uses.begin());
  body.set(body_key::color, series_color(rarest).name().toStdString());
}

std::optional<InputError> add_and_select(Document& document, const Part& part,
                                         const std::function<void(World&, std::size_t body)>& place) {
  PartRef added;
  const QString label = QCoreApplication::translate("Drag", "Add %1").arg(to_qt(part.kind().label).toLower());
  std::optional<InputError> refusal = document.edit(label, [&](World& world) {
    Part fresh = part;
    if (part.kind().section == Section::Bodies) give_free_color(world, fresh);
    if (fresh.get(body_key::pulley)) fresh.set(key::name, numbered_name(world, "pulley"));
    if (fresh.kind().key == "custom") fresh.set(key::name, numbered_name(world, "F"));
    added = add_part(world, fresh);
    if (place) {
      place(world, added.index);
    } else if (added.section == Section::Bodies && moves_freely(fresh) && !world.tracks.empty()) {
      follow_with_placing(world, *compile(world), added.index, fresh);
    }
    if (added.section != Section::Annotations) share_prescribed_velocity(world, document.start(), ends_of(part));
    if (added.section == Section::Constraints) adopt_velocities(world, Simulation(compile(world)).snapshot());
  });
  if (!refusal) document.select(added);
  return refusal;
}

}  // namespace fb
