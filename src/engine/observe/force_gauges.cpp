#include "engine/observe/force_gauges.h"

#include <algorithm>
#include <array>

#include "model/edits.h"

namespace fb {
namespace {

enum class Aspect { Magnitude, X, Y, Work, Power, Impulse, ImpulseX, ImpulseY, Angle, Torque };
constexpr std::array<std::string_view, 10> aspect_suffixes{"",         ".x",         ".y",         ".work",  ".power",
                                                           ".impulse", ".impulse.x", ".impulse.y", ".angle", ".torque"};
constexpr std::array aspect_dimensions{dimension::force, dimension::force,    dimension::force,    dimension::energy,
                                       dimension::power, dimension::momentum, dimension::momentum, dimension::momentum,
                                       dimension::angle, dimension::torque};

bool is_impulse(Aspect aspect) { return aspect >= Aspect::Impulse && aspect <= Aspect::ImpulseY; }

constexpr auto kind_words = std::to_array<std::pair<ForceKind, std::string_view>>({
    {ForceKind::Weight, "gravity"},
    {ForceKind::Gravitation, "gravitation"},
    {ForceKind::Thrust, "thrust"},
    {ForceKind::Normal, "normal"},
    {ForceKind::Friction, "friction"},
});

bool is_contact_force(ForceKind kind) { return kind == ForceKind::Normal || kind == ForceKind::Friction; }

/// Which of the forces on a body are summed. With neither member it is the net force.
struct Selection {
  std::optional<ForceKind> kind;
  std::optional<PartRef> source;

  [[nodiscard]] bool takes(const ForceLabel& label) const {
    return (kind ? label.kind == *kind : !is_contact_force(label.kind)) && (!source || label.source == source);
  }
  [[nodiscard]] bool takes_impacts() const {
    return kind ? is_contact_force(*kind) : !source || source->section == Section::Constraints;
  }
};

// A part that names no bodies, as a free spring, may act on any.
bool acts_on(const Part& part, const std::string& body) {
  const Ends ends = ends_of(part);
  if (!ends.empty()) return std::ranges::count(ends, body, body_at) > 0;
  return !part.has(key::body) || body_in(part.get(key::body)) == body || body_in(part.get(key::base)) == body;
}

std::optional<Selection> selection_named(const System& system, std::size_t body, const std::string& name) {
  const auto named = system.names.find(name);
  if (named != system.names.end() &&
      (named->second.section == Section::Forces || named->second.section == Section::Constraints) &&
      acts_on(system.world.part(named->second), system.name_of(body_ref(body)))) {
    return Selection{.source = named->second};
  }
  if (name == "net") return Selection{};
  for (const auto& [kind, word] : kind_words) {
    if (name == word) return Selection{kind};
    if (!is_contact_force(kind) || !name.starts_with(std::string(word) + ".")) continue;
    const auto touched = system.names.find(name.substr(word.size() + 1));
    if (touched != system.names.end()) return Selection{kind, touched->second};
  }
  if (named != system.names.end() && named->second.section == Section::Actions)
    return Selection{.source = named->second};
  return std::nullopt;
}

template <class Sum>
Sum sum_of(const std::map<std::pair<std::size_t, ForceLabel>, Sum>& tally, std::size_t body,
           const Selection& selection) {
  Sum sum{};
  for (auto entry = tally.lower_bound({body, {ForceKind::Weight}}); entry != tally.end() && entry->first.first == body;
       ++entry) {
    if (selection.takes(entry->first.second)) sum += entry->second;
  }
  return sum;
}

double read_force(Observation& seen, std::size_t body, const Selection& selection, Aspect aspect) {
  const bool is_net = !selection.kind && !selection.source;
  if (aspect == Aspect::Work) return is_net ? seen.work().net_work.at(body) : sum_of(seen.work().work, body, selection);
  if (is_impulse(aspect)) {
    const Vec2 impulse = is_net ? seen.work().net_impulse.at(body) : sum_of(seen.work().impulse, body, selection);
    return aspect == Aspect::Impulse ? norm(impulse) : (aspect == Aspect::ImpulseX ? impulse.x : impulse.y);
  }
  Vec2 force;
  double torque = 0;
  for (const ForceOnBody& each : seen.forces_on(body)) {
    if (!selection.takes(each.label)) continue;
    force += each.force;
    torque += each.torque;
  }
  if (is_net) force = seen.system().nodes[body].mass_at(seen.motion().time) * seen.acceleration(body);
  if (is_net) torque = seen.system().nodes[body].inertia * seen.angular_acceleration(body);
  if (aspect == Aspect::Magnitude) return norm(force);
  if (aspect == Aspect::Torque) return torque;
  if (aspect == Aspect::Angle) return std::atan2(force.y + 0.0, force.x + 0.0);
  if (aspect == Aspect::Power)
    return dot(force, seen.motion().velocity(body)) + torque * seen.system().centre_of(body).spin(seen.motion());
  return aspect == Aspect::X ? force.x : force.y;
}

}  // namespace

std::string quantity_name(const World& world, const ForceOnBody& force) {
  std::string name = world.bodies[force.body].name();
  for (const auto& [kind, word] : kind_words) {
    if (kind == force.label.kind) name.append(".").append(word);
  }
  return force.label.source ? name + "." + world.part(*force.label.source).name() : name;
}

std::optional<Gauge> force_gauge(const System& system, std::size_t body, const std::string& member) {
  for (const Aspect aspect : {Aspect::X, Aspect::Y, Aspect::Work, Aspect::Power, Aspect::Magnitude, Aspect::Torque,
                              Aspect::Angle, Aspect::Impulse, Aspect::ImpulseX, Aspect::ImpulseY}) {
    const std::string_view suffix = aspect_suffixes.at(static_cast<std::size_t>(aspect));
    if (!member.ends_with(suffix)) continue;
    const std::optional<Selection> selection =
        selection_named(system, body, member.substr(0, member.size() - suffix.size()));
    if (!selection || (selection->source && selection->source->section == Section::Actions && !is_impulse(aspect)))
      continue;
    Gauge gauge{
        [body, chosen = *selection, aspect](Observation& seen) { return read_force(seen, body, chosen, aspect); },
        aspect_dimensions.at(static_cast<std::size_t>(aspect)),
        {.work = aspect == Aspect::Work, .impulse = is_impulse(aspect)},
        {body_ref(body)}};
    gauge.misses_impacts = selection->takes_impacts() && gauge.dimension == dimension::force;
    if (selection->source) gauge.parts.push_back(*selection->source);
    return gauge;
  }
  return std::nullopt;
}

std::vector<std::string> force_gauge_names(const System& system, std::size_t body) {
  std::vector<std::string> forces;
  if (system.parameters.gravity() != 0) forces.emplace_back("gravity");
  if (system.world.settings.get(settings_key::gravitation)) forces.emplace_back("gravitation");
  if (system.nodes[body].thrust > 0) forces.emplace_back("thrust");
  for (const Section section : {Section::Forces, Section::Constraints}) {
    for (const Part& part : system.world.list(section)) {
      if (acts_on(part, system.name_of(body_ref(body)))) forces.push_back(part.name());
    }
  }
  if (!system.surfaces.empty() || system.world.settings.get(settings_key::collisions))
    forces.insert(forces.end(), {"normal", "friction"});
  forces.emplace_back("net");
  std::vector<std::string> names;
  for (const std::string& force : forces) {
    for (const std::string_view suffix :
         std::span(aspect_suffixes).first(aspect_suffixes.size() - (system.nodes[body].turning ? 0 : 1)))
      names.push_back(force + std::string(suffix));
  }
  return names;
}

}  // namespace fb
