#pragma once

#include <QColor>
#include <QIcon>
#include <QRectF>
#include <optional>
#include <string_view>

class QPainter;

namespace fb {

/// The drawings in resources/icons.
// clang-format off
enum class Icon {
  Add, Incline, Paste, Target, Solve,
  Select, Body, Spring, Rod, Cable, Track, Force,
  Play, Pause, Rewind, Step, Undo, Redo, Back, Forward, Down, Up,
  Plus, Minus, Close, Check, Trash, More, Search, Open, Save, Export, Copy,
  Graph, Fit, Settings, Help, Halt, Warning, Theme, Backspace,
  Build, Sliders, Keys, Picture, Table,
  Point, Block, Cart, Ball, Disc, Hoop, Beam, Polygon, Pin,
  Weld, Motor, Ruler, Protractor, Aim, Note, Action, Toolbox, Lesson, Working,
  Tap, DoubleTap, Drag, Hold, Pinch, TwoFingers,
};
// clang-format on

/// The one drawn in resources/icons/NAME.svg, if there is one.
std::optional<Icon> icon_named(std::string_view name);

void paint_icon(QPainter& painter, Icon icon, const QRectF& box, const QColor& color);

/// For menus, in the present theme's colour.
QIcon menu_icon(Icon icon);

}  // namespace fb
