#include "engine/observe/registry.h"

#include <algorithm>
#include <array>

#include "engine/observe/annotation_gauges.h"
#include "engine/observe/force_gauges.h"
#include "engine/observe/link_angles.h"
#include "engine/observe/reading.h"
#include "engine/observe/suggestion.h"
#include "formula/text.h"

namespace fb {
namespace {

namespace dim = dimension;

struct Entry {
  std::string_view name;
  Dimension dimension;
  double (*read)(Observation& seen, std::size_t index);
};

Vec2 position_of(const Observation& seen, std::size_t body) { return seen.position(body); }
Vec2 velocity_of(const Observation& seen, std::size_t body) { return seen.velocity(body); }
double mass_of(Observation& seen, std::size_t body) { return seen.system().nodes[body].mass_at(seen.time()); }
double momentum_x(Observation& seen, std::size_t body) { return mass_of(seen, body) * velocity_of(seen, body).x; }
double momentum_y(Observation& seen, std::size_t body) { return mass_of(seen, body) * velocity_of(seen, body).y; }
double angle_of(Observation& seen, std::size_t body) {
  const std::optional<Turning>& turning = seen.system().nodes[body].turning;
  return turning ? seen.position(turning->node).x / turning->radius : 0;
}
double spin_of(Observation& seen, std::size_t body) {
  const std::optional<Turning>& turning = seen.system().nodes[body].turning;
  return turning ? seen.velocity(turning->node).x / turning->radius : 0;
}
double inertia_of(Observation& seen, std::size_t body) { return seen.system().nodes[body].inertia; }
double rotational(Observation& seen, std::size_t body) {
  return inertia_of(seen, body) * std::pow(spin_of(seen, body), 2) / 2;
}
double angular_momentum(Observation& seen, std::size_t body) {
  return mass_of(seen, body) * cross(position_of(seen, body), velocity_of(seen, body)) +
         inertia_of(seen, body) * spin_of(seen, body);
}
double body_kinetic(Observation& seen, std::size_t body) {
  return mass_of(seen, body) * dot(velocity_of(seen, body), velocity_of(seen, body)) / 2 + rotational(seen, body);
}
double body_potential(Observation& seen, std::size_t body) {
  const System& system = seen.system();
  return system.nodes[body].feels_gravity
             ? mass_of(seen, body) * system.parameters.gravity() * position_of(seen, body).y
             : 0;
}

template <class Term>
double sum_over_free_bodies(Observation& seen, Term term) {
  double sum = 0;
  for (std::size_t body = 0; body < seen.system().body_count(); ++body)
    sum += seen.system().is_free(body) ? term(seen, body) : 0;
  return sum;
}

double centre_of_mass(Observation& seen, double Vec2::*axis) {
  const double moment = sum_over_free_bodies(
      seen, [axis](Observation& o, std::size_t i) { return mass_of(o, i) * position_of(o, i).*axis; });
  return moment == 0 ? 0 : moment / sum_over_free_bodies(seen, mass_of);
}

LinkState spring_state(const Observation& seen, std::size_t force) {
  return seen.force_link(force).value_or(LinkState{});
}
double extension(Observation& seen, std::size_t force) {
  return spring_state(seen, force).length - spring_state(seen, force).rest_length;
}

using O = Observation;
using I = std::size_t;

const auto body_entries = std::to_array<Entry>({
    {"x", dim::length, [](O& o, I i) { return position_of(o, i).x; }},
    {"y", dim::length, [](O& o, I i) { return position_of(o, i).y; }},
    {"vx", dim::speed, [](O& o, I i) { return velocity_of(o, i).x; }},
    {"vy", dim::speed, [](O& o, I i) { return velocity_of(o, i).y; }},
    {"speed", dim::speed, [](O& o, I i) { return norm(velocity_of(o, i)); }},
    {"heading", dim::angle, [](O& o, I i) { return std::atan2(velocity_of(o, i).y + 0.0, velocity_of(o, i).x + 0.0); }},
    {"ax", dim::acceleration, [](O& o, I i) { return o.acceleration(i).x; }},
    {"ay", dim::acceleration, [](O& o, I i) { return o.acceleration(i).y; }},
    {"acceleration", dim::acceleration, [](O& o, I i) { return norm(o.acceleration(i)); }},
    {"px", dim::momentum, momentum_x},
    {"py", dim::momentum, momentum_y},
    {"momentum", dim::momentum, [](O& o, I i) { return mass_of(o, i) * norm(velocity_of(o, i)); }},
    {"angular_momentum", dim::momentum* dim::length, angular_momentum},
    {"kinetic", dim::energy, body_kinetic},
    {"potential", dim::energy, body_potential},
    {"energy", dim::energy, [](O& o, I i) { return body_kinetic(o, i) + body_potential(o, i); }},
    {"path", dim::length, [](O& o, I i) { return o.path(i); }},
    {"mass", dim::mass, mass_of},
});

// A force of the same name hides one of these.
const auto turning_entries = std::to_array<Entry>({
    {"angle", dim::angle, angle_of},
    {"omega", dim::angular_speed, spin_of},
    {"alpha", dim::angular_speed / dim::time, [](O& o, I i) { return o.angular_acceleration(i); }},
    {"inertia", dim::inertia, inertia_of},
    {"rotational", dim::energy, rotational},
});

Vec2 displacement_of(const Observation& seen, std::size_t body) {
  return position_of(seen, body) - seen.origin_of(body);
}

// A force of the same name hides one of these too.
const auto displacement_entries = std::to_array<Entry>({
    {"dx", dim::length, [](O& o, I i) { return displacement_of(o, i).x; }},
    {"dy", dim::length, [](O& o, I i) { return displacement_of(o, i).y; }},
    {"displacement", dim::length, [](O& o, I i) { return norm(displacement_of(o, i)); }},
});

constexpr std::array<std::string_view, 8> mark_members{"x", "y", "vx", "vy", "ax", "ay", "speed", "acceleration"};

// The mark's acceleration is a + α × arm − ω²·arm.
double read_mark(Observation& seen, const Anchor& mark, std::size_t member) {
  const Motion& motion = seen.motion();
  const std::size_t order = member < 6 ? member / 2 : member - 5;
  Vec2 vector = order == 0 ? mark.position(motion) : mark.velocity(motion);
  if (order == 2) {
    vector = seen.acceleration(mark.node) + seen.angular_acceleration(mark.node) * left_of(mark.arm(motion)) -
             std::pow(mark.spin(motion), 2) * mark.arm(motion);
  }
  if (member >= 6) return norm(vector);
  return member % 2 == 0 ? vector.x : vector.y;
}

std::optional<Gauge> turning_gauge(const System& system, PartRef body, const std::string& name) {
  const std::string owner = name.substr(0, name.rfind('.'));
  const std::string member = name.substr(name.rfind('.') + 1);
  if (const auto mark = system.marks.find(owner); mark != system.marks.end()) {
    const auto index = static_cast<std::size_t>(std::ranges::find(mark_members, member) - mark_members.begin());
    if (index == mark_members.size()) return std::nullopt;
    constexpr std::array dimensions{dim::length, dim::speed, dim::acceleration};
    return Gauge{[anchor = mark->second, index](O& o) { return read_mark(o, anchor, index); },
                 dimensions.at(index < 6 ? index / 2 : index - 5),
                 {},
                 {body}};
  }
  const auto* const entry = std::ranges::find(turning_entries, member, &Entry::name);
  if (entry == turning_entries.end() || owner != system.name_of(body) || !system.nodes[body.index].turning)
    return std::nullopt;
  return Gauge{[read = entry->read, body](O& o) { return read(o, body.index); }, entry->dimension, {}, {body}};
}

const auto world_entries = std::to_array<Entry>({
    {"kinetic", dim::energy, [](O& o, I) { return kinetic_energy(o.system(), o.motion()); }},
    {"potential", dim::energy, [](O& o, I) { return o.potential_energy(); }},
    {"energy", dim::energy, [](O& o, I) { return kinetic_energy(o.system(), o.motion()) + o.potential_energy(); }},
    {"px", dim::momentum, [](O& o, I) { return sum_over_free_bodies(o, momentum_x); }},
    {"py", dim::momentum, [](O& o, I) { return sum_over_free_bodies(o, momentum_y); }},
    {"momentum", dim::momentum,
     [](O& o, I) { return std::hypot(sum_over_free_bodies(o, momentum_x), sum_over_free_bodies(o, momentum_y)); }},
    {"angular_momentum", dim::momentum* dim::length, [](O& o, I) { return sum_over_free_bodies(o, angular_momentum); }},
    {"cx", dim::length, [](O& o, I) { return centre_of_mass(o, &Vec2::x); }},
    {"cy", dim::length, [](O& o, I) { return centre_of_mass(o, &Vec2::y); }},
    {"drift", dim::length, [](O& o, I) { return o.drift(); }},
    {"impacts", dim::none, [](O& o, I) { return static_cast<double>(o.impacts()); }},
    {"impact_loss", dim::energy, [](O& o, I) { return o.impact_loss(); }},
    {"thermal", dim::energy, [](O& o, I) { return o.work().heat.value_or(0) + o.impact_loss(); }},
});

// A force at a distance has the first two, a spring the first four, and a free spring all.
const auto link_entries = std::to_array<Entry>({
    {"tension", dim::force, [](O& o, I i) { return spring_state(o, i).tension; }},
    {"length", dim::length, [](O& o, I i) { return spring_state(o, i).length; }},
    {"extension", dim::length, extension},
    {"energy", dim::energy, [](O& o, I i) { return o.force_potential(i); }},
    {"compression", dim::length, [](O& o, I i) { return 0 - extension(o, i); }},
});

const auto track_entries = std::to_array<Entry>({{"error", dim::length, [](O& o, I i) { return o.drift(i); }}});

std::span<const Entry> entries_of(const System& system, std::optional<PartRef> part) {
  if (!part) return world_entries;
  if (part->section == Section::Bodies) return body_entries;
  if (part->section == Section::Tracks) return track_entries;
  if (part->section != Section::Forces) return {};
  const Force& law = *system.forces[part->index].law;
  const std::optional<LinkState> link = law.link(system.start, std::vector<double>(law.switch_count()));
  if (!link) return {};
  if (link->shape == LinkShape::Twist) return std::span(link_entries).subspan(3, 1);
  return std::span(link_entries).first(link->shape == LinkShape::Field ? 2 : (link->shape == LinkShape::Coil ? 4 : 5));
}

std::span<const ConstraintQuantity> own_quantities(const System& system, std::optional<PartRef> part) {
  if (!part || part->section != Section::Constraints) return {};
  return system.constraints[part->index].law->quantities();
}

std::optional<std::size_t> chord_of(const System& system, std::optional<PartRef> part) {
  if (!part) return std::nullopt;
  const auto found = std::ranges::lower_bound(system.chords, *part, {}, &Chord::part);
  if (found == system.chords.end() || found->part != *part) return std::nullopt;
  return found - system.chords.begin();
}

const auto chord_entries = std::to_array<Entry>({
    {"angle", dim::angle, [](O& o, I i) { return o.link_angle(i); }},
    {"omega", dim::angular_speed, [](O& o, I i) { return turning_rate_of(o.system().chords[i], o.motion()); }},
});

PartRef part_named(const System& system, const std::string& name) {
  if (const auto found = system.names.find(name); found != system.names.end()) return found->second;
  std::vector<std::string> known{"world"};
  for (const Section section : named_sections) {
    for (const Part& part : system.world.list(section)) known.push_back(part.name());
  }
  throw InputError("Nothing in this world is named \"" + name + "\"." + did_you_mean(name, known));
}

Gauge distance_gauge(const System& system, const std::pair<std::string, std::string>& names) {
  const PartRef a = part_named(system, names.first);
  const PartRef b = part_named(system, names.second);
  if (a.section != Section::Bodies || b.section != Section::Bodies) throw InputError("distance takes two bodies.");
  return {[a, b](O& o) { return norm(position_of(o, a.index) - position_of(o, b.index)); }, dim::length, {}, {a, b}};
}

}  // namespace

std::optional<std::pair<std::string, std::string>> distance_arguments(const std::string& name) {
  if (!name.starts_with("distance(")) return std::nullopt;
  const std::size_t open = name.find('(');
  const std::size_t comma = name.find(',');
  return std::pair(name.substr(open + 1, comma - open - 1), name.substr(comma + 1, name.size() - comma - 2));
}

bool is_body_quantity(const std::string& name) {
  constexpr std::array<std::string_view, 6> forces{"gravity", "gravitation", "thrust", "normal", "friction", "net"};
  return std::ranges::count(body_entries, name, &Entry::name) +
             std::ranges::count(turning_entries, name, &Entry::name) +
             std::ranges::count(displacement_entries, name, &Entry::name) + std::ranges::count(forces, name) >
         0;
}

std::optional<Gauge> find_gauge(const System& system, const std::string& name) {
  if (name == "t") return Gauge{[](O& o) { return o.time(); }, dim::time};
  if (const auto pair = distance_arguments(name)) return distance_gauge(system, *pair);
  if (reading_call(name)) return reading_gauge(system, name);
  const std::size_t dot_at = name.find('.');
  if (dot_at == std::string::npos || name.ends_with(']')) return std::nullopt;
  const std::string owner = name.substr(0, dot_at);
  const std::string member = name.substr(dot_at + 1);
  const PartRef named = owner == "world" ? PartRef{} : part_named(system, owner);
  const std::optional<PartRef> part = owner == "world" ? std::nullopt : std::optional(named);
  const std::size_t index = named.index;
  for (const Entry& entry : entries_of(system, part)) {
    if (entry.name != member) continue;
    Gauge gauge{[read = entry.read, index](O& o) { return read(o, index); },
                entry.dimension,
                {.path = member == "path", .heat = member == "thermal"}};
    if (part) gauge.parts.push_back(*part);
    gauge.misses_impacts = entry.dimension == dim::acceleration;
    return gauge;
  }
  const std::span<const ConstraintQuantity> own = own_quantities(system, part);
  for (std::size_t quantity = 0; part && quantity < own.size(); ++quantity) {
    if (own[quantity].name != member) continue;
    Gauge gauge{[=](O& o) { return o.constraint_quantity(index, quantity); }, own[quantity].dimension, {}, {*part}};
    gauge.misses_impacts = own[quantity].dimension == dim::force;
    return gauge;
  }
  const auto* const turn = std::ranges::find(chord_entries, member, &Entry::name);
  if (const std::optional<std::size_t> chord = chord_of(system, part); chord && turn != chord_entries.end()) {
    return Gauge{[read = turn->read, at = *chord](O& o) { return read(o, at); },
                 turn->dimension,
                 {.link_angles = member == "angle"},
                 {system.chords[*chord].part}};
  }
  if (part && part->section == Section::Bodies) {
    if (std::optional<Gauge> gauge = force_gauge(system, index, member)) return gauge;
    if (std::optional<Gauge> gauge = turning_gauge(system, *part, name)) return gauge;
    if (const auto* const moved = std::ranges::find(displacement_entries, member, &Entry::name);
        moved != displacement_entries.end())
      return Gauge{[read = moved->read, index](O& o) { return read(o, index); }, moved->dimension, {}, {*part}};
    if (member == "weight" || member.starts_with("weight."))
      throw InputError("The weight of " + owner + " is called " + owner + ".gravity.");
  }
  if (part && part->section == Section::Annotations) {
    if (std::optional<Gauge> gauge = annotation_gauge(system, *part, member)) return gauge;
  }
  const bool belongs_to_a_body = part && part->section == Section::Forces && entries_of(system, part).empty();
  throw InputError(owner + " has no quantity \"" + member + "\"." +
                   (belongs_to_a_body ? " A force is read through its body, as in BODY." + name + "."
                                      : suggest_quantity(owner, member, quantity_names(system, part))));
}

std::vector<std::string> quantity_names(const System& system, std::optional<PartRef> part) {
  const std::string prefix = (part ? system.name_of(*part) : "world") + ".";
  std::vector<std::string> names;
  for (const Entry& entry : entries_of(system, part)) names.push_back(prefix + std::string(entry.name));
  for (const ConstraintQuantity& own : own_quantities(system, part)) names.push_back(prefix + std::string(own.name));
  for (const Entry& entry : std::span(chord_entries).first(chord_of(system, part) ? chord_entries.size() : 0))
    names.push_back(prefix + std::string(entry.name));
  if (part && part->section == Section::Bodies) {
    for (const Entry& entry :
         std::span(turning_entries).first(system.nodes[part->index].turning ? turning_entries.size() : 0))
      names.push_back(prefix + std::string(entry.name));
    for (const Entry& entry : displacement_entries) names.push_back(prefix + std::string(entry.name));
    for (const Mark& mark : system.world.part(*part).get(body_key::marks)) {
      for (const std::string_view member : mark_members)
        names.push_back(prefix + mark.name + "." + std::string(member));
    }
    for (const std::string& member : force_gauge_names(system, part->index)) names.push_back(prefix + member);
  }
  if (part && part->section == Section::Annotations) {
    for (const std::string& member : annotation_gauge_names(system.world.part(*part))) names.push_back(prefix + member);
  }
  return names;
}

}  // namespace fb
