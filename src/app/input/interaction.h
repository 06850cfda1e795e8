#pragma once

#include <QObject>
#include <memory>

#include "app/input/commands.h"
#include "app/input/drag.h"
#include "app/input/gesture_recognizer.h"
#include "app/input/pointer_filter.h"
#include "app/view/tags.h"

namespace fb {

/// Gives gestures on the world their meaning, by the tool in hand and what is under the finger.
class Interaction : public QObject, private GestureHandler {
  Q_OBJECT

 public:
  Interaction(Document& document, Playback& playback, WorldView& view, QObject* parent = nullptr);

  [[nodiscard]] Tool tool() const { return tool_; }
  /// A tool makes one thing and then gives way to Select.
  void set_tool(Tool tool);
  /// What the Body tool makes. It lasts until another world is opened.
  [[nodiscard]] BodyForm body_form() const { return body_form_; }
  void set_body_form(BodyForm form);
  [[nodiscard]] GestureRecognizer& recognizer() { return recognizer_; }
  [[nodiscard]] Commands& commands() { return commands_; }

  void remove_selection() { commands_.remove_selection(); }
  /// Drags the selection, or else the view, one step along `direction`; a held drag changes a body's velocity. Steps
  /// until end_nudges() make one drag.
  void nudge(Vec2 direction, DragKind kind);
  void end_nudges();
  /// Cancels the drag in progress, else puts the tool down, else clears the selection.
  void back_out();
  /// Centres on the nearest body at the same zoom; when one is centred, on the next.
  void centre_on_next_body();

 signals:
  void tool_changed();
  /// The user wants to see the form of the selection.
  void inspect_requested();
  void builder_requested(fb::Vec2 at);
  /// The user wants to type a number on the figure.
  void tag_tapped(const fb::Tag& tag);
  void message(const QString& text);

 private:
  void tap(QPointF at) override;
  void double_tap(QPointF at) override;
  void context_tap(QPointF at) override;
  void two_finger_tap(QPointF first, QPointF second) override;
  void two_finger_double_tap() override { centre_on_next_body(); }
  void hold(std::optional<QPointF> at) override;
  void begin_drag(QPointF from, DragKind kind) override;
  void drag_to(QPointF at) override;
  void end_drag() override;
  void cancel_drag() override;
  void pinch(QPointF from, QPointF to, double factor) override;
  bool begin_twist(QPointF first, QPointF second) override;
  void twist(double angle) override;

  std::unique_ptr<Drag> choose_drag(const DragStart& start, const Hit& hit, DragKind kind);
  std::unique_ptr<Drag> choose_tool_drag(const DragStart& start);
  void tap_with_tool(QPointF at);
  [[nodiscard]] std::optional<Tag> tag_at(QPointF at) const;
  void start_editing();
  void start_measuring();
  void put_drag_away();

  void say_if_locked();

  Document& document_;
  Playback& playback_;
  WorldView& view_;
  GestureRecognizer recognizer_;
  PointerFilter filter_;
  Commands commands_;
  Tool tool_ = Tool::Select;
  BodyForm body_form_ = BodyForm::Plain;
  std::unique_ptr<Drag> drag_;
  std::optional<QPointF> panning_from_;
  std::optional<QPointF> nudged_to_;
  QPointF twisted_about_;
  bool drag_began_mid_run_ = false;
};

/// A sentence on how to use a tool.
QString tool_hint(Tool tool, BodyForm form = BodyForm::Plain);

}  // namespace fb
