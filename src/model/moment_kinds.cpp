#include "model/fields.h"

namespace fb {
namespace {

std::vector<Field> trigger_fields(Field occurrence) {
  using namespace halt_key;
  return field::join({
      field::since_version_2({{.key = key::name.name,
                               .type = FieldType::Name,
                               .label = "Name",
                               .help = "What at(…) and after(…) call its moment."}}),
      {
          field::of_type(FieldType::Condition, when, "When", "A condition such as A.y = 0."),
          field::without_fallback(
              field::choice(on, "On", "An event.",
                            {"land", "leave", "stick", "slip", "collide", "slack", "taut", "tip", "lift_off"})),
          field::of_type(FieldType::Subject, of, "Of", "The body or cable. If empty, any."),
          std::move(occurrence),
          field::number(halt_key::tolerance, "Tolerance", "How near a closest approach must come.", dimension::none,
                        Bounds::NotNegative),
      },
  });
}

std::vector<Field> effect_fields() {
  using namespace action_key;
  namespace dim = dimension;
  return {
      field::of_type(FieldType::Elements, cut, "Cut", "Forces and constraints that stop acting."),
      field::of_type(FieldType::Elements, join, "Join", "Those that start to."),
      field::of_type(FieldType::AssignmentList, set, "Set",
                     "New values of parameters, or of a body's vx, vy or omega."),
      field::of_type(FieldType::Body, kick_body, "Kick", "The body or mark that is struck."),
      field::without_fallback(field::vector(kick_impulse, "Impulse", "", dim::momentum)),
      field::of_type(FieldType::Pair, burst_between, "Burst between", "Two bodies that are pushed apart.", dim::length),
      field::number(burst_angle, "Toward", "The direction in which the second is pushed.", dim::angle, Bounds::Any, 0),
      field::number(burst_energy, "Energy", "The kinetic energy that it adds.", dim::energy, Bounds::NotNegative),
      field::number(burst_speed, "or speed", "How much faster than the first it leaves the second.", dim::speed,
                    Bounds::Any),
  };
}

}  // namespace

const Descriptor& halt_kind() {
  static const Descriptor kind{
      .section = Section::Halts,
      .key = "halt",
      .label = "Halt",
      .help = "Stops the run at the instant that something happens.",
      .fields = trigger_fields(
          field::number(halt_key::count, "Count", "Stop at this occurrence.", dimension::none, Bounds::Count, 1))};
  return kind;
}

const Descriptor& action_kind() {
  static const Descriptor kind{
      .section = Section::Actions,
      .key = "action",
      .label = "Action",
      .help = "Changes the world at the instant that something happens.",
      .fields = field::join(
          {trigger_fields(field::number(halt_key::count, "Count", "Only at this occurrence. If empty, at each.",
                                        dimension::none, Bounds::Count)),
           effect_fields()}),
      .since = 2};
  return kind;
}

}  // namespace fb
