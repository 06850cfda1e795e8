#pragma once

#include <QObject>
#include <QPointF>
#include <optional>

#include "app/input/drag.h"
#include "formula/input_error.h"
#include "geometry/vec2.h"
#include "model/world.h"

class QMenu;

namespace fb {

class Document;
class Playback;
class WorldView;

/// What gestures, menus, buttons and keys can ask of the world and its selection. Points are pixels of the view.
class Commands : public QObject {
  Q_OBJECT

 public:
  Commands(Document& document, Playback& playback, WorldView& view);

  void add(const Part& part);
  /// Each returns false, having said why, if it is refused.
  bool add_body(BodyForm form, QPointF at);
  /// A pin, a weld, a motor, a target or a note.
  bool add_at(Tool tool, QPointF at);
  void remove_selection();
  void duplicate_selection();
  /// With no part selected it copies them all. The clipboard gets the text of a world file.
  void copy_selection();
  void cut_selection();
  /// At `at`; or without it where the parts were, if that is in view and free.
  void paste(std::optional<QPointF> at = std::nullopt);
  /// Walks through the bodies, links and tracks; backward for −1.
  void select_next(int step);
  void inspect(std::optional<PartRef> part);

  /// The menu of things to add, at `at` or else at a free spot.
  void offer_parts(std::optional<QPointF> at, QPointF menu_at);
  /// The menu of links and forces between two bodies.
  void offer_links(std::size_t first, std::size_t second, QPointF menu_at);
  /// The menu of what can be done with the selection.
  void offer_actions(QPointF menu_at);

 signals:
  void message(const QString& text);
  /// Of something that Undo would bring back.
  void removed(const QString& text);
  void inspect_requested();
  void builder_requested(fb::Vec2 at);

 private:
  void insert(const QString& label, World fragment, std::optional<QPointF> at);
  void report(const std::optional<InputError>& refusal);
  void add_joins(QMenu& menu, std::size_t body, QPointF menu_at);
  void pop_up(QMenu* menu, QPointF at);

  Document& document_;
  Playback& playback_;
  WorldView& view_;
};

}  // namespace fb
