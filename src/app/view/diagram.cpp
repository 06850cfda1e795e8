#include "app/view/diagram.h"

#include <QCoreApplication>
#include <algorithm>
#include <span>

#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/painters.h"
#include "engine/core/system.h"

namespace fb {
namespace {

// Forces on a body that point the same way stand side by side. The shift fades as their directions part.
void set_side_by_side(std::span<Arrow> arrows, double spacing) {
  constexpr double parted = 0.2;  // radians
  std::vector<QPointF> headings;
  for (const Arrow& arrow : arrows) headings.push_back(unit_of(arrow.line.p2() - arrow.line.p1()));
  for (std::size_t index = 0; index < arrows.size(); ++index) {
    const QPointF along = headings[index];
    const QPointF across = -turned_left(along);
    double places = 0;
    for (std::size_t other = 0; other < arrows.size(); ++other) {
      if (other == index || QPointF::dotProduct(along, headings[other]) < 0) continue;
      const double lean = QPointF::dotProduct(across, headings[other]);
      const bool is_ahead = std::abs(lean) < 1e-6 ? other < index : lean < 0;
      places += (is_ahead ? 0.5 : -0.5) * std::max(0.0, 1 - std::abs(lean) / parted);
    }
    arrows[index].line.translate(std::clamp(places, -1.5, 1.5) * spacing * across);
  }
}

class DiagramBuilder {
  Q_DECLARE_TR_FUNCTIONS(Diagram)

 public:
  explicit DiagramBuilder(const Scene& scene) : scene_(scene), force_scale_(scene.scales.force) {
    for (const BodyLook& look : scene.looks.bodies) {
      if (look.acceleration != ShowOption::Off) lightest_ = std::min(lightest_, look.mass);
    }
  }

  std::vector<Arrow> build() {
    const std::vector<ForceOnBody>& spread = scene_.snapshot.spread_forces;
    const auto origin_of = [](const ForceOnBody& force) { return std::pair(force.body, force.label); };
    for (const ForceOnBody& force : scene_.snapshot.forces) {
      if (!std::ranges::binary_search(spread, origin_of(force), {}, origin_of)) add_force(force);
    }
    for (const ForceOnBody& force : spread) add_force(force);
    separate_forces();
    for (std::size_t body = 0; body < scene_.discs.size(); ++body) add_motion(body);
    std::ranges::stable_sort(arrows_, std::greater{}, [](const Arrow& arrow) { return arrow.line.length(); });
    return std::move(arrows_);
  }

 private:
  /// What an arrow stands for.
  struct Measure {
    QString name;
    Vec2 vector;
    Dimension dimension;
    double scale = 1;  ///< pixels for each unit
  };

  [[nodiscard]] bool is_shown(std::size_t body, ShowOption BodyLook::*option) const {
    return scene_.shows(body, option) && scene_.is_body_in_view(body);
  }

  [[nodiscard]] bool is_of_a_joint(const ForceLabel& label) const {
    return std::ranges::any_of(scene_.snapshot.links, [&](const LinkState& link) {
      return is_joint(link.shape) && label.source == link.part;
    });
  }

  [[nodiscard]] bool is_compressed(const ForceLabel& label) const {
    return std::ranges::any_of(scene_.snapshot.links,
                               [&](const LinkState& link) { return label.source == link.part && link.tension < 0; });
  }

  [[nodiscard]] QString name_of(const ForceLabel& label) const {
    switch (label.kind) {
      case ForceKind::Weight: return tr("weight");
      case ForceKind::Gravitation: return tr("gravitation");
      case ForceKind::Spring: return tr("spring");
      case ForceKind::Drag: return tr("drag");
      case ForceKind::Thrust: return tr("thrust");
      case ForceKind::Tension:
        if (is_of_a_joint(label)) break;
        return is_compressed(label) ? tr("compression") : tr("tension");
      case ForceKind::Normal: return tr("normal");
      case ForceKind::Friction: return tr("friction");
      case ForceKind::Field:
      case ForceKind::Applied: break;
    }
    return label.source ? to_qt(scene_.world.part(*label.source).name()) : tr("force");
  }

