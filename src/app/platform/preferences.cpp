#include "app/platform/preferences.h"

#include <QSettings>
#include <cmath>

#include "model/display_kinds.h"
#include "model/fields.h"
#include "model/parameters.h"
#include "model/version.h"

namespace fb {
namespace {

constexpr const char* dark_theme_setting = "dark_theme";
constexpr const char* recent_worlds_setting = "recent_worlds";
constexpr const char* link_address_setting = "link_address";
constexpr qsizetype most_recent_worlds = 4;
constexpr Key<Scalar> world_gravity{"g"};

// A body's fields have the keys that they have in a body.
const Descriptor& defaults_kind() {
  static const Descriptor kind{
      .key = "defaults",
      .fields = {
          field::number(world_gravity, "Gravity", "g in a new world.", dimension::acceleration, Bounds::Any, 9.81),
          field::number(body_key::radius, "Radius", "Of a new body. 0 is a true point.", dimension::length,
                        Bounds::NotNegative, 0),
          field::flag(body_key::gravity, "Feels gravity", "", true),
          field::flag(show_key::diagram, "Free-body diagram", "", true),
      }};
  return kind;
}

QString setting_of(const Field& field) { return QString::fromStdString("new/" + std::string(field.key)); }

}  // namespace

ThemeChoice preferred_theme() {
  const QVariant dark = QSettings().value(dark_theme_setting);
  if (!dark.isValid()) return ThemeChoice::System;
  return dark.toBool() ? ThemeChoice::Dark : ThemeChoice::Light;
}

void prefer_theme(ThemeChoice choice) {
  if (choice == ThemeChoice::System) {
    QSettings().remove(dark_theme_setting);
  } else {
    QSettings().setValue(dark_theme_setting, choice == ThemeChoice::Dark);
  }
  apply_theme(choice);
}

Part preferred_defaults() {
  Part defaults(defaults_kind());
  const QSettings settings;
  for (const Field& field : defaults_kind().fields) {
    const QVariant stored = settings.value(setting_of(field));
    if (!stored.isValid() || !std::isfinite(stored.toDouble())) continue;
    const Value value = field.type == FieldType::Flag ? Value(stored.toBool()) : Value(Scalar(stored.toDouble()));
    if (value != field.fallback) defaults.set_value(field.key, value);
  }
  return defaults;
}

void prefer_defaults(const Part& defaults) {
  QSettings settings;
  const ParameterValues constants{World()};
  for (const Field& field : defaults_kind().fields) {
    const Value& value = *defaults.value(field.key);
    const auto* number = std::get_if<Scalar>(&value);
    settings.setValue(setting_of(field),
                      number != nullptr ? QVariant(constants.evaluate(*number, field.unit)) : std::get<bool>(value));
  }
}

Part preferred_body() {
  const Part defaults = preferred_defaults();
  Part body(body_kind());
  for (const Field& field : body_kind().fields) {
    if (const Value* value = defaults.given(field.key)) body.set_value(field.key, *value);
  }
  return body;
}

World preferred_world() {
  World world{.version = newest_version};
  world.settings.set(settings_key::collisions, true);
  const Part defaults = preferred_defaults();
  if (defaults.has(world_gravity)) world.settings.set(settings_key::gravity, defaults.get(world_gravity));
  return world;
}

QString link_address() { return QSettings().value(link_address_setting).toString(); }

void set_link_address(const QString& address) { QSettings().setValue(link_address_setting, address); }

QStringList recent_worlds() { return QSettings().value(recent_worlds_setting).toStringList(); }

void remember_recent_world(const QString& path) {
  QStringList paths = QStringList(path) + recent_worlds();
  paths.removeDuplicates();
  QSettings().setValue(recent_worlds_setting, paths.mid(0, most_recent_worlds));
}

}  // namespace fb
