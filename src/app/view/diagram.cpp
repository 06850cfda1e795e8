#include "app/view/diagram.h"

#include <QCoreApplication>
#include <algorithm>

#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "model/display_kinds.h"
#include "model/parameters.h"

namespace fb {
namespace {

class DiagramBuilder {
  Q_DECLARE_TR_FUNCTIONS(Diagram)

 public:
  explicit DiagramBuilder(const Scene& scene) : scene_(scene), force_scale_(scene.scales.force) {
    for (const ForceOnBody& force : scene.snapshot.forces) {
      if (is_shown(force.body, show_key::diagram)) largest_ = std::max(largest_, norm(force.force));
    }
    force_scale_ = std::min(force_scale_, 1.6 * comfortable_arrow_length(scene.camera) / largest_);
  }

  std::vector<Arrow> build() {
    for (const ForceOnBody& force : scene_.snapshot.forces) add_force(force);
    const ParameterValues parameters(scene_.world);
    for (std::size_t body = 0; body < scene_.discs.size(); ++body) add_motion(body, parameters);
    std::ranges::stable_sort(arrows_, std::greater{}, [](const Arrow& arrow) { return arrow.line.length(); });
    return std::move(arrows_);
  }

 private:
  [[nodiscard]] bool is_shown(std::size_t body, Key<bool> option) const {
    return scene_.shows(body, option) && scene_.is_in_view(scene_.discs[body]);
  }

  [[nodiscard]] QString name_of(const ForceLabel& label) const {
    switch (label.kind) {
      case ForceKind::Weight: return tr("weight");
      case ForceKind::Gravitation: return tr("gravitation");
      case ForceKind::Spring: return tr("spring");
      case ForceKind::Drag: return tr("drag");
      case ForceKind::Thrust: return tr("thrust");
      case ForceKind::Tension: return tr("tension");
      case ForceKind::Normal: return tr("normal");
      case ForceKind::Friction: return tr("friction");
      case ForceKind::Field:
      case ForceKind::Applied: break;
    }
    return label.source ? to_qt(scene_.world.part(*label.source).name()) : tr("force");
  }

  [[nodiscard]] QString caption(const QString& name, Vec2 vector, Dimension dimension) const {
    return name + u' ' + with_unit(format_digits(norm(vector), 3), unit_text(dimension, scene_.world.units()));
  }

  // Even a force too small to see at this scale gets a head that shows its direction.
  void add(Arrow arrow, Vec2 pixels) {
    if (!std::isnormal(norm(pixels))) return;
    const Disc& disc = scene_.discs[arrow.body];
    const QPointF along = on_screen(direction(pixels));
    const QPointF rim = disc.centre + disc.radius * along;
    arrow.line = {rim, rim + std::clamp(norm(pixels), 5.0, 4000.0) * along};
    arrows_.push_back(std::move(arrow));
  }

  [[nodiscard]] bool is_noise(Vec2 force) const { return norm(force) * force_scale_ < 1e-4; }

  void add_force(const ForceOnBody& force) {
    if (!is_shown(force.body, show_key::diagram) || is_noise(force.force)) return;
    add({.body = force.body,
         .color = force_color(force.label.kind),
         .label = caption(name_of(force.label), force.force, dimension::force),
         .lit = scene_.is_selected(force.body) && scene_.highlighted_force == force.label},
        force_scale_ * force.force);
  }

  void add_motion(std::size_t body, const ParameterValues& parameters) {
    const BodyState& state = scene_.snapshot.bodies[body];
    if (scene_.velocity_tip(body)) {
      add({ArrowKind::Velocity, body, {}, theme().text, caption(tr("v"), state.velocity, dimension::speed)},
          scene_.scales.velocity * state.velocity);
    }
    const Vec2 net = parameters.evaluate(scene_.world.bodies[body].get(body_key::mass)) * state.acceleration;
    if (is_noise(net)) return;
    if (is_shown(body, show_key::net_force)) {
      add({ArrowKind::NetForce, body, {}, theme().ink, caption(tr("net"), net, dimension::force)}, force_scale_ * net);
    }
    if (is_shown(body, show_key::acceleration)) {
      // Shorter than the net force, along which it always lies.
      add({ArrowKind::Acceleration,
           body,
           {},
           theme().danger,
           caption(tr("a"), state.acceleration, dimension::acceleration)},
          0.6 * force_scale_ * net);
    }
  }

  const Scene& scene_;
  double force_scale_;
  double largest_ = 0;
  std::vector<Arrow> arrows_;
};

}  // namespace

std::vector<Arrow> arrows_in(const Scene& scene) { return DiagramBuilder(scene).build(); }

double comfortable_arrow_length(const Camera& camera) {
  return std::clamp(0.16 * std::min(camera.viewport().width(), camera.viewport().height()), 20.0, 180.0);
}

}  // namespace fb
