#include "app/input/interaction.h"

#include <QGuiApplication>
#include <algorithm>
#include <utility>

#include "app/input/new_parts.h"
#include "app/input/snapping.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/painters.h"
#include "app/view/strokes.h"
#include "app/view/world_view.h"
#include "document/document.h"
#include "document/playback.h"
#include "engine/core/system.h"
#include "model/edits.h"

namespace fb {

namespace {

constexpr double twisting_arm = 100;  // pixels

QString state_text(const Scene& scene, std::size_t body) {
  const BodyState& state = scene.snapshot.bodies[body];
  const auto pair_text = [&](Vec2 vector, double scale, Dimension unit) {
    return with_unit(
        QStringLiteral("(%1, %2)")
            .arg(format_number(without_noise(vector.x, scale), 3), format_number(without_noise(vector.y, scale), 3)),
        unit_text(unit, scene.world.units()));
  };
  return Interaction::tr("position %1\nvelocity %2")
      .arg(pair_text(state.position, 1000 / scene.camera.scale(), dimension::length),
           pair_text(state.velocity, norm(state.velocity), dimension::speed));
}

}  // namespace

QString tool_hint(Tool tool, BodyForm form) {
  switch (tool) {
    case Tool::Select: break;
    case Tool::Body:
      if (form == BodyForm::Beam)
        return Interaction::tr("Drag from one end to the other. From a floor to a wall, it leans.");
      if (form == BodyForm::Polygon) return Interaction::tr("Draw all round the shape, in one stroke.");
      return Interaction::tr("Tap to place a body, or drag to throw one.");
    case Tool::Spring:
    case Tool::Rod: return Interaction::tr("Drag from one end to the other. An end is a body or a fixed point.");
    case Tool::Cable: return Interaction::tr("Drag from one end to the other. Each sharp turn makes a pulley.");
    case Tool::Track: return Interaction::tr("Draw a ramp, a corner, a curve or a loop. Or tap for a level floor.");
    case Tool::Force: return Interaction::tr("Drag from a body, the way the force pushes.");
    case Tool::Pin:
    case Tool::Weld:
      return Interaction::tr("Tap where two bodies overlap to join them, or one to fix it to the ground.");
    case Tool::Motor: return Interaction::tr("Tap a shape where its axle should be.");
    case Tool::Ruler: return Interaction::tr("Drag from one end to the other. An end on a body follows it.");
    case Tool::Protractor: return Interaction::tr("Drag from the vertex along one arm.");
    case Tool::Target:
    case Tool::Note: return Interaction::tr("Tap where it should go. On a body, it follows the body.");
  }
  return {};
}

Interaction::Interaction(Document& document, Playback& playback, WorldView& view, QObject* parent)
    : QObject(parent),
      document_(document),
      playback_(playback),
      view_(view),
      recognizer_(*this),
      filter_(view, recognizer_),
      commands_(document, playback, view) {
  connect(&commands_, &Commands::message, this, &Interaction::message);
  connect(&commands_, &Commands::inspect_requested, this, &Interaction::inspect_requested);
  connect(&commands_, &Commands::builder_requested, this, &Interaction::builder_requested);
  // A drag holds the indices of parts, so it cannot outlive a change from elsewhere, such as Undo.
  connect(&document.history(), &UndoHistory::moved, this, [this] {
    if (drag_) back_out();
  });
  connect(&document, &Document::opened, this, [this] {
    recognizer_.cancel();
    cancel_drag();
    body_form_ = BodyForm::Plain;
    set_tool(Tool::Select);
  });
}

void Interaction::set_body_form(BodyForm form) {
  body_form_ = form;
  emit tool_changed();
}

void Interaction::set_tool(Tool tool) {
  if (std::exchange(tool_, tool) == tool) return;
  view_.viewport()->setCursor(tool == Tool::Select ? Qt::ArrowCursor : Qt::CrossCursor);
  emit tool_changed();
}

void Interaction::back_out() {
  if (drag_) {
    recognizer_.cancel();
    cancel_drag();
  } else if (tool_ != Tool::Select) {
    set_tool(Tool::Select);
  } else {
    document_.select(std::nullopt);
  }
}

void Interaction::nudge(Vec2 direction, DragKind kind) {
  constexpr double pan_step = 40;
  if (drag_ && !nudged_to_) return;
  const double step = snap_step(view_.camera()) * view_.camera().scale();
  if (!nudged_to_) {
    const Scene scene = view_.current_scene();
    const std::optional<Hit> hit = handle_of_selection(scene, kind);
    if (!hit || playback_.is_playing()) {
      say_if_locked();
      view_.pan(-pan_step * on_screen(direction));
      return;
    }
    // A velocity grows from the rim of the body. For any other drag only the offset counts.
    const bool from_rim = hit->handle == Handle::Body && kind == DragKind::Held;
    const Disc disc = from_rim ? scene.discs[hit->part.index] : Disc{};
    const QPointF from = disc.centre + disc.radius * on_screen(direction);
    drag_ = choose_drag({document_, playback_, view_, from}, *hit, kind);
    if (!drag_) return;
    nudged_to_ = from;
  }
  *nudged_to_ += (kind == DragKind::Held ? 12 : step) * on_screen(direction);
  drag_->move_to(*nudged_to_);
}

void Interaction::end_nudges() {
  if (nudged_to_) end_drag();
}

void Interaction::say_if_locked() {
  if (view_.is_locked()) emit message(tr("The view is locked. Unlock it in the world's settings."));
}

void Interaction::centre_on_next_body() {
  say_if_locked();
  const std::vector<Disc> discs = view_.current_scene().discs;
  const QPointF middle = view_.camera().viewport().center();
  auto chosen = std::ranges::min_element(discs, {}, [&](const Disc& disc) { return length_of(disc.centre - middle); });
  if (chosen == discs.end()) return;
  if (length_of(chosen->centre - middle) < 1 && ++chosen == discs.end()) chosen = discs.begin();
  view_.pan(middle - chosen->centre);
}

void Interaction::tap_with_tool(QPointF at) {
  bool is_done = true;
  if (tool_ == Tool::Body) {
    is_done = commands_.add_body(body_form_, at);
  } else if (tool_ == Tool::Track) {
    commands_.add(
        new_floor(floor_level(view_.current_scene(), at)).set(key::name, noun_name(document_.world(), "floor")));
  } else if (tool_ >= Tool::Pin && tool_ != Tool::Ruler && tool_ != Tool::Protractor) {
    is_done = commands_.add_at(tool_, at);
  } else {
    is_done = false;
    emit message(tool_hint(tool_));
  }
  if (is_done) set_tool(Tool::Select);
}

std::optional<Tag> Interaction::tag_at(QPointF at) const {
  if (playback_.is_playing()) return std::nullopt;
  std::vector<Tag> tags = view_.tags();
  std::erase_if(tags, [&](const Tag& tag) {
    const QPointF away = at - tag.box.center();
    return std::abs(away.x()) > std::max<double>(tag.box.width(), touch_target) / 2 ||
           std::abs(away.y()) > touch_target / 2.0;
  });
  if (tags.empty()) return std::nullopt;
  return std::ranges::min(tags, {}, [&](const Tag& tag) { return length_of(at - tag.box.center()); });
}

void Interaction::tap(QPointF at) {
  if (tool_ != Tool::Select) return tap_with_tool(at);
  const Scene scene = view_.current_scene();
  const std::optional<Hit> hit = hit_test(scene, at);
  if (const std::optional<Tag> tag = tag_at(at); tag && (!hit || tag->box.contains(at))) {
    emit tag_tapped(*tag);
  } else if (hit && hit->handle == Handle::ZeroLine) {
    emit message(tr("The energy bars measure heights from this line. Drag it up or down."));
  } else if (!hit) {
    document_.select(std::nullopt);
  } else if (QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) && hit->handle == Handle::Body &&
             scene.selection && scene.selection->section == Section::Bodies) {
    commands_.offer_links(scene.selection->index, hit->part.index, at);
  } else {
    document_.select(hit->part);
  }
}

