#include "app/features/inspector/part_readings.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/painters.h"
#include "app/view/world_view.h"
#include "document/document.h"
#include "document/playback.h"
#include "engine/core/system.h"

namespace fb {
namespace {

constexpr std::size_t most_contacts_shown = 6;

/// A caption and a value that follows the instant shown.
void add_live_row(Page& page, const QString& caption, const std::function<QString()>& text) {
  QLabel* value = make_label({});
  value->setAccessibleName(caption);
  value->setFont(ui_font(14, QFont::Medium));
  value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  page.add(side_by_side({make_label(caption, TextRole::Caption), value}, 1));
  page.follow_frame([value, text] { value->setText(text()); });
}

// What the forces on a body would do one at a time, over `distance`. Beside this, the rounding error of a body at rest
// shows as such.
BodyState motion_scales(const System& system, const Snapshot& snapshot, std::size_t body, double distance) {
  double acceleration = 0;
  for (const ForceOnBody& acting : snapshot.forces) {
    if (acting.body == body) acceleration = std::max(acceleration, norm(acting.force) / system.nodes[body].mass);
  }
  return {.velocity = {std::sqrt(acceleration * distance), 0}, .acceleration = {acceleration, 0}};
}

void add_live_vector(Page& page, const QString& caption, std::size_t body, Vec2 BodyState::*member, Dimension unit) {
  add_live_row(page, caption, [&page, body, member, unit] {
    const Snapshot& snapshot = page.playback().snapshot();
    const System& system = *page.document().system();
    if (body >= std::min(snapshot.bodies.size(), system.body_count())) return QString();
    const Vec2 vector = snapshot.bodies[body].*member;
    const Box in_sight = page.view()->camera().visible();
    const BodyState scales = motion_scales(system, snapshot, body, norm(in_sight.high - in_sight.low));
    const double scale = std::max(norm(vector), norm(scales.*member) / 1000);
    const auto text = [&](double value) { return format_digits(without_noise(value, scale)); };
    return with_unit(QStringLiteral("(%1, %2)").arg(text(vector.x), text(vector.y)),
                     unit_text(unit, page.document().world().units()));
  });
}

void add_body_state(Page& page, std::size_t body) {
  page.add_heading(Page::tr("Now"));
  add_live_vector(page, Page::tr("Position"), body, &BodyState::position, dimension::length);
  add_live_vector(page, Page::tr("Velocity"), body, &BodyState::velocity, dimension::speed);
  add_live_vector(page, Page::tr("Acceleration"), body, &BodyState::acceleration, dimension::acceleration);
  if (!page.document().system()->nodes.at(body).turning) return;
  const auto add = [&page, body](const QString& caption, double BodyState::*member, double factor,
                                 const std::string& unit) {
    add_live_row(page, caption, [&page, body, member, factor, unit] {
      const std::vector<BodyState>& bodies = page.playback().snapshot().bodies;
      return body < bodies.size() ? with_unit(format_digits(without_noise(factor * (bodies[body].*member), 1)), unit)
                                  : QString();
    });
  };
  add(Page::tr("Present angle"), &BodyState::angle, 180 / std::numbers::pi, "°");
  add(Page::tr("Present angular velocity"), &BodyState::spin, 1,
      unit_text(dimension::angular_speed, page.document().world().units()));
}

QString reading_text(const Page& page, double value, Dimension unit, double scale) {
  return with_unit(format_digits(without_noise(value, scale), 5), unit_text(unit, page.document().world().units()));
}

void add_link_state(Page& page, const LinkState& at_start) {
  const auto add = [&page, ref = at_start.part](const QString& caption, Dimension unit,
                                                double (*read)(const LinkState&)) {
    add_live_row(page, caption, [&page, ref, read, unit] {
      const auto& links = page.playback().snapshot().links;
      const auto link = std::ranges::find(links, ref, &LinkState::part);
      if (link == links.end()) return QString();
      return reading_text(page, read(*link), unit,
                          unit == dimension::force ? page.playback().recording().largest_force() : link->length);
    });
  };
  if (at_start.shape == LinkShape::Motor || at_start.shape == LinkShape::Twist) return;
  page.add_heading(Page::tr("Now"));
  add(is_joint(at_start.shape) ? Page::tr("Force") : Page::tr("Tension"), dimension::force,
      [](const LinkState& link) { return link.tension; });
  if (is_joint(at_start.shape)) return;
  add(Page::tr("Present length"), dimension::length, [](const LinkState& link) { return link.length; });
  if (at_start.shape != LinkShape::Coil && at_start.shape != LinkShape::Plate) return;
  add(Page::tr("Extension"), dimension::length, [](const LinkState& link) { return link.length - link.rest_length; });
}

void add_contacts(Page& page, PartRef track) {
  const World& world = page.document().world();
  std::size_t shown = 0;
  for (std::size_t body = 0; body < world.bodies.size() && shown < most_contacts_shown; ++body) {
    if (!acts_on(world.part(track), world.bodies[body])) continue;
    if (shown++ == 0) page.add_heading(Page::tr("Now"));
    for (const auto& [kind, caption] : {std::pair(ForceKind::Normal, Page::tr("Normal force on %1")),
                                        std::pair(ForceKind::Friction, Page::tr("Friction on %1"))}) {
      add_live_row(page, caption.arg(to_qt(world.bodies[body].name())), [&page, body, label = ForceLabel{kind, track}] {
        const auto& forces = page.playback().snapshot().forces;
        const auto found = std::ranges::find_if(
            forces, [&](const ForceOnBody& force) { return force.body == body && force.label == label; });
        return reading_text(page, found != forces.end() ? norm(found->force) : 0, dimension::force,
                            page.playback().recording().largest_force());
      });
    }
  }
}

}  // namespace

void add_part_readings(Page& page, PartRef ref) {
  const auto& links = page.document().start().links;
  if (ref.section == Section::Bodies) add_body_state(page, ref.index);
  if (ref.section == Section::Tracks) add_contacts(page, ref);
  if (const auto link = std::ranges::find(links, ref, &LinkState::part); link != links.end())
    add_link_state(page, *link);
}

}  // namespace fb
