#include "app/style/theme.h"

#include <QApplication>
#include <QFontDatabase>
#include <QPalette>
#include <QWidget>
#include <array>

#include "app/style/style_sheet.h"

namespace fb {
namespace {

constexpr Theme light_theme{.dark = false,
                            .surface = QColor(0xff, 0xff, 0xff),
                            .canvas = QColor(0xfb, 0xfc, 0xfd),
                            .sunken = QColor(0xf3, 0xf5, 0xf8),
                            .border = QColor(0xe1, 0xe5, 0xeb),
                            .grid = QColor(0xec, 0xef, 0xf3),
                            .text = QColor(0x1a, 0x22, 0x30),
                            .muted = QColor(0x62, 0x6d, 0x80),
                            .faint = QColor(0xb0, 0xb8, 0xc5),
                            .accent = QColor(0x25, 0x63, 0xeb),
                            .accent_soft = QColor(0xe7, 0xee, 0xfe),
                            .on_accent = QColor(0xff, 0xff, 0xff),
                            .danger = QColor(0xc6, 0x28, 0x28),
                            .warning = QColor(0xa1, 0x5c, 0x00),
                            .ink = QColor(0x47, 0x55, 0x69),
                            .ground = QColor(0xe7, 0xeb, 0xf2)};

constexpr Theme dark_theme{.dark = true,
                           .surface = QColor(0x1c, 0x22, 0x2d),
                           .canvas = QColor(0x13, 0x18, 0x20),
                           .sunken = QColor(0x14, 0x19, 0x22),
                           .border = QColor(0x30, 0x39, 0x48),
                           .grid = QColor(0x22, 0x29, 0x35),
                           .text = QColor(0xe9, 0xed, 0xf4),
                           .muted = QColor(0x9a, 0xa6, 0xb8),
                           .faint = QColor(0x56, 0x61, 0x73),
                           .accent = QColor(0x6c, 0x9e, 0xff),
                           .accent_soft = QColor(0x23, 0x33, 0x54),
                           .on_accent = QColor(0x0d, 0x15, 0x26),
                           .danger = QColor(0xff, 0x84, 0x7c),
                           .warning = QColor(0xf2, 0xb8, 0x4b),
                           .ink = QColor(0xa9, 0xb6, 0xc9),
                           .ground = QColor(0x23, 0x2b, 0x39)};

struct Appearance {
  ThemeChoice choice = ThemeChoice::System;
  bool dark = false;
};

Appearance& appearance() {
  static Appearance current;
  return current;
}

// Qt 6.4 tells the system's scheme only through the palette it starts with, so this is read before ours replaces it.
bool system_is_dark() {
  static const bool dark = QApplication::palette().window().color().lightness() < 128;
  return dark;
}

QPalette palette_of(const Theme& colors) {
  QPalette palette(colors.sunken, colors.surface);
  for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, colors.text);
    palette.setColor(QPalette::Disabled, role, colors.faint);
  }
  palette.setColor(QPalette::Base, colors.surface);
  palette.setColor(QPalette::AlternateBase, colors.sunken);
  palette.setColor(QPalette::PlaceholderText, colors.muted);
  palette.setColor(QPalette::Highlight, colors.accent);
  palette.setColor(QPalette::HighlightedText, colors.on_accent);
  palette.setColor(QPalette::Link, colors.accent);
  return palette;
}

QColor for_theme(QRgb on_light, QRgb on_dark) { return QColor::fromRgb(theme().dark ? on_dark : on_light); }

}  // namespace

const Theme& theme() { return appearance().dark ? dark_theme : light_theme; }

ThemeChoice theme_choice() { return appearance().choice; }

ThemeNotifier& theme_notifier() {
  static ThemeNotifier notifier;
  return notifier;
}

void apply_theme(ThemeChoice choice) {
  const bool dark_system = system_is_dark();
  appearance() = {choice, choice == ThemeChoice::System ? dark_system : choice == ThemeChoice::Dark};
  if (qApp->styleSheet().isEmpty()) {
    QApplication::setStyle(QStringLiteral("Fusion"));
    QApplication::setFont(ui_font());
  }
  QApplication::setPalette(palette_of(theme()));
  qApp->setStyleSheet(style_sheet(theme()));
  emit theme_notifier().changed();
  for (QWidget* widget : QApplication::allWidgets()) widget->update();
}

QFont ui_font(int pixel_size, QFont::Weight weight) {
  static const QString family = QFontDatabase::hasFamily(QStringLiteral("Inter"))
                                    ? QStringLiteral("Inter")
                                    : QFontDatabase::systemFont(QFontDatabase::GeneralFont).family();
  QFont font(family);
  font.setPixelSize(pixel_size);
  font.setWeight(weight);
  font.setHintingPreference(QFont::PreferVerticalHinting);
  return font;
}

// The four forces that meet most often take the hues of Okabe and Ito's colour-blind-safe palette.
QColor force_color(ForceKind kind) {
  switch (kind) {
    case ForceKind::Weight:
    case ForceKind::Gravitation: return for_theme(0x0072b2, 0x56b4e9);
    case ForceKind::Normal: return for_theme(0x009e73, 0x2fd0a2);
    case ForceKind::Friction: return for_theme(0xd55e00, 0xff8a45);
    case ForceKind::Tension: return for_theme(0xa6509f, 0xdb8fd4);
    case ForceKind::Spring: return for_theme(0xa67c00, 0xf0d452);
    case ForceKind::Drag: return for_theme(0x8c5a3c, 0xd0a284);
    case ForceKind::Field: return for_theme(0x4b3fb5, 0xa59cff);
    case ForceKind::Applied: return for_theme(0xc2185b, 0xff7aa8);
    case ForceKind::Thrust: return for_theme(0x00838f, 0x5ad6e0);
  }
  return theme().text;
}

// Each has the colour of the force that it goes with.
QColor energy_color(EnergyKind kind) {
  constexpr std::array forces{ForceKind::Normal, ForceKind::Tension, ForceKind::Weight, ForceKind::Friction};
  return kind == EnergyKind::Total ? theme().ink : force_color(forces.at(static_cast<std::size_t>(kind)));
}

QColor series_color(std::size_t index) {
  constexpr std::array<QRgb, series_color_count> colors{0xf59e0b, 0x38a3d8, 0x14a37f, 0xcc6fa5,
                                                        0xe0602a, 0x7a6ff0, 0x8a9a2b, 0x7b8ba3};
  return QColor::fromRgb(colors.at(index % colors.size()));
}

QColor body_color(const World& world, std::size_t index) {
  const QColor own(QString::fromStdString(world.bodies.at(index).get(body_key::color)));
  return own.isValid() ? own : series_color(index);
}

QColor translucent(QColor color, double opacity) {
  color.setAlphaF(static_cast<float>(opacity));
  return color;
}

}  // namespace fb