void Interaction::double_tap(QPointF at) {
  const std::optional<Hit> hit = hit_test(view_.current_scene(), at);
  const auto is_fixed_pulley = [](const Part& body) { return body.get(body_key::pulley) && body.get(body_key::fixed); };
  if (hit && hit->handle != Handle::ZeroLine && hit->part.section != Section::Annotations &&
      (hit->handle == Handle::Anchor || is_fixed_pulley(document_.world().part(hit->part)))) {
    document_.select(hit->part);
    remove_selection();
  } else {
    context_tap(at);
  }
}

void Interaction::context_tap(QPointF at) {
  if (const std::optional<Hit> hit = hit_test(view_.current_scene(), at)) {
    commands_.inspect(hit->handle == Handle::ZeroLine ? PartRef{Section::Settings} : hit->part);
  } else {
    commands_.offer_parts(at, at);
  }
}

void Interaction::two_finger_tap(QPointF first, QPointF second) {
  const Scene scene = view_.current_scene();
  const std::optional<std::size_t> a = body_at(scene, first);
  const std::optional<std::size_t> b = body_at(scene, second);
  if (a && b) commands_.offer_links(*a, *b, (first + second) / 2);
}

void Interaction::hold(std::optional<QPointF> at) {
  view_.set_overlay({});
  const std::optional<std::size_t> body = at ? body_at(view_.current_scene(), *at) : std::nullopt;
  if (!body || tool_ != Tool::Select) return;
  // A ring wider than the finger says that a drag would now set the velocity.
  view_.set_overlay([index = *body](QPainter& painter, const Scene& scene) {
    if (index >= scene.discs.size()) return;
    const Disc& disc = scene.discs[index];
    painter.setPen(round_pen(scene.colors.accent, 2, Qt::DashLine));
    painter.setBrush(translucent(scene.colors.accent, 0.08));
    if (scene.looks.bodies[index].free) painter.drawEllipse(disc.centre, disc.radius + 30, disc.radius + 30);
    paint_callout(painter, scene, disc.centre - QPointF(0, std::min(disc.radius, 40.0)), state_text(scene, index));
  });
}

