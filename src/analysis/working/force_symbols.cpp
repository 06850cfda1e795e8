#include "analysis/working/force_symbols.h"

#include <algorithm>
#include <cmath>

namespace fb {
namespace {

bool is_about(double value, double other) { return std::abs(value - other) <= 1e-7 * std::abs(other); }

std::string source_name(const World& world, const ForceLabel& label) {
  return label.source ? world.part(*label.source).name() : "";
}

/// N, f or T; empty for a force that is called F with a subscript.
std::string own_letter(const World& world, const ForceLabel& label) {
  if (label.kind == ForceKind::Normal) return "N";
  if (label.kind == ForceKind::Friction) return "f";
  const std::string_view kind = label.source ? world.part(*label.source).kind().key : "";
  return kind == "cable" || kind == "rod" ? "T" : "";
}

// A rope that runs through a body pulls with both of its legs.
MathPiece rope_symbol(const Snapshot& instant, const ForceOnBody& force, const std::string& subscript,
                      const std::string& name) {
  const auto link =
      std::ranges::find_if(instant.links, [&](const LinkState& each) { return force.label.source == each.part; });
  const double size = norm(force.force);
  if (link == instant.links.end()) return MathPiece() << variable_run("T", subscript);
  // The figure numbers the stretches of a rope on rims.
  const auto stretch =
      std::ranges::find_if(link->stretches, [size](const RopeStretch& each) { return is_about(size, each.tension); });
  if (stretch != link->stretches.end() && link->stretches.size() > 1)
    return MathPiece() << variable_run("T", std::to_string(stretch - link->stretches.begin() + 1));
  if (is_about(size, std::abs(link->tension)))
    return MathPiece() << variable_run(link->tension < 0 ? "C" : "T", subscript);
  if (is_about(size, 2 * link->tension)) return MathPiece() << "2" << variable_run("T", subscript);
  return MathPiece() << variable_run("F", name);
}

}  // namespace

std::string force_subscript(const World& world, const ForceLabel& label, bool tell_apart) {
  const std::string name = source_name(world, label);
  if (const std::string letter = own_letter(world, label); !letter.empty())
    return tell_apart ? letter + "," + name : letter;
  if (label.kind == ForceKind::Weight) return "g";
  if (label.kind == ForceKind::Gravitation) return "G";
  if (label.kind == ForceKind::Thrust && name.empty()) return "thrust";
  return name.empty() && label.source ? "action " + std::to_string(label.source->index + 1) : name;
}

std::vector<NamedForce> named_forces(const World& world, double gravity, const Snapshot& instant, std::size_t body) {
  std::vector<NamedForce> forces;
  const auto add = [&](const ForceOnBody& force) {
    if (force.body == body && (force.force != Vec2{} || force.torque != 0)) forces.push_back({force, {}, {}});
  };
  for (const ForceOnBody& force : instant.forces) {
    if (force.body != body) continue;
    if (std::ranges::count(instant.spread_forces, force.origin(), &ForceOnBody::origin) == 0) add(force);
  }
  std::ranges::for_each(instant.spread_forces, add);
  for (auto each = forces.begin(); each != forces.end(); ++each) {
    const ForceLabel label = each->on_body.label;
    const std::string letter = own_letter(world, label);
    const auto is_its_twin = [&](const NamedForce& other) { return other.on_body.label == label; };
    const bool has_namesake = std::ranges::any_of(forces, [&](const NamedForce& other) {
      return !is_its_twin(other) && own_letter(world, other.on_body.label) == letter;
    });
    const std::string ordinal = std::ranges::count_if(forces, is_its_twin) > 1
                                    ? std::to_string(std::count_if(forces.begin(), each, is_its_twin) + 1)
                                    : "";
    const std::string name = source_name(world, label);
    const std::string subscript = (has_namesake ? name + (ordinal.empty() ? "" : ",") : "") + ordinal;
    each->subscript = force_subscript(world, label, has_namesake) + ordinal;
    if (label.kind == ForceKind::Weight && is_about(norm(each->on_body.force), instant.bodies[body].mass * gravity)) {
      each->symbol << variable_run("mg");
    } else if (letter == "T") {
      each->symbol = rope_symbol(instant, each->on_body, subscript, name + ordinal);
    } else {
      each->symbol << (letter.empty() ? variable_run("F", each->subscript) : variable_run(letter, subscript));
    }
  }
  return forces;
}

}  // namespace fb
