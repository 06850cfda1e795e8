#include "app/features/solve/usual_questions.h"

#include <QCoreApplication>
#include <QtMath>
#include <algorithm>
#include <numbers>

#include "app/forms/new_parameter.h"
#include "app/forms/quantity_picker.h"
#include "app/forms/quantity_words.h"
#include "document/document.h"
#include "document/follow_parameters.h"
#include "document/round_numbers.h"
#include "document/track_edits.h"
#include "engine/core/system.h"
#include "engine/observe/track_shape.h"
#include "formula/text.h"
#include "model/edits.h"
#include "model/start_edits.h"

namespace fb {
namespace {

struct Questions {
  Q_DECLARE_TR_FUNCTIONS(Questions)
};

/// The parameter by which a field exceeds `zero`. If it has none, `fresh` becomes it.
std::string slider_for(World& world, PartRef part, Key<Scalar> key, Parameter fresh, double zero = 0) {
  const Scalar given = world.part(part).get(key);
  const ParameterValues values(world);
  std::string name = lone_parameter(world, given);
  if (!name.empty() && std::abs(values.evaluate(world.part(part), key) - zero - values.find(name).value_or(0)) <
                           1e-12 * (1 + std::abs(zero)))
    return name;
  fresh.name = free_parameter_name(world, fresh.name);
  world.parameters.push_back(fresh);
  world.part(part).set(key, zero == 0 ? fresh.name : exact_text(zero) + " + " + fresh.name);
  return fresh.name;
}

void add_halt_if_new(World& world, const Part& halt) {
  if (std::ranges::count(world.halts, halt) == 0) world.halts.push_back(halt);
}

// A target on the ground is hit by landing at its x; any other by being at its height there.
PosedQuestion aim_at(const Document& document, PartRef body, const Part& target, Key<Scalar> unknown) {
  const System& system = *document.system();
  PosedQuestion question{document.world()};
  World& world = question.world;
  const std::string name = world.part(body).name();
  const End end = ends_of(target).front();
  const Vec2 place = body_at(end).empty() ? system.parameters.evaluate(std::get<Point>(end), dimension::length)
                                          : system.anchor_named(std::get<std::string>(end)).position(system.start);
  const BodyState& start = document.start().bodies[body.index];
  bool is_on_the_ground = false;
  for (std::size_t track = 0; track < world.tracks.size() && body_at(end).empty(); ++track) {
    const std::optional<TrackPoint> foot = nearest_on_track(system, track, place, 1e-9 * norm(place - start.position));
    is_on_the_ground = is_on_the_ground || (foot && foot->normal.y > 0.2);
  }
  if (!world.tracks.empty())
    add_halt_if_new(world, Part(halt_kind()).set(halt_key::on, "land").set(halt_key::of, name));
  if (!is_on_the_ground)
    add_halt_if_new(world, Part(halt_kind()).set(halt_key::when, name + ".x = " + target.name() + ".x"));
  const std::string axis = is_on_the_ground ? ".x" : ".y";
  question.goal = {GoalKind::Target, name + axis + " = " + target.name() + axis};
  question.if_none = Questions::tr("No throw like this one reaches the target.");

  const double heading = std::atan2(start.velocity.y, start.velocity.x);
  make_way_for(world, world.part(body), unknown.name);
  if (!world.part(body).has(placing_key::heading))
    world.part(body)
        .set(placing_key::speed, as_typed(norm(start.velocity), dimension::speed))
        .set(placing_key::heading, as_typed(heading, dimension::angle));
  if (unknown.name == placing_key::heading.name) {
    const double level = place.x < start.position.x ? 180 : 0;
    question.low = qDegreesToRadians(level - 89.9);
    question.high = qDegreesToRadians(level + 89.9);
    question.unknown = slider_for(world, body, unknown,
                                  {"θ", as_typed(heading, dimension::angle), rounded_text(level - 90) + "°",
                                   rounded_text(level + 90) + "°", "rad"});
    return question;
  }
  question.high = 20 * std::max(norm(start.velocity),
                                std::sqrt(std::abs(system.parameters.gravity()) * norm(place - start.position)));
  question.low = question.high / 2000;
  question.unknown = slider_for(world, body, unknown,
                                {"v0", without_rounding_error(norm(start.velocity)), 0.0, round_down(question.high / 4),
                                 unit_text(dimension::speed, world.units())});
  return question;
}

std::optional<LaidSegment> first_loop(const World& world) {
  for (std::size_t track = 0; track < world.tracks.size(); ++track) {
    for (const LaidSegment& each : segments_of(world, track)) {
      if (std::abs(each.to - each.from) > 1.49 * std::numbers::pi && !is_wire(world.tracks[track])) return each;
    }
  }
  return std::nullopt;
}

// It is round once it has gone straight up and then straight down, without leaving the track or turning back.
PosedQuestion least_height(const Document& document, PartRef body, const LaidSegment& loop) {
  PosedQuestion question{document.world()};
  World& world = question.world;
  const std::string name = world.part(body).name();
  const std::size_t track = world.find(world.part(body).get(placing_key::on)).value_or(PartRef{}).index;
  const double bottom = snap_to(loop.centre().y - loop.size, round_down(1e-12 * loop.size));
  const Particle& node = document.system()->nodes[body.index];
  const Vec2 centre = document.start().bodies[body.index].position;
  const double height = nearest_on_track(*document.system(), track, centre, node.reach + 1e-6 * loop.size)
                            .value_or(TrackPoint{centre})
                            .position.y -
                        bottom;
  double top = -infinity;
  for (const Vec2 end : document.system()->surfaces[track].track.free_ends()) top = std::max(top, end.y);
  question.low = loop.size / 10;
  question.high = std::isfinite(top) ? top - bottom : 10 * loop.size;
  if (question.high <= question.low)
    throw InputError(Questions::tr("Its track does not rise above the bottom of the loop.").toStdString());
  const Scalar given = world.part(body).get(placing_key::y);
  make_way_for(world, world.part(body), placing_key::y.name);
  world.part(body).set(placing_key::y, given);
  const double step = round_down(question.high / 100);
  question.unknown = slider_for(world, body, placing_key::y,
                                {"h", without_rounding_error(height), step, snap_to(question.high - step / 2, step),
                                 unit_text(dimension::length, world.units())},
                                bottom);
  question.goal.kind = GoalKind::Threshold;
  question.is_a_least_value = true;
  question.own_halts = {Part(halt_kind()).set(halt_key::on, "lift_off").set(halt_key::of, name),
                        Part(halt_kind()).set(halt_key::when, name + ".speed = 0"),
                        Part(halt_kind()).set(halt_key::when, name + ".vx = 0").set(halt_key::count, 2.0)};
  question.if_none =
      Questions::tr("It does not get round from anywhere on its track. Make the ramp higher, or the loop smaller.");
  return question;
}

/// Of the tracks that a body which cannot roll rests on, the most nearly level.
std::optional<PartRef> supporting_track(const Document& document) {
  std::optional<PartRef> track;
  double uprightness = 0.05;
  for (const ForceOnBody& force : document.start().forces) {
    const Particle& node = document.system()->nodes[force.body];
    const bool rolls = node.turning && !node.outline && document.world().bodies[force.body].get(body_key::turns);
    if (force.label.kind != ForceKind::Normal || !force.label.source ||
        force.label.source->section != Section::Tracks || rolls || direction(force.force).y <= uprightness)
      continue;
    uprightness = direction(force.force).y;
    track = force.label.source;
  }
  const bool starts_at_rest = std::ranges::all_of(
      document.start().bodies, [](const BodyState& body) { return body.velocity == Vec2{} && body.spin == 0; });
  const bool could_slide = std::ranges::any_of(document.start().bodies,
                                               [](const BodyState& body) { return norm(body.acceleration) > 1e-9; }) ||
                           std::ranges::any_of(document.start().forces, [](const ForceOnBody& force) {
                             return force.label.kind == ForceKind::Friction && norm(force.force) > 1e-9;
                           });
  return starts_at_rest && could_slide && document.world().bodies.size() <= 8 ? track : std::nullopt;
}

// Below the least friction, the acceleration at the start is in proportion to what is lacking.
PosedQuestion least_friction(const Document& document, PartRef track) {
  PosedQuestion question{.world = document.world(), .high = 10, .is_a_least_value = true};
  World& world = question.world;
  const Key<Scalar> key = world.part(track).has(key::static_friction) ? key::static_friction : key::kinetic_friction;
  const double now = varies(world, *track_kind().field(key.name), world.part(track).get(key))
                         ? 0
                         : ParameterValues(world).evaluate(world.part(track), key);
  world.part(track).set(key,
                        lone_parameter(world, world.part(track).get(key)).empty() ? now : world.part(track).get(key));
  question.unknown = slider_for(world, track, key, {"μ", now, 0.0, std::max(1.0, std::ceil(now))});
  std::string accelerations;
  for (const Part& body : world.bodies) {
    if (moves_freely(body)) accelerations += (accelerations.empty() ? "" : " + ") + body.name() + ".acceleration";
  }
  question.goal = {
      GoalKind::Target,
      accelerations + " > " + exact_text(1e-10 * std::max(std::abs(document.system()->parameters.gravity()), 1.0))};
  question.plan.until = document.start().time;
  question.if_none =
      Questions::tr("No friction on %1 holds everything still.").arg(spoken_name(world.part(track).name()));
  return question;
}

}  // namespace

std::vector<UsualQuestion> usual_questions(const Document& document) {
  const World& world = document.world();
  const std::optional<PartRef> body = body_of_interest(document);
  if (!body || !moves_freely(world.part(*body))) return {};
  std::vector<UsualQuestion> questions;
  const auto target =
      std::ranges::find(world.annotations, &target_kind(), [](const Part& part) { return &part.kind(); });
  if (target != world.annotations.end() && document.start().bodies[body->index].velocity != Vec2{}) {
    for (const auto& [title, key] : {std::pair(Questions::tr("Angle that hits %1"), placing_key::heading),
                                     std::pair(Questions::tr("Speed that hits %1"), placing_key::speed)})
      questions.push_back({title.arg(spoken_name(target->name())), [&document, body, part = *target, field = key] {
                             return aim_at(document, *body, part, field);
                           }});
  }
  const std::optional<LaidSegment> loop = world.part(*body).has(placing_key::on) ? first_loop(world) : std::nullopt;
  if (loop)
    questions.push_back({Questions::tr("Least height to get round"),
                         [&document, body, loop] { return least_height(document, *body, *loop); }});
  if (const std::optional<PartRef> track = loop ? std::nullopt : supporting_track(document))
    questions.push_back({Questions::tr("Least friction on %1").arg(spoken_name(world.part(*track).name())),
                         [&document, track] { return least_friction(document, *track); }});
  return questions;
}

Solutions answer_question(const PosedQuestion& question, Monitor& monitor) {
  World world = question.world;
  if (!question.own_halts.empty()) {
    while (!world.halts.empty()) remove_part(world, {Section::Halts, 0});
    world.halts = question.own_halts;
  }
  const VariedRange range{find_adjustable(world, question.unknown), question.low, question.high};
  Solutions solutions = solve(world, range, question.goal, question.plan, monitor);
  const auto fails_just_above = [&](const Solution& solution) {
    constexpr std::size_t most_steps = 1'000'000;
    const World above = adjusted(world, {range}, {std::min(solution.at + 1e-5 * (range.high - range.low), range.high)});
    return run_once(above, {}, question.plan, most_steps, monitor).halt != world.halts.size() - 1;
  };
  if (!question.own_halts.empty()) std::erase_if(solutions.found, fails_just_above);

  return solutions;
}

}  // namespace fb