void Interaction::start_editing() {
  drag_began_mid_run_ = !playback_.is_at_start();
  document_.begin_gesture();
  playback_.start_from_here();
  view_.set_forecast_shown(true);
}

// The run stays where it is.
void Interaction::start_measuring() {
  drag_began_mid_run_ = false;
  playback_.pause();
  document_.begin_gesture();
}

std::unique_ptr<Drag> Interaction::choose_drag(const DragStart& start, const Hit& hit, DragKind kind) {
  if (hit.handle == Handle::ZeroLine || (hit.handle == Handle::Anchor && hit.part.section == Section::Annotations)) {
    if (hit.handle != Handle::ZeroLine) document_.select(hit.part);
    start_measuring();
    return hit.handle == Handle::ZeroLine ? drag_zero_line(start) : drag_annotation(start, hit);
  }
  const Part part = document_.world().part(hit.part);
  if (hit.handle == Handle::Line || (hit.handle == Handle::Body && part.get(body_key::path))) return nullptr;
  document_.select(hit.part);
  start_editing();
  if (hit.handle == Handle::Anchor) return drag_anchor(start, hit);
  if (hit.handle == Handle::Corner) return drag_corner(start, hit);
  if (hit.handle == Handle::Turn || hit.handle == Handle::Spin || hit.handle == Handle::Size)
    return drag_shape_handle(start, hit);
  if (hit.handle == Handle::VelocityTip || (kind == DragKind::Held && moves_freely(part))) {
    return drag_velocity(start, hit.part.index, hit.handle);
  }
  return drag_body(start, hit.part.index);
}

