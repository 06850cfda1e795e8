#include <QCoreApplication>
#include <QFile>
#include <deque>
#include "app/features/builders/builder.h"
#include "app/forms/new_parameter.h"
#include "app/input/new_parts.h"
#include "document/fragment.h"
#include "document/pair_edits.h"
#include "io/world_file.h"
#include "model/amount.h"
#include "model/edits.h"
#include "model/fields.h"
#include "model/parameter_edits.h"

namespace fb {
namespace {

constexpr std::array piece_files{"incline-with-pulley", "table-with-pulley", "atwood-machine",   "cliff",  "loop",
                                 "two-carts",           "pendulum",          "spring-and-block", "ladder", "see-saw"};
constexpr Key<Point> shift_key{"shift"};

World stored_piece(const char* name) {
  QFile file(QStringLiteral(":/resources/pieces/%1.freebody").arg(QLatin1String(name)));
  return parse_world(file.open(QIODevice::ReadOnly) ? file.readAll().toStdString() : "");
}

// A piece has sliders of its own, whereas what is pasted shares those that it finds.
void free_parameter_names(const World& world, World& piece) {
  for (std::size_t index = 0; index < piece.parameters.size(); ++index) {
    const std::string name = piece.parameters[index].name;
    if (std::ranges::count(world.parameters, name, &Parameter::name) == 0) continue;
    World both = world;
    both.parameters.insert(both.parameters.end(), piece.parameters.begin(), piece.parameters.end());
    rename_parameter(piece, index, free_parameter_name(both, name));
  }
}

std::optional<std::size_t> level_floor(const World& world) {
  for (std::size_t index = 0; index < world.tracks.size(); ++index) {
    const Part& track = world.tracks[index];
    if (track.has(track_key::y) && !track.has(track_key::range) && !track.has(track_key::bodies) &&
        !track.has(track_key::carrier) && !is_wire(track) && is_bare(track.get(track_key::y)))
      return index;
  }
  return std::nullopt;
}

// It stands on the floor that is there, and its bodies keep the friction that they had on its own.
void share_floor(World& world, World& piece, std::size_t own, const std::string& name) {
  const Part floor = piece.tracks[own];
  if (floor.has(key::kinetic_friction)) {
    for (const Part& body : piece.bodies)
      set_pair_rule(world,
                    {.first = body.name(), .second = name, .kinetic_friction = floor.get(key::kinetic_friction)});
  }
  rename_part(piece, {Section::Tracks, own}, name);
  piece.tracks.erase(piece.tracks.begin() + static_cast<std::ptrdiff_t>(own));
}

// It brings its question only to a world that asks none.
void add_piece(World& world, World piece, Vec2 shift) {
  const std::optional<std::size_t> floor = level_floor(world);
  const std::optional<std::size_t> own_floor = level_floor(piece);
  if (floor && (own_floor || !piece.tracks.empty()))
    shift.y = ParameterValues(world).evaluate(world.tracks[*floor].get(track_key::y), dimension::length);
  shift_parts(piece, shift);
  free_part_names(world, piece);
  free_parameter_names(world, piece);
  if (floor && own_floor) share_floor(world, piece, *own_floor, world.tracks[*floor].name());
  if (!world.halts.empty()) piece.halts.clear();
  if (world.halts.empty() && !world.settings.has(settings_key::report))
    world.settings.set(settings_key::report, piece.settings.get(settings_key::report));
  if (piece.settings.has(settings_key::collision_pairs)) {
    auto pairs = world.settings.get(settings_key::collision_pairs);
    std::ranges::copy(piece.settings.get(settings_key::collision_pairs), std::back_inserter(pairs));
    world.settings.set(settings_key::collisions, true).set(settings_key::collision_pairs, pairs);
  }
  paste_fragment(world, std::move(piece), give_free_color);
}

/// Holds the texts that its builder's form refers to.
struct StoredPiece {
  explicit StoredPiece(const char* file)
      : world(stored_piece(file)),
        title(world.settings.get(settings_key::title)),
        help(world.settings.get(settings_key::description)),
        builder{
            {.key = file,
             .label = title,
             .help = help,
             .fields = {field::vector(shift_key, "At", "Its lower left corner.", dimension::length)}},
            [](Part& form, const Site& site) { form.set(shift_key, to_point(site.free_corner)); },
            [this](World& into, const BuilderInputs& inputs) { add_piece(into, world, inputs.vector(shift_key)); }} {}

  World world;
  std::string title;
  std::string help;
  Builder builder;
};

}  // namespace

std::vector<const Builder*> piece_builders() {
  static const std::deque<StoredPiece> pieces(piece_files.begin(), piece_files.end());
  std::vector<const Builder*> builders;
  builders.reserve(pieces.size());
  for (const StoredPiece& piece : pieces) builders.push_back(&piece.builder);
  return builders;
}

}  // namespace fb