  // The pull of one stretch of a rope on rims is named after that stretch: the nearest that has this tension.
  [[nodiscard]] QString name_of(const ForceOnBody& force) const {
    for (const LinkState& link : scene_.snapshot.links) {
      if (link.stretches.size() < 2 || force.label != ForceLabel{ForceKind::Tension, link.part}) continue;
      const auto distance_to = [&](const RopeStretch& stretch) {
        const bool matches = std::abs(stretch.tension - norm(force.force)) < 1e-6 * stretch.tension;
        return matches ? norm(stretch.middle - scene_.snapshot.bodies[force.body].position - force.arm) : infinity;
      };
      const auto nearest = std::ranges::min_element(link.stretches, {}, distance_to);
      if (distance_to(*nearest) < infinity)
        return stretch_name(static_cast<std::size_t>(nearest - link.stretches.begin()));
    }
    return name_of(force.label);
  }

  [[nodiscard]] QString caption(const QString& name, double value, Dimension dimension) const {
    return name + u' ' + with_unit(format_digits(value, 3), unit_text(dimension, scene_.world.units()));
  }

  // Even a force too small to see at this scale gets a head that shows its direction.
  void place(Arrow arrow, Vec2 pixels) {
    if (!std::isnormal(norm(pixels))) return;
    const Disc& disc = scene_.discs[arrow.body];
    const QPointF along = on_screen(direction(pixels));
    const QPointF rim = arrow.foot.value_or(disc.centre + disc.radius * along);
    // A world that sets the scale is measured with a ruler.
    const bool may_break = arrow.kind != ArrowKind::Velocity && !scene_.looks.force_per_length;
    const double longest = may_break ? 2.4 * comfortable_arrow_length(scene_.camera) : 4000;
    arrow.is_broken = norm(pixels) > longest;
    arrow.line = {rim, rim + std::clamp(norm(pixels), 5.0, longest) * along};
    arrows_.push_back(std::move(arrow));
  }

  // At rest, the motion is the one that is starting, or the one that a surface allows.
  [[nodiscard]] Vec2 direction_of_motion(std::size_t body) const {
    const BodyState& state = scene_.snapshot.bodies[body];
    if (norm(state.velocity) * scene_.scales.velocity > 1e-6) return direction(state.velocity);
    if (!is_noise(state.mass * state.acceleration)) return direction(state.acceleration);
    for (const ForceOnBody& force : scene_.snapshot.forces) {
      if (force.body == body && force.label.kind == ForceKind::Normal && !is_noise(force.force))
        return -left_of(direction(force.force));
    }
    return {1, 0};
  }

  void add_components(const Arrow& whole, const Measure& measure) {
    const ComponentAxes axes = scene_.looks.bodies[whole.body].components;
    if (axes == ComponentAxes::None) return;
    const bool upright = axes == ComponentAxes::Xy;
    const Vec2 first = upright ? Vec2{1, 0} : direction_of_motion(whole.body);
    const double along = dot(measure.vector, first);
    const double across = cross(first, measure.vector);
    if (std::min(std::abs(along), std::abs(across)) < 1e-6 * norm(measure.vector)) return;
    const auto add_one = [&](const QString& pattern, double value, Vec2 vector) {
      place({ArrowKind::Component,
             whole.body,
             {},
             whole.color,
             caption(pattern.arg(measure.name), value, measure.dimension),
             false,
             whole.foot},
            measure.scale * vector);
    };
    add_one(upright ? tr("%1 x") : tr("%1 along"), along, along * first);
    add_one(upright ? tr("%1 y") : tr("%1 across"), upright ? across : std::abs(across), across * left_of(first));
  }

  void add(Arrow arrow, const Measure& measure) {
    add_components(arrow, measure);
    arrow.label = caption(measure.name, norm(measure.vector), measure.dimension);
    place(std::move(arrow), measure.scale * measure.vector);
  }

  [[nodiscard]] bool is_noise(Vec2 force) const { return norm(force) * force_scale_ < 1e-4; }

  void add_force(const ForceOnBody& force) {
    if (!is_shown(force.body, &BodyLook::diagram)) return;
    Arrow arrow{.body = force.body,
                .color = scene_.looks.legible(force_color(force.label.kind)),
                .lit = scene_.is_selected(force.body) && scene_.highlighted_force == force.label};
    if (scene_.has_shape(force.body))
      arrow.foot = scene_.camera.to_screen(scene_.snapshot.bodies[force.body].position + force.arm);
    if (force.torque != 0) add_couple(arrow, force);
    if (!is_noise(force.force)) add(std::move(arrow), {name_of(force), force.force, dimension::force, force_scale_});
  }

