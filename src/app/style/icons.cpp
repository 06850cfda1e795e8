#include "app/style/icons.h"

#include <QPainter>
#include <QPixmapCache>
#include <algorithm>
#include <array>

#include "app/style/icon_drawing.h"
#include "app/style/theme.h"

namespace fb {
namespace {

// In the order of Icon.
constexpr std::array icon_files{
    "add",    "incline", "paste",   "target",     "solve",      "select", "body",    "spring",     "rod",
    "cable",  "track",   "force",   "play",       "pause",      "rewind", "step",    "undo",       "redo",
    "back",   "forward", "down",    "up",         "plus",       "minus",  "close",   "check",      "trash",
    "more",   "search",  "open",    "save",       "export",     "copy",   "graph",   "fit",        "settings",
    "help",   "halt",    "warning", "theme",      "backspace",  "build",  "sliders", "keys",       "picture",
    "table",  "point",   "block",   "cart",       "ball",       "disc",   "hoop",    "beam",       "polygon",
    "pin",    "weld",    "motor",   "ruler",      "protractor", "aim",    "note",    "action",     "toolbox",
    "lesson", "working", "tap",     "double_tap", "drag",       "hold",   "pinch",   "two_fingers"};
static_assert(icon_files.size() == static_cast<std::size_t>(Icon::TwoFingers) + 1);

QPixmap icon_pixmap(Icon icon, int pixels, const QColor& color) {
  const QString name = QLatin1String(icon_files.at(static_cast<std::size_t>(icon)));
  const QString key = name + color.name() + QString::number(pixels);
  QPixmap pixmap;
  if (QPixmapCache::find(key, &pixmap)) return pixmap;

  pixmap = QPixmap::fromImage(draw_icon(name, pixels, color));
  QPixmapCache::insert(key, pixmap);
  return pixmap;
}

}  // namespace

std::optional<Icon> icon_named(std::string_view name) {
  const auto found = std::ranges::find(icon_files, name);
  if (found == icon_files.end()) return std::nullopt;
  return static_cast<Icon>(found - icon_files.begin());
}

void paint_icon(QPainter& painter, Icon icon, const QRectF& box, const QColor& color) {
  const QPixmap pixmap = icon_pixmap(icon, qRound(box.width() * painter.device()->devicePixelRatioF()), color);
  painter.drawPixmap(box, pixmap, pixmap.rect());
}

QIcon menu_icon(Icon icon) { return {icon_pixmap(icon, 64, theme().muted)}; }

}  // namespace fb
