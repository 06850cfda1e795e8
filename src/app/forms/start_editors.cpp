#include "app/forms/start_editors.h"
#include <QBoxLayout>
#include "app/forms/number_editors.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "document/document.h"
#include "document/placing_edits.h"
#include "document/round_numbers.h"
#include "formula/text.h"
#include "model/edits.h"
#include "model/start_edits.h"

namespace fb {
namespace {

/// Any other can be chosen as the end afterwards.
constexpr std::size_t most_origins_offered = 12;

struct PlacingChoice {
  QString text;
  Document::Change change;
};

QString placing_text(const Part& body) {
  if (body.has(placing_key::on)) return FieldBinding::tr("on %1").arg(to_qt(body.get(placing_key::on)));
  if (!body.has(placing_key::from)) return FieldBinding::tr("by coordinates");
  const std::string origin = body_at(body.get(placing_key::from).front());
  return origin.empty() ? FieldBinding::tr("from a point") : FieldBinding::tr("from %1").arg(to_qt(origin));
}

/// Where a link of the body is fixed, or else a little above it.
Point likely_origin(const Document& document, std::size_t body) {
  for (const Part& link : document.world().constraints) {
    for (const End& end : is_tied_to(link, document.world().bodies[body].name()) ? ends_of(link) : Ends{}) {
      if (const auto* point = std::get_if<Point>(&end)) return *point;
    }
  }
  return to_point(document.start().bodies.at(body).position + Vec2{0, 1});
}

std::vector<PlacingChoice> placing_choices(const Document& document, std::size_t body) {
  const World& world = document.world();
  const std::shared_ptr<const System>& system = document.system();
  std::vector<PlacingChoice> choices{{FieldBinding::tr("by coordinates"), [body](World& edited) {
                                        edited.bodies[body].reset_members_of(body_key::position.name);
                                      }}};
  for (std::size_t track = 0; track < world.tracks.size(); ++track)
    choices.push_back({FieldBinding::tr("on %1").arg(to_qt(world.tracks[track].name())),
                       [=](World& edited) { place_on_track(edited, *system, body, track); }});
  const auto offer_end = [&](const QString& text, const End& end) {
    choices.push_back({text, [=](World& edited) { place_from_end(edited, *system, body, end); }});
  };
  offer_end(FieldBinding::tr("from a point"), likely_origin(document, body));
  for (std::size_t other = 0; other < std::min(world.bodies.size(), most_origins_offered); ++other) {
    if (other != body)
      offer_end(FieldBinding::tr("from %1").arg(to_qt(world.bodies[other].name())), world.bodies[other].name());
  }
  return choices;
}

Vec2 starting_velocity(const FieldBinding& binding) {
  return binding.page().document().start().bodies.at(binding.subject().ref.value_or(PartRef{}).index).velocity;
}

// Components that are formulas show as the speed and the angle that they come to, unless they are v cos(θ) and v
// sin(θ).
std::optional<Scalar> polar_part(const FieldBinding& binding) {
  Part body = binding.part();
  const Key<Scalar> key{binding.field().key};
  if (body.has_members_of(body_key::velocity.name)) return binding.find<Scalar>();
  const ParameterValues values(binding.world());
  rewrite_velocity_for(values, body, key.name);
  if (!body.has(key)) return std::nullopt;
  const std::string text = formula_text(body.get(key));
  return text.starts_with("hypot(") || text.starts_with("atan2(") ? values.evaluate(body, key) : body.get(key);
}

}  // namespace

QWidget* placing_editor(const FieldBinding& binding) {
  auto* button = new Button(Icon::Down, {}, Button::Look::Filled);
  QObject::connect(button, &Button::clicked, button, [binding, button] {
    const std::vector<PlacingChoice> choices =
        placing_choices(binding.page().document(), binding.subject().ref.value_or(PartRef{}).index);
    QStringList texts;
    for (const PlacingChoice& choice : choices) texts.append(choice.text);
    const auto current = static_cast<int>(texts.indexOf(placing_text(binding.part())));
    offer_choices(*button, texts, current, [binding, choices, current](int index) {
      if (index != current)
        show_reason(binding.reason(),
                    binding.page().document().edit(FieldBinding::tr("Place body"),
                                                   choices.at(static_cast<std::size_t>(index)).change));
    });
  });
  binding.page().follow_world([binding, button] {
    button->set_label(placing_text(binding.part()));
    button->setAccessibleName(binding.label());
  });
  return button;
}

QWidget* components_editor(const FieldBinding& velocity) {
  Access<Point> access = whole_field<Point>(velocity);
  access.read = [velocity] {
    if (!velocity.part().has_members_of(body_key::velocity.name)) return velocity.find<Point>();
    const Vec2 value = starting_velocity(velocity);
    const double grain = value == Vec2{} ? 1 : round_down(norm(value)) / 1000;
    return std::optional(Point{snap_to(value.x, grain), snap_to(value.y, grain)});
  };
  // The component that was not typed keeps all its digits.
  access.write = [velocity, read = access.read, write = access.write](std::optional<Point> typed) {
    const Point shown = read().value_or(Point{});
    const bool is_polar = typed && velocity.part().has_members_of(body_key::velocity.name);
    if (is_polar && typed->x == shown.x) typed->x = without_rounding_error(starting_velocity(velocity).x);
    if (is_polar && typed->y == shown.y) typed->y = without_rounding_error(starting_velocity(velocity).y);
    return write(typed);
  };
  return point_editor(velocity, velocity.label(), access);
}

QWidget* polar_editor(const FieldBinding& velocity) {
  const auto editor = [&](Key<Scalar> key, const QString& name) {
    const FieldBinding binding(velocity.page(), velocity.subject(), *body_kind().field(key.name), velocity.reason());
    Entry* entry =
        scalar_editor(binding, name, {[binding] { return polar_part(binding); }, whole_field<Scalar>(binding).write});
    entry->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return entry;
  };
  QWidget* pair = side_by_side({editor(placing_key::speed, FieldBinding::tr("Speed at the start")),
                                editor(placing_key::heading, FieldBinding::tr("Direction"))},
                               0);
  static_cast<QBoxLayout*>(pair->layout())->setStretch(1, 1);
  return pair;
}

}  // namespace fb
