#include "app/view/looks.h"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <unordered_map>

#include "app/style/label.h"
#include "model/display_kinds.h"
#include "model/edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

QColor toward_contrast(const QColor& color, bool on_dark, float fraction) {
  return blended(color, on_dark ? Qt::white : Qt::black, fraction);
}

Theme colors_on(const QColor& background) {
  Theme colors = theme();
  if (!background.isValid()) return colors;
  colors.dark = qGray(background.rgb()) < 128;
  const auto shade = [&](float fraction) { return toward_contrast(background, colors.dark, fraction); };
  colors.canvas = colors.surface = background;
  colors.grid = shade(0.07F);
  colors.ground = shade(0.11F);
  colors.faint = shade(0.35F);
  colors.muted = shade(0.62F);
  colors.ink = shade(0.72F);
  colors.text = shade(0.9F);
  return colors;
}

BodyLook look_of(const World& world, std::size_t index, const ParameterValues& parameters) {
  const Part& body = world.bodies[index];
  const auto option = [&](Key<bool> key) {
    if (!body.get(key)) return ShowOption::Off;
    return body.has(key) ? ShowOption::ByHand : ShowOption::ByDefault;
  };
  BodyLook look{.color = body_color(world, index),
                .radius = parameters.evaluate(body, body_key::radius),
                .mass = parameters.evaluate(body, body_key::mass),
                .free = moves_freely(body),
                .fixed = body.get(body_key::fixed),
                .pulley = body.get(body_key::pulley),
                .diagram = option(show_key::diagram),
                .trail = option(show_key::trail),
                .velocity = option(show_key::velocity),
                .acceleration = option(show_key::acceleration),
                .net_force = option(show_key::net_force)};
  look.is_hollow = body.get(body_key::shape) == "hoop" || body.get(body_key::shape) == "shell";
  look.has_wheels = body.get(show_key::wheels) && body.has(body_key::size);
  if (body.has(show_key::size))
    look.drawn_radius = std::clamp(parameters.evaluate(body, show_key::size) / 2, 1.0, 200.0);
  for (const Mark& mark : body.get(body_key::marks))
    look.marks.push_back(parameters.evaluate(mark.offset, dimension::length));
  const std::string axes = body.get(show_key::components);
  if (axes != "none") look.components = axes == "xy" ? ComponentAxes::Xy : ComponentAxes::Motion;
  return look;
}

std::map<std::string, double> parameters_of_tracks(const World& world, const ParameterValues& parameters) {
  std::map<std::string, double> mentioned;
  const auto read = [&](const std::string* formula) {
    if (formula == nullptr) return;
    for (const Expression& name : names_in(parse_formula(*formula))) {
      if (const std::optional<double> value = parameters.find(name->name)) mentioned.emplace(name->name, *value);
    }
  };
  for (const Part& track : world.tracks) {
    read(track.find(track_key::y));
    for (const Point& corner : track.get(track_key::points)) read(std::get_if<std::string>(&corner.y));
    for (const Segment& segment : track.get(track_key::segments)) {
      for (const std::optional<Scalar>& angle : {segment.angle, segment.to})
        read(angle ? std::get_if<std::string>(&*angle) : nullptr);
    }
  }
  return mentioned;
}

}  // namespace

QColor blended(const QColor& from, const QColor& to, float fraction) {
  return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), fraction), std::lerp(from.greenF(), to.greenF(), fraction),
                          std::lerp(from.blueF(), to.blueF(), fraction));
}

Looks::Looks(const World& world) : colors(colors_on(QColor(to_qt(world.view.get(view_key::background))))) {
  colors.accent = legible(colors.accent);
  colors.danger = legible(colors.danger);
  const ParameterValues parameters(world);
  track_parameters = parameters_of_tracks(world, parameters);
  trail_width = std::clamp(parameters.evaluate(world.view, view_key::trail_width), 0.5, 24.0);
  if (world.view.has(view_key::force_scale)) force_per_length = parameters.evaluate(world.view, view_key::force_scale);

  std::unordered_map<std::string_view, std::size_t> body_named;
  for (std::size_t index = 0; index < world.bodies.size(); ++index) {
    bodies.push_back(look_of(world, index, parameters));
    if (bodies.back().free) ++free_bodies;
    body_named.emplace(world.bodies[index].name(), index);
  }
  for (const Section section : {Section::Forces, Section::Constraints}) {
    for (std::size_t index = 0; index < world.list(section).size(); ++index) {
      const Part& part = world.list(section)[index];
      for (const End& end : part.has(key::body) ? Ends(2, part.get(key::body)) : ends_of(part)) {
        const std::string name = body_at(end);
        link_ends[{section, index}].push_back(name.empty() ? std::nullopt : std::optional(body_named.at(name)));
      }
    }
  }
}

QColor Looks::legible(const QColor& color) const {
  return colors.dark == theme().dark ? color : toward_contrast(color, colors.dark, 0.38F);
}

}  // namespace fb
