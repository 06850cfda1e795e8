#include <QCoreApplication>
#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/features/builders/builder.h"
#include "compile/compile.h"
#include "elements/catalog.h"
#include "engine/core/system.h"
#include "model/display_kinds.h"
#include "model/edits.h"
#include "model/fields.h"
#include "numerics/roots.h"

namespace fb {
namespace {

constexpr Key<Scalar> count_key{"count"};
constexpr Key<Scalar> rows_key{"rows"};
constexpr Key<Scalar> speed_key{"speed"};
constexpr Key<Point> corner_key{"corner"};
constexpr Key<Point> opposite_key{"opposite"};
constexpr Key<std::string> link_key{"link"};
constexpr Key<bool> loose_key{"loose"};
constexpr Key<bool> braced_key{"braced"};
constexpr std::size_t most_links = 1000;
constexpr std::size_t most_in_a_row = 40;
constexpr std::size_t most_molecules = 2000;

[[noreturn]] void refuse_to_build(const QString& reason) { throw InputError(reason.toStdString()); }

struct Crowd {
  Q_DECLARE_TR_FUNCTIONS(Builder)
};

Field count_field(Key<Scalar> key, std::string_view label, double initial) {
  return field::number(key, label, "", dimension::none, Bounds::Count, initial);
}

Field each_mass_field() {
  return field::number(body_key::mass, "Mass", "Of each body.", dimension::mass, Bounds::Positive, 1);
}

/// One of many: grey, and with no arrows or trail to crowd the picture.
Part member_at(Vec2 position, const BuilderInputs& inputs) {
  return Part(body_kind())
      .set(body_key::position, to_point(position))
      .set(body_key::mass, inputs.form().get(body_key::mass))
      .set(body_key::color, "#7b8ba3")
      .set(show_key::trail, false);
}

Part link_between(const std::string& kind, const Ends& ends, const BuilderInputs& inputs) {
  if (kind == "cable") return Part(*find_kind(Section::Constraints, kind)).set(key::through, ends);
  if (kind == "rod") return Part(*find_kind(Section::Constraints, kind)).set(key::between, ends);
  return Part(*find_kind(Section::Forces, kind))
      .set(key::between, ends)
      .set(key::stiffness, inputs.form().get(key::stiffness));
}

Vec2 position_of(const World& world, const End& end) {
  const ParameterValues values(world);
  if (const auto* point = std::get_if<Point>(&end)) return values.evaluate(*point, dimension::length);
  const auto body = world.find(std::get<std::string>(end));
  if (!body || world.part(*body).get(body_key::path))
    refuse_to_build(Crowd::tr("An end must be a fixed point, or a body with no prescribed path."));
  return compile(world)->start.position(body->index);
}

/// The joints of n equal links that hang in an arc, the last at `to`. Each turns by φ: span/link = sin(nφ/2)/sin(φ/2).
std::vector<Vec2> hanging_joints(Vec2 from, Vec2 to, std::size_t links, double length) {
  const auto n = static_cast<double>(links);
  const double link = length / n;
  const auto excess = [&](double turn) {
    return turn == 0 ? length - norm(to - from) : link * std::sin(n * turn / 2) / std::sin(turn / 2) - norm(to - from);
  };
  const double turn = locate_crossing(excess, 0, 2 * std::numbers::pi / n, 0) * (to.x < from.x ? -1 : 1);
  std::vector<Vec2> joints;
  Vec2 joint = from;
  for (std::size_t index = 0; index < links; ++index) {
    const double heading = std::atan2(to.y - from.y, to.x - from.x) + (static_cast<double>(index) - (n - 1) / 2) * turn;
    joints.push_back(joint += link * Vec2{std::cos(heading), std::sin(heading)});
  }
  return joints;
}

/// Returns the links, which are not yet in the world.
std::vector<Part> add_chain(World& world, const BuilderInputs& inputs, bool hangs_loose) {
  const Ends ends = inputs.form().get(key::between);
  const Vec2 from = position_of(world, ends.front());
  const Vec2 to = position_of(world, ends.back());
  const std::size_t links = inputs.count(count_key, most_links);
  const double length = inputs.form().has(key::length) ? inputs.number(key::length) : 1.1 * norm(to - from);
  if (from == to) refuse_to_build(Crowd::tr("Its two ends are at one place."));
  if (links < 2) refuse_to_build(Crowd::tr("It needs two links or more."));
  if (length <= norm(to - from))
    refuse_to_build(Crowd::tr("It must be longer than the %1 between its ends.").arg(norm(to - from)));
  std::vector<Part> bodies;
  for (const Vec2 joint : hanging_joints(from, to, links, length)) bodies.push_back(member_at(joint, inputs));
  if (!hangs_loose) bodies.pop_back();
  Ends route{ends.front()};
  for (const std::string& name : add_bodies(world, bodies)) route.emplace_back(name);
  if (!hangs_loose) route.push_back(ends.back());
  std::vector<Part> chain;
  for (std::size_t index = 0; index < links; ++index)
    chain.push_back(link_between(inputs.form().get(link_key), {route[index], route[index + 1]}, inputs));
  return chain;
}

void build_rope(World& world, const BuilderInputs& inputs) {
  for (const Part& link : add_chain(world, inputs, inputs.form().get(loose_key)))
    world.list(link.kind().section).push_back(link);
}

void build_bridge(World& world, const BuilderInputs& inputs) {
  for (Part& plank : add_chain(world, inputs, false))
    world.list(plank.kind().section).push_back(plank.set(key::solid, true));
  if (world.settings.get(settings_key::collisions)) return;
  world.settings.set(settings_key::collisions, true)
      .set(settings_key::bodies_collide, false)
      .set(settings_key::collision_restitution, 0.3);
}

void build_lattice(World& world, const BuilderInputs& inputs) {
  const std::size_t columns = inputs.count(count_key, most_in_a_row);
  const std::size_t rows = inputs.count(rows_key, most_in_a_row);
  std::vector<Part> bodies;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t column = 0; column < columns; ++column) {
      const Vec2 offset{static_cast<double>(column), -static_cast<double>(row)};
      bodies.push_back(member_at(inputs.vector(corner_key) + inputs.number(key::length) * offset, inputs));
      if (row == 0 && inputs.form().get(body_key::fixed)) bodies.back().set(body_key::fixed, true);
    }
  }
  const Texts names = add_bodies(world, bodies);
  const auto join = [&](std::size_t a, std::size_t b) {
    world.forces.push_back(link_between("spring", {names[a], names[b]}, inputs));
  };
  for (std::size_t index = 0; index < names.size(); ++index) {
    const bool has_right = index % columns + 1 < columns;
    const bool has_below = index + columns < names.size();
    if (has_right) join(index, index + 1);
    if (has_below) join(index, index + columns);
    if (!has_right || !has_below || !inputs.form().get(braced_key)) continue;
    join(index, index + columns + 1);
    join(index + 1, index + columns);
  }
}

