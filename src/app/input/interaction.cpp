#include "app/input/interaction.h"

#include <QGuiApplication>
#include <QMenu>
#include <algorithm>
#include <utility>

#include "app/document/document.h"
#include "app/document/playback.h"
#include "app/input/new_parts.h"
#include "app/input/snapping.h"
#include "app/style/icons.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/theme.h"
#include "app/view/strokes.h"
#include "app/view/world_view.h"
#include "model/edits.h"

namespace fb {

QString tool_hint(Tool tool) {
  switch (tool) {
    case Tool::Select: break;
    case Tool::Body: return Interaction::tr("Tap to place a body, or drag to throw one.");
    case Tool::Spring:
    case Tool::Rod: return Interaction::tr("Drag from one end to the other. An end is a body or a fixed point.");
    case Tool::Cable: return Interaction::tr("Drag from one end to the other, over any pulleys on the way.");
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
      filter_(view, recognizer_) {
  // A drag holds the indices of parts, so it cannot outlive a change from elsewhere, such as Undo.
  connect(&document.undo_stack(), &QUndoStack::indexChanged, this, [this] {
    if (drag_) recognizer_.cancel();
  });
  connect(&document, &Document::opened, this, [this] {
    recognizer_.cancel();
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
  } else if (tool_ != Tool::Select) {
    set_tool(Tool::Select);
  } else {
    document_.select(std::nullopt);
  }
}

void Interaction::remove_selection() {
  const std::optional<PartRef> part = document_.selection();
  if (drag_ || !part || std::ranges::count(list_sections, part->section) == 0) return;
  const QString name = to_qt(place_of(document_.world(), *part));
  if (const auto refusal =
          document_.edit(tr("Remove %1").arg(name), [&](World& world) { remove_part(world, *part); })) {
    emit message(to_qt(refusal->what()));
  } else {
    emit removed(tr("Removed %1").arg(name));
  }
}

void Interaction::centre_on_next_body() {
  const std::vector<Disc> discs = view_.current_scene().discs;
  const QPointF middle = view_.camera().viewport().center();
  auto chosen = std::ranges::min_element(discs, {}, [&](const Disc& disc) { return length_of(disc.centre - middle); });
  if (chosen == discs.end()) return;
  if (length_of(chosen->centre - middle) < 1 && ++chosen == discs.end()) chosen = discs.begin();
  view_.pan(middle - chosen->centre);
}

void Interaction::add(const Part& part) {
  if (const auto refusal = add_and_select(document_, part)) emit message(to_qt(refusal->what()));
  set_tool(Tool::Select);
}

void Interaction::tap(QPointF at) {
  const Scene scene = view_.current_scene();
  if (tool_ == Tool::Body) {
    add(new_body(resting_place(scene, new_body({}), at)));
  } else if (tool_ == Tool::Track) {
    add(new_floor(snapped_point(scene, at).y));
  } else if (tool_ != Tool::Select) {
    emit message(tool_hint(tool_));
  } else if (const std::optional<Hit> hit = hit_test(scene, at); !hit) {
    document_.select(std::nullopt);
  } else if (QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) && hit->handle == Handle::Body &&
             scene.selection && scene.selection->section == Section::Bodies) {
    offer_links(scene.selection->index, hit->part.index, at);
  } else {
    document_.select(hit->part);
    emit inspect_requested();
  }
}

void Interaction::double_tap(QPointF at) {
  const std::optional<Hit> hit = hit_test(view_.current_scene(), at);
  if (hit && hit->handle == Handle::Anchor) {
    document_.select(hit->part);
    remove_selection();
  } else {
    context_tap(at);
  }
}

void Interaction::context_tap(QPointF at) {
  if (const std::optional<Hit> hit = hit_test(view_.current_scene(), at)) {
    document_.select(hit->part);
    emit inspect_requested();
  } else {
    offer_parts(at);
  }
}

void Interaction::two_finger_tap(QPointF first, QPointF second) {
  const Scene scene = view_.current_scene();
  const std::optional<std::size_t> a = body_at(scene, first);
  const std::optional<std::size_t> b = body_at(scene, second);
  if (a && b) offer_links(*a, *b, (first + second) / 2);
}

void Interaction::pop_up(QMenu* menu, QPointF at) {
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->popup(view_.viewport()->mapToGlobal(at.toPoint()));
}

void Interaction::offer_parts(QPointF at) {
  const Vec2 point = snapped_point(view_.current_scene(), at);
  auto* menu = new QMenu(&view_);
  menu->addAction(menu_icon(Icon::Body), tr("Add a body"), this, [this, point] { add(new_body(point)); });
  menu->addAction(menu_icon(Icon::Cable), tr("Add a pulley"), this, [this, point] { add(new_pulley(point)); });
  menu->addAction(menu_icon(Icon::Track), tr("Add a floor"), this, [this, point] { add(new_floor(point.y)); });
  menu->addAction(menu_icon(Icon::Settings), tr("World settings"), this, [this] {
    document_.select(PartRef{Section::Settings});
    emit inspect_requested();
  });
  pop_up(menu, at);
}

void Interaction::offer_links(std::size_t first, std::size_t second, QPointF at) {
  if (first == second) return;
  const Ends ends{document_.world().bodies[first].name(), document_.world().bodies[second].name()};
  auto* menu = new QMenu(&view_);
  const auto offer = [&](Tool tool, Icon icon, const QString& text) {
    menu->addAction(menu_icon(icon), text, this, [this, tool, ends] {
      add(new_link(document_.world(), tool, ends, playback_.recording().natural_rate));
    });
  };
  offer(Tool::Spring, Icon::Spring, tr("Join with a spring"));
  offer(Tool::Rod, Icon::Rod, tr("Join with a rod"));
  offer(Tool::Cable, Icon::Cable, tr("Join with a cable"));
  pop_up(menu, at);
}

void Interaction::hold(std::optional<QPointF> at) {
  view_.set_overlay({});
  const std::optional<std::size_t> body = at ? body_at(view_.current_scene(), *at) : std::nullopt;
  if (!body || tool_ != Tool::Select || !moves_freely(document_.world().bodies[*body])) return;
  // A ring wider than the finger says that a drag would now set the velocity.
  view_.set_overlay([index = *body](QPainter& painter, const Scene& scene) {
    if (index >= scene.discs.size()) return;
    const Disc& disc = scene.discs[index];
    painter.setPen(round_pen(theme().accent, 2, Qt::DashLine));
    painter.setBrush(translucent(theme().accent, 0.08));
    painter.drawEllipse(disc.centre, disc.radius + 30, disc.radius + 30);
  });
}

void Interaction::start_editing() {
  drag_began_mid_run_ = !playback_.is_at_start();
  document_.begin_gesture();
  playback_.start_from_here();
  view_.set_forecast_shown(true);
}

std::unique_ptr<Drag> Interaction::choose_drag(const DragStart& start, DragKind kind) {
  const std::optional<Hit> hit = hit_test(view_.current_scene(), start.from);
  if (!hit || hit->handle == Handle::Line) return nullptr;
  const Part part = document_.world().part(hit->part);
  if (hit->handle == Handle::Body && part.get(body_key::path)) return nullptr;
  document_.select(hit->part);
  start_editing();
  if (hit->handle == Handle::Anchor) return drag_anchor(start, *hit);
  if (hit->handle == Handle::VelocityTip || (kind == DragKind::Held && moves_freely(part))) {
    return drag_velocity(start, hit->part.index, hit->handle);
  }
  return drag_body(start, hit->part.index);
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
  if (add_and_select(document_, new_body(resting_place(view_.current_scene(), new_body({}), start.from)))) {
    document_.cancel_gesture();
    put_drag_away();
    return nullptr;
  }
  return drag_velocity(start, document_.world().bodies.size() - 1, Handle::Body);
}

void Interaction::begin_drag(QPointF from, DragKind kind) {
  const DragStart start{document_, playback_, view_, from};
  drag_ = tool_ == Tool::Select ? choose_drag(start, kind) : choose_tool_drag(start);
  if (!drag_) panning_from_ = from;
}

void Interaction::drag_to(QPointF at) {
  if (drag_) drag_->move_to(at);
  if (panning_from_) view_.pan(at - std::exchange(*panning_from_, at));
}

void Interaction::end_drag() {
  panning_from_.reset();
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
