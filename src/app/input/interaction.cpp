#include "app/input/interaction.h"

#include <QGuiApplication>
#include <algorithm>
#include <utility>

#include "app/input/new_parts.h"
#include "app/input/snapping.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/strokes.h"
#include "app/view/world_view.h"
#include "document/document.h"
#include "document/playback.h"
#include "model/edits.h"

namespace fb {

QString tool_hint(Tool tool) {
  switch (tool) {
    case Tool::Select: break;
    case Tool::Body: return Interaction::tr("Tap to place a body, or drag to throw one.");
    case Tool::Spring:
    case Tool::Rod: return Interaction::tr("Drag from one end to the other. An end is a body or a fixed point.");
    case Tool::Cable: return Interaction::tr("Drag from one end to the other. Each sharp turn makes a pulley.");
    case Tool::Track: return Interaction::tr("Drag to draw a ramp, or tap for a level floor.");
    case Tool::Force: return Interaction::tr("Drag from a body, the way the force pushes.");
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
    set_tool(Tool::Select);
  });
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

void Interaction::add(const Part& part) {
  commands_.add(part);
  set_tool(Tool::Select);
}

void Interaction::tap(QPointF at) {
  const Scene scene = view_.current_scene();
  if (tool_ == Tool::Body) {
    add(dropped_body(scene, at));
  } else if (tool_ == Tool::Track) {
    add(new_floor(snapped_point(scene, at).y));
  } else if (tool_ != Tool::Select) {
    emit message(tool_hint(tool_));
  } else if (const std::optional<Hit> hit = hit_test(scene, at); !hit) {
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
  if (hit && (hit->handle == Handle::Anchor || is_fixed_pulley(document_.world().part(hit->part)))) {
    document_.select(hit->part);
    remove_selection();
  } else {
    context_tap(at);
  }
}

void Interaction::context_tap(QPointF at) {
  if (const std::optional<Hit> hit = hit_test(view_.current_scene(), at)) {
    commands_.inspect(hit->part);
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
  if (!body || tool_ != Tool::Select || !moves_freely(document_.world().bodies[*body])) return;
  // A ring wider than the finger says that a drag would now set the velocity.
  view_.set_overlay([index = *body](QPainter& painter, const Scene& scene) {
    if (index >= scene.discs.size()) return;
    const Disc& disc = scene.discs[index];
    painter.setPen(round_pen(scene.colors.accent, 2, Qt::DashLine));
    painter.setBrush(translucent(scene.colors.accent, 0.08));
    painter.drawEllipse(disc.centre, disc.radius + 30, disc.radius + 30);
  });
}

void Interaction::start_editing() {
  drag_began_mid_run_ = !playback_.is_at_start();
  document_.begin_gesture();
  playback_.start_from_here();
  view_.set_forecast_shown(true);
}

std::unique_ptr<Drag> Interaction::choose_drag(const DragStart& start, const Hit& hit, DragKind kind) {
  const Part part = document_.world().part(hit.part);
  if (hit.handle == Handle::Line || (hit.handle == Handle::Body && part.get(body_key::path))) return nullptr;
  document_.select(hit.part);
  start_editing();
  if (hit.handle == Handle::Anchor) return drag_anchor(start, hit);
  if (hit.handle == Handle::Corner) return drag_corner(start, hit);
  if (hit.handle == Handle::VelocityTip || (kind == DragKind::Held && moves_freely(part))) {
    return drag_velocity(start, hit.part.index, hit.handle);
  }
  return drag_body(start, hit.part.index);
}

std::unique_ptr<Drag> Interaction::choose_tool_drag(const DragStart& start) {
  const std::optional<std::size_t> body = body_at(view_.current_scene(), start.from);
  if (tool_ == Tool::Force && !body) {
    emit message(tool_hint(tool_));
    return nullptr;
  }
  start_editing();
  if (tool_ == Tool::Force && body) return draw_force(start, *body);
  if (tool_ == Tool::Track) return draw_track(start);
  if (tool_ != Tool::Body) return draw_link(start, tool_);
  if (add_and_select(document_, dropped_body(view_.current_scene(), start.from))) {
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

void Interaction::pinch(QPointF from, QPointF to, double factor) {
  view_.pan(to - from);
  view_.zoom(factor, to);
}

}  // namespace fb
