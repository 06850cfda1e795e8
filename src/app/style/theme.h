#pragma once

#include <QColor>
#include <QFont>
#include <QObject>
#include <cstddef>

#include "engine/core/snapshot.h"
#include "model/world.h"

namespace fb {

/// The least width and height of anything that a finger must hit, in pixels.
inline constexpr int touch_target = 44;
inline constexpr int corner_radius = 10;
inline constexpr int card_radius = 14;

struct Theme {
  bool dark = false;
  QColor surface;  ///< bars, panels and cards
  QColor canvas;   ///< behind the world
  QColor sunken;   ///< fields, and what cards lie on
  QColor border;
  QColor grid;
  QColor text;
  QColor muted;  ///< captions and units
  QColor faint;  ///< disabled text
  QColor accent;
  QColor accent_soft;  ///< behind accent text
  QColor on_accent;
  QColor danger;
  QColor warning;
  QColor ink;     ///< tracks, rods and cables
  QColor ground;  ///< behind a surface
};

enum class ThemeChoice { System, Light, Dark };

/// The colours in use. Read them when painting: every widget is repainted when they change.
const Theme& theme();

/// Styles the whole application. Call it once the QApplication exists, and again to switch.
void apply_theme(ThemeChoice choice);
ThemeChoice theme_choice();

/// For those that keep colours, as in a cached picture.
class ThemeNotifier : public QObject {
  Q_OBJECT
 signals:
  void changed();
};
ThemeNotifier& theme_notifier();

/// Inter if it is installed, else the system's font.
QFont ui_font(int pixel_size = 14, QFont::Weight weight = QFont::Normal);

QColor force_color(ForceKind kind);
enum class EnergyKind { Kinetic, Rotational, Potential, Thermal, Total };
QColor energy_color(EnergyKind kind);
/// The body's own colour if it has one, else series_color(index).
QColor body_color(const World& world, std::size_t index);
/// Colours that colour-blind people can tell apart. They repeat after `series_color_count`.
QColor series_color(std::size_t index);
inline constexpr std::size_t series_color_count = 8;

/// `color` with an opacity from 0 to 1.
QColor translucent(QColor color, double opacity);

}  // namespace fb
