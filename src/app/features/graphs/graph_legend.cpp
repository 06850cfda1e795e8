#include "app/features/graphs/graph_legend.h"

#include <QCoreApplication>
#include <QRegularExpression>
#include <algorithm>

#include "app/forms/quantity_words.h"
#include "app/forms/wording.h"
#include "app/style/label.h"
#include "app/style/theme.h"

namespace fb {
namespace {

struct Legend {
  Q_DECLARE_TR_FUNCTIONS(Legend)
};

ForceKind kind_of_force(const Part& part) {
  const std::string_view key = part.kind().key;
  if (part.kind().section == Section::Constraints) return ForceKind::Tension;
  if (key.ends_with("spring")) return ForceKind::Spring;
  if (key == "drag") return ForceKind::Drag;
  return key == "inverse_square" || key == "central" ? ForceKind::Field : ForceKind::Applied;
}

/// Not valid if the formula suggests none.
QColor natural_color(const World& world, const Series& series) {
  const QString force = to_qt(series.formula).section(u'.', 1, 1);
  constexpr std::array energies{u"kinetic", u"rotational", u"potential", u"thermal",
                                u"energy"};  // in the order of EnergyKind
  const bool is_of_a_force = !series.parts.empty() && series.parts.front().section == Section::Forces;
  for (std::size_t kind = 0; kind < energies.size(); ++kind) {
    if (force == QStringView(energies.at(kind)))
      return energy_color(is_of_a_force ? EnergyKind::Potential : static_cast<EnergyKind>(kind));
  }
  if (force == u"gravity" || force == u"gravitation") return force_color(ForceKind::Weight);
  if (force == u"normal") return force_color(ForceKind::Normal);
  if (force == u"friction") return force_color(ForceKind::Friction);
  QColor color;
  for (const PartRef ref : series.parts) {
    if (ref.index >= world.list(ref.section).size()) continue;
    if (ref.section == Section::Forces || ref.section == Section::Constraints)
      return force_color(kind_of_force(world.part(ref)));
    if (ref.section == Section::Bodies && !color.isValid()) color = body_color(world, ref.index);
  }
  return color;
}

std::optional<std::size_t> body_of(const World& world, const Series& series) {
  const auto body = std::ranges::find(series.parts, Section::Bodies, &PartRef::section);
  return body != series.parts.end() && body->index < world.bodies.size() ? std::optional(body->index) : std::nullopt;
}

// Curves of one kind for several bodies have the colours of those bodies.
QColor telling_color(const World& world, const GraphSeries& graph, const Series& series) {
  const QColor natural = natural_color(world, series);
  const std::optional<std::size_t> body = body_of(world, series);
  if (!body) return natural;
  const auto is_its_twin = [&, own = *body](const Series& other) {
    return body_of(world, other).value_or(own) != own && natural_color(world, other) == natural;
  };
  return std::ranges::any_of(graph.y, is_its_twin) ? body_color(world, *body) : natural;
}

std::vector<QColor> curve_colors(const World& world, const GraphSeries& graph) {
  std::vector<QColor> colors;
  for (const Series& series : graph.y) {
    const auto is_taken = [&colors](const QColor& color) {
      return !color.isValid() || std::ranges::count(colors, color) > 0;
    };
    QColor color = telling_color(world, graph, series);
    for (std::size_t next = 0; next < series_color_count && is_taken(color); ++next) color = series_color(next);
    colors.push_back(is_taken(color) ? series_color(colors.size()) : color);
  }
  return colors;
}

/// The piece, between dots, that all the names have at `position`, taken off them. Empty if they differ there.
QString take_shared_piece(QStringList& names, int position) {
  static const QRegularExpression dotted_name(QStringLiteral(R"(^\w+(\.\w+)+$)"),
                                              QRegularExpression::UseUnicodePropertiesOption);
  QString piece = names.first().section(u'.', position, position);
  const auto shares_it = [&](const QString& name) {
    return dotted_name.match(name).hasMatch() && name.section(u'.', position, position) == piece;
  };
  if (!std::ranges::all_of(names, shares_it)) return {};
  for (QString& name : names) name = position == 0 ? name.section(u'.', 1) : name.section(u'.', 0, -2);
  return piece;
}

/// A title for several curves, from what their names share. The names keep what tells them apart.
QString shared_title(const World& world, QStringList& names, bool all_energies) {
  QStringList words;
  for (const QString& name : names) words << quantity_words(world, name.toStdString());
  QString listed = words.join(QStringLiteral(", "));
  QString quantity = take_shared_piece(names, -1);
  QString owner = take_shared_piece(names, 0);
  if (quantity == u"work") return owner.isEmpty() ? Legend::tr("Work") : Legend::tr("Work on %1").arg(owner);
  if (quantity.size() > 2)
    return owner.isEmpty() ? member_words(quantity.toStdString()) : Legend::tr("%1 on %2").arg(quantity, owner);
  for (const auto& [x, y, title] :
       {std::tuple(u"x", u"y", Legend::tr("Position of %1")), std::tuple(u"vx", u"vy", Legend::tr("Velocity of %1")),
        std::tuple(u"ax", u"ay", Legend::tr("Acceleration of %1")),
        std::tuple(u"px", u"py", Legend::tr("Momentum of %1"))}) {
    if (!owner.isEmpty() && names == QStringList{QString::fromUtf16(x), QString::fromUtf16(y)})
      return title.arg(spoken_name(owner.toStdString()));
  }
  if (all_energies)
    return owner.isEmpty() || owner == u"world" ? Legend::tr("Energy") : Legend::tr("Energy of %1").arg(owner);
  return listed;
}

}  // namespace

GraphLegend legend_of(const World& world, const Part& graph, const GraphSeries& series) {
  GraphLegend legend{.title = part_summary(graph), .colors = curve_colors(world, series)};
  if (series.y.empty()) return legend;
  for (const Series& curve : series.y) legend.names.append(to_qt(curve.formula));
  const std::string& unit = series.y.front().unit;
  const bool one_unit = std::ranges::all_of(series.y, [&unit](const Series& curve) { return curve.unit == unit; });

  const bool is_plot = &graph.kind() == &plot_kind();
  QString title = quantity_words(world, series.y.front().formula);
  if (series.y.size() > 1)
    title = shared_title(world, legend.names, one_unit && unit == unit_text(dimension::energy, world.units()));
  for (QString& name : legend.names) {
    static const QRegularExpression plain_name(QStringLiteral(R"(^[\w.]+$)"),
                                               QRegularExpression::UseUnicodePropertiesOption);
    if (!plain_name.match(name).hasMatch() || (world.find(name.toStdString()) && series.y.size() > 1)) continue;
    const QString owner = name.section(u'.', 0, 0);
    const bool has_owner = name.contains(u'.') && (owner == u"world" || world.find(owner.toStdString()));
    name =
        has_owner ? owner + u' ' + member_words(name.section(u'.', 1).toStdString()) : member_words(name.toStdString());
  }
  if (!is_plot) title = Legend::tr("Constraint error");
  if (one_unit && !unit.empty()) title += QStringLiteral(" (%1)").arg(to_qt(unit));
  for (qsizetype index = 0; !one_unit && index < legend.names.size(); ++index) {
    const std::string& own = series.y[static_cast<std::size_t>(index)].unit;
    if (!own.empty()) legend.names[index] += QStringLiteral(" (%1)").arg(to_qt(own));
  }
  legend.title =
      series.x.formula == "t" ? title : Legend::tr("%1 against %2").arg(title, quantity_words(world, series.x.formula));
  return legend;
}

}  // namespace fb