  // What is left of a torque once its force is drawn where that acts. Each on one body has a circle of its own.
  void add_couple(Arrow arrow, const ForceOnBody& force) {
    const double couple = force.torque - cross(force.arm, force.force);
    const double reach = std::max(scene_.system.nodes[force.body].reach, 20 / scene_.camera.scale());
    if (std::abs(couple) < 1e-6 * (reach * norm(force.force) + std::abs(force.torque)) || is_noise({couple / reach, 0}))
      return;
    const auto earlier = static_cast<double>(std::ranges::count_if(
        arrows_, [&](const Arrow& each) { return each.body == force.body && !each.arc.empty(); }));
    const double radius = std::clamp(0.6 * reach * scene_.camera.scale(), 26.0, 70.0) + 14 * earlier;
    const QPointF centre = scene_.camera.to_screen(scene_.snapshot.bodies[force.body].position);
    const auto point_at = [&](double turn) {
      return centre + radius * on_screen(turned({0, 1}, std::copysign(1.0, couple) * turn));
    };
    constexpr int pieces = 16;
    constexpr double half_sweep = 1.1;
    const double head = 14 / radius;
    for (int piece = 0; piece <= pieces; ++piece)
      arrow.arc << point_at(-half_sweep + (2 * half_sweep - head) * piece / pieces);
    arrow.kind = ArrowKind::Torque;
    arrow.line = {arrow.arc.back(), point_at(half_sweep)};
    const bool is_named =
        force.label.source && (force.label.kind == ForceKind::Tension || force.label.kind == ForceKind::Spring);
    arrow.label = caption(
        is_named ? to_qt(scene_.world.part(force.label.source.value_or(PartRef{})).name()) : name_of(force.label),
        std::abs(couple), dimension::torque);
    arrows_.push_back(std::move(arrow));
  }

  void separate_forces() {
    const auto group_of = [](const Arrow& arrow) { return std::pair(arrow.body, arrow.kind); };
    std::ranges::stable_sort(arrows_, {}, group_of);
    for (auto first = arrows_.begin(); first != arrows_.end();) {
      const auto last = std::ranges::upper_bound(first, arrows_.end(), group_of(*first), {}, group_of);
      if (first->kind == ArrowKind::Force && !first->foot)
        set_side_by_side({first, last}, 12 * std::min(scene_.marker_scale, 1.5));
      first = last;
    }
  }

  void add_motion(std::size_t body) {
    const BodyState& state = scene_.snapshot.bodies[body];
    if (scene_.velocity_tip(body)) {
      add({ArrowKind::Velocity, body, {}, scene_.colors.text},
          {tr("v"), state.velocity, dimension::speed, scene_.scales.velocity});
    }
    const Vec2 net = state.mass * state.acceleration;
    if (is_shown(body, &BodyLook::net_force) && !is_noise(net)) {
      add({ArrowKind::NetForce, body, {}, scene_.colors.ink}, {tr("net"), net, dimension::force, force_scale_});
    }
    if (is_shown(body, &BodyLook::acceleration) && !is_noise(net)) {
      // One scale for all bodies, at which it is shorter than the net force along which it lies.
      add({ArrowKind::Acceleration, body, {}, scene_.colors.danger},
          {tr("a"), state.acceleration, dimension::acceleration, 0.6 * force_scale_ * lightest_});
    }
  }

  const Scene& scene_;
  double force_scale_;
  double lightest_ = infinity;  ///< of the bodies that show their acceleration
  std::vector<Arrow> arrows_;
};

}  // namespace

std::vector<Arrow> arrows_in(const Scene& scene) { return DiagramBuilder(scene).build(); }

QString stretch_name(std::size_t stretch) { return QStringLiteral("T%1").arg(stretch + 1); }

double comfortable_arrow_length(const Camera& camera) {
  return std::clamp(0.16 * std::min(camera.viewport().width(), camera.viewport().height()), 20.0, 180.0);
}

}  // namespace fb