// The bodies start on a grid, all at one speed. The golden angle spreads their directions evenly.
void build_gas(World& world, const BuilderInputs& inputs) {
  const Vec2 corner = inputs.vector(corner_key);
  const Vec2 span = inputs.vector(opposite_key) - corner;
  add_walls(world, corner, corner + span, 1.0);
  const std::size_t count = inputs.count(count_key, most_molecules);
  const double columns = std::clamp(std::round(std::sqrt(static_cast<double>(count) * std::abs(span.x / span.y))), 1.0,
                                    static_cast<double>(count));
  const Vec2 cell{span.x / columns, span.y / std::ceil(static_cast<double>(count) / columns)};
  if (2 * inputs.number(body_key::radius) >= std::min(std::abs(cell.x), std::abs(cell.y)))
    refuse_to_build(Crowd::tr("So many bodies of this radius do not fit in the box."));
  const double golden_angle = std::numbers::pi * (3 - std::sqrt(5.0));
  std::vector<Part> bodies;
  for (std::size_t index = 0; index < count; ++index) {
    const auto ordinal = static_cast<double>(index);
    const Vec2 place =
        corner + Vec2{(std::fmod(ordinal, columns) + 0.5) * cell.x, (std::floor(ordinal / columns) + 0.5) * cell.y};
    const Vec2 heading{std::cos(golden_angle * (ordinal + 1)), std::sin(golden_angle * (ordinal + 1))};
    bodies.push_back(member_at(place, inputs)
                         .set(body_key::radius, inputs.form().get(body_key::radius))
                         .set(body_key::velocity, to_point(inputs.number(speed_key) * heading))
                         .set(body_key::gravity, inputs.form().get(body_key::gravity)));
  }
  // One is there to be followed.
  bodies[count / 2].set(show_key::trail, true).set(body_key::color, "#f59e0b");
  add_bodies(world, bodies);
  world.settings.set(settings_key::collisions, true).reset(settings_key::bodies_collide.name);
}

