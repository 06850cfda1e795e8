#include "app/features/tools/tag_entry.h"

#include <QApplication>
#include <algorithm>

#include "app/forms/entry.h"
#include "app/forms/entry_text.h"
#include "app/forms/new_parameter.h"
#include "app/style/label.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "document/follow_parameters.h"

namespace fb {
namespace {

const Field& field_of(const Tag& tag) {
  if (!tag.dimension) return *body_kind().field(body_key::mass.name);
  const TrackMeasure measure = tag.dimension->measure;
  return segment_members().at(measure == TrackMeasure::Length ? 0 : (measure == TrackMeasure::Radius ? 1 : 2)).field;
}

QString name_of(const Tag& tag) {
  if (!tag.dimension) return Entry::tr("Mass on the figure");
  if (tag.dimension->measure == TrackMeasure::Slope) return Entry::tr("Slope on the figure");
  return tag.dimension->measure == TrackMeasure::Length ? Entry::tr("Length on the figure")
                                                        : Entry::tr("Radius on the figure");
}

// A number that has a slider moves it.
void give(World& world, const Tag& tag, const Scalar& value) {
  if (tag.dimension) return set_dimension(world, tag.part.index, *tag.dimension, value);
  Part& body = world.part(tag.part);
  const auto* number = std::get_if<double>(&value);
  body.set(body_key::mass,
           number != nullptr ? dragged_to(world, body.get(body_key::mass), *number, dimension::mass) : value);
}

}  // namespace

void type_over_tag(QWidget& stage, Document& document, const Tag& tag, const std::function<void(const QString&)>& say) {
  const Field& field = field_of(tag);
  const EntryUnit unit = entry_unit(field.unit, document.world().units());
  const double value =
      tag.dimension ? tag.dimension->value
                    : ParameterValues(document.world()).evaluate(document.world().part(tag.part), body_key::mass);
  auto* entry = new Entry(name_of(tag), Entry::Content::Formula, &stage);
  entry->set_unit(to_qt(unit.symbol));
  entry->show_value(entry_text(value, unit));
  entry->on_commit([&document, tag, unit, say, entry](const QString& typed) {
    auto error = document.edit(Entry::tr("Change a number on the figure"),
                               [&](World& world) { give(world, tag, parse_entry(typed, unit, world)); });
    if (error && !entry->hasFocus()) say(reason_of(*error));
    return error;
  });
  FormulaHelp help = number_help(document, [unit] { return EntryUnit(unit); });
  help.make_parameter = [&document, &field, tag, unit, say](const QString& typed) {
    const auto error = document.edit(Entry::tr("Make a parameter"), [&](World& world) {
      world.parameters.push_back(
          new_parameter(world, world.part(tag.part), field, {}, parse_entry(typed, unit, world)));
      give(world, tag, world.parameters.back().name);
    });
    if (error) return say(reason_of(*error));
    // The sliders head the form of the world.
    document.select(std::nullopt);
  };
  entry->set_help(help);

  QRect box(0, 0, 124, touch_target);
  box.moveCenter(tag.box.center().toPoint());
  entry->setGeometry(box.translated(std::clamp(box.x(), 0, std::max(0, stage.width() - box.width())) - box.x(),
                                    std::clamp(box.y(), 0, std::max(0, stage.height() - box.height())) - box.y()));
  entry->show();
  entry->start_typing();
  const auto put_away = [entry] {
    entry->hide();
    entry->deleteLater();
  };
  QObject::connect(qApp, &QApplication::focusChanged, entry, [entry, put_away](QWidget* /*old*/, QWidget* now) {
    if (now != entry) put_away();
  });
  // The tag holds the index of its part.
  QObject::connect(&document.history(), &UndoHistory::moved, entry, put_away, Qt::QueuedConnection);
  QObject::connect(&document, &Document::opened, entry, put_away);
}

}  // namespace fb
