#include "app/forms/form.h"

#include <algorithm>

#include "app/forms/field_row.h"
#include "app/style/label.h"
#include "document/document.h"

namespace fb {
namespace {

QString list_shape(const Value* value) {
  if (const auto* texts = std::get_if<Texts>(value)) return QString::number(texts->size());
  if (const auto* points = std::get_if<Points>(value)) return QString::number(points->size());
  if (const auto* marks = std::get_if<Marks>(value)) return QString::number(marks->size());
  if (const auto* rules = std::get_if<PairRules>(value)) return QString::number(rules->size());
  if (const auto* segments = std::get_if<Segments>(value)) {
    QString kinds;
    for (const Segment& each : *segments) kinds += each.radius ? u'a' : u'l';
    return kinds;
  }
  if (const auto* assignments = std::get_if<Assignments>(value)) {
    QString targets;
    for (const Assignment& each : *assignments) targets += to_qt(each.target) + u' ';
    return targets;
  }
  const auto* ends = std::get_if<Ends>(value);
  return ends != nullptr ? QString::number(ends->size()) : QString();
}

}  // namespace

std::vector<QWidget*> field_rows(Page& page, std::initializer_list<PartRef> parts, FieldGroup group) {
  std::vector<QWidget*> rows;
  for (const PartRef ref : parts) {
    const FormSubject subject = subject_in_world(page, ref);
    const Part& part = subject.part();
    for (const Field& field : part.kind().fields) {
      if (is_relevant(part, field) && group_of(part, field) == group) rows.push_back(field_row(page, subject, field));
    }
  }
  return rows;
}

void add_main_fields(Page& page, std::initializer_list<PartRef> parts) {
  for (QWidget* row : field_rows(page, parts, FieldGroup::Main)) page.add(row);
}

void add_folded_fields(Page& page, PartRef part, const std::function<QWidget*()>& more) {
  const Part& held = page.document().world().part(part);
  const auto add = [&](FieldGroup group, const QString& title, const std::function<QWidget*()>& last) {
    const auto belongs = [&](const Field& field) { return is_relevant(held, field) && group_of(held, field) == group; };
    if (std::ranges::none_of(held.kind().fields, belongs)) return;
    page.add_fold(title, [&page, part, group, last] {
      std::vector<QWidget*> rows = field_rows(page, {part}, group);
      if (last) rows.push_back(last());
      return stacked(rows);
    });
  };
  add(FieldGroup::More, Page::tr("More settings"), more);
  add(FieldGroup::Appearance, Page::tr("Appearance"), {});
  add(FieldGroup::Camera, Page::tr("View and timeline"), {});
}

void add_draft_fields(Page& page, const FormSubject& draft) {
  for (const Field& field : draft.part().kind().fields) page.add(field_row(page, draft, field));
}

QStringList form_shape(const Part& part) {
  QStringList shape;
  for (const Field& field : part.kind().fields) {
    if (is_relevant(part, field))
      shape << to_qt(field.key) << list_shape(part.value(field.key))
            << QString::number(static_cast<int>(group_of(part, field)));
  }
  return shape;
}

}  // namespace fb