std::vector<Field> chain_fields(std::vector<std::string_view> links) {
  return {count_field(count_key, "Links", 10),
          field::of_type(FieldType::Pair, key::between, "Between", "Two bodies or fixed points.", dimension::length),
          field::number(key::length, "Length", "In all. If empty, a tenth more than the gap.", dimension::length,
                        Bounds::Positive),
          each_mass_field(),
          field::choice(link_key, "Each link", "", std::move(links)),
          field::number(key::stiffness, "Stiffness", "Of each link, if they are springs.", dimension::stiffness,
                        Bounds::Positive, 1000)};
}

void propose_chain(Part& form, const Site& site) {
  form.set(key::between, {to_point(site.centre + Vec2{-0.4 * site.size, site.size / 10}),
                          to_point(site.centre + Vec2{0.4 * site.size, site.size / 10})});
}

}  // namespace

const Builder& rope_builder() {
  static const Builder builder{{.key = "rope",
                                .label = "Rope",
                                .help = "Bodies joined in a chain between two ends.",
                                .fields = field::join({chain_fields({"rod", "cable", "spring"}),
                                                       {field::flag(loose_key, "Let go of the far end", "", false)}})},
                               propose_chain,
                               build_rope};
  return builder;
}

const Builder& bridge_builder() {
  static const Builder builder{{.key = "bridge",
                                .label = "Bridge",
                                .help = "A chain of solid planks that other bodies land on.",
                                .fields = chain_fields({"rod", "spring"})},
                               propose_chain,
                               build_bridge};
  return builder;
}

const Builder& lattice_builder() {
  static const Builder builder{
      {.key = "lattice",
       .label = "Lattice",
       .help = "A grid of bodies joined by springs.",
       .fields = {count_field(count_key, "Columns", 5), count_field(rows_key, "Rows", 4),
                  field::required(field::number(key::length, "Spacing", "", dimension::length, Bounds::Positive)),
                  field::vector(corner_key, "Top left", "", dimension::length), each_mass_field(),
                  field::number(key::stiffness, "Stiffness", "Of each spring.", dimension::stiffness, Bounds::Positive,
                                200),
                  field::flag(braced_key, "With diagonals", "", false),
                  field::flag(body_key::fixed, "Hung by its top row", "", true)}},
      [](Part& form, const Site& site) {
        form.set(key::length, site.size / 10)
            .set(corner_key, to_point(site.centre + Vec2{-site.size / 5, site.size / 5}));
      },
      build_lattice};
  return builder;
}

const Builder& gas_builder() {
  static const Builder builder{
      {.key = "gas",
       .label = "Gas",
       .help = "Discs that collide in a box.",
       .fields = {count_field(count_key, "Bodies", 60),
                  field::required(field::number(speed_key, "Speed", "Of each body at the start.", dimension::speed,
                                                Bounds::NotNegative)),
                  field::required(field::number(body_key::radius, "Radius", "", dimension::length, Bounds::Positive)),
                  each_mass_field(), field::vector(corner_key, "Corner", "", dimension::length),
                  field::vector(opposite_key, "Opposite", "", dimension::length),
                  field::flag(body_key::gravity, "Feels gravity", "", false)}},
      [](Part& form, const Site& site) {
        const Vec2 half{site.size * 0.4, site.size / 4};
        form.set(speed_key, site.size / 5)
            .set(body_key::radius, site.size / 100)
            .set(corner_key, to_point(site.centre - half))
            .set(opposite_key, to_point(site.centre + half));
      },
      build_gas};
  return builder;
}

}  // namespace fb