std::unique_ptr<Drag> Interaction::choose_tool_drag(const DragStart& start) {
  if (tool_ == Tool::Ruler || tool_ == Tool::Protractor) {
    start_measuring();
    return draw_measure(start, tool_);
  }
  const std::optional<std::size_t> body = body_at(view_.current_scene(), start.from);
  if (tool_ >= Tool::Pin || (tool_ == Tool::Force && !body)) {
    emit message(tool_hint(tool_));
    return nullptr;
  }
  start_editing();
  if (tool_ == Tool::Force && body) return draw_force(start, *body);
  if (tool_ == Tool::Track) return draw_track(start);
  if (tool_ != Tool::Body) return draw_link(start, tool_);
  if (body_form_ == BodyForm::Beam) return draw_beam(start);
  if (body_form_ == BodyForm::Polygon) return draw_polygon(start);
  if (!commands_.add_body(body_form_, start.from)) {
    document_.cancel_gesture();
    put_drag_away();
    return nullptr;
  }
  return drag_velocity(start, document_.world().bodies.size() - 1, Handle::Body);
}

void Interaction::begin_drag(QPointF from, DragKind kind) {
  end_nudges();
  const DragStart start{document_, playback_, view_, from};
  if (tool_ != Tool::Select) {
    drag_ = choose_tool_drag(start);
  } else if (const std::optional<Hit> hit = hit_test(view_.current_scene(), from)) {
    drag_ = choose_drag(start, *hit, kind);
  }
  if (drag_) return;
  panning_from_ = from;
  say_if_locked();
}

void Interaction::drag_to(QPointF at) {
  if (drag_) drag_->move_to(at);
  if (panning_from_) view_.pan(at - std::exchange(*panning_from_, at));
}

void Interaction::end_drag() {
  panning_from_.reset();
  nudged_to_.reset();
  if (!drag_) return;
  const std::optional<InputError> refusal = std::exchange(drag_, nullptr)->finish();
  if (refusal) {
    document_.cancel_gesture();
    emit message(to_qt(refusal->what()));
  } else {
    document_.end_gesture();
    set_tool(Tool::Select);
    if (drag_began_mid_run_) {
      const QString start =
          format_quantity(document_.start().time, unit_text(dimension::time, document_.world().units()));
      emit message(tr("The run now starts here, at t = %1. Rewind restores the earlier start.").arg(start));
    }
  }
  put_drag_away();
}

void Interaction::cancel_drag() {
  panning_from_.reset();
  nudged_to_.reset();
  if (!std::exchange(drag_, nullptr)) return;
  document_.cancel_gesture();
  put_drag_away();
}

void Interaction::put_drag_away() {
  view_.set_overlay({});
  view_.set_forecast_shown(false);
}

bool Interaction::begin_twist(QPointF first, QPointF second) {
  const Scene scene = view_.current_scene();
  for (const QPointF at : {(first + second) / 2, first, second}) {
    const std::optional<std::size_t> body = body_at(scene, at);
    if (!body || !scene.has_shape(*body) || !scene.editable || document_.world().bodies[*body].get(body_key::path))
      continue;
    twisted_about_ = scene.camera.to_screen(scene.snapshot.bodies[*body].position);
    drag_ = choose_drag({document_, playback_, view_, twisted_about_ + QPointF(twisting_arm, 0)},
                        {Handle::Turn, {Section::Bodies, *body}}, DragKind::Plain);
    return true;
  }
  return false;
}

void Interaction::twist(double angle) { drag_to(twisted_about_ + on_screen(turned({twisting_arm, 0}, angle))); }

void Interaction::pinch(QPointF from, QPointF to, double factor) {
  view_.pan(to - from);
  view_.zoom(factor, to);
}

}  // namespace fb
