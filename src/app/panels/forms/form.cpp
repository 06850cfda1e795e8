#include "app/panels/forms/form.h"

#include "app/document/document.h"
#include "app/panels/forms/field_row.h"
#include "app/panels/forms/field_rules.h"
#include "app/style/label.h"
#include "app/style/list_row.h"

namespace fb {
namespace {

template <class Filter>
std::vector<QWidget*> rows_where(Page& page, std::initializer_list<PartRef> parts, Filter wanted) {
  std::vector<QWidget*> rows;
  for (const PartRef ref : parts) {
    const Part& part = page.document().world().part(ref);
    for (const Field& field : part.kind().fields) {
      if (is_relevant(part, field) && wanted(part, field)) rows.push_back(field_row(page, ref, field));
    }
  }
  return rows;
}

QString list_shape(const Value* value) {
  if (const auto* texts = std::get_if<Texts>(value)) return QString::number(texts->size());
  if (const auto* points = std::get_if<Points>(value)) return QString::number(points->size());
  QString shape;
  if (const auto* ends = std::get_if<Ends>(value)) {
    for (const End& end : *ends)
      shape += (std::holds_alternative<Point>(end) ? QString() : to_qt(std::get<std::string>(end))) + u',';
  }
  return shape;
}

}  // namespace

void add_main_fields(Page& page, std::initializer_list<PartRef> parts) {
  const auto is_main = [](const Part& part, const Field& field) { return !is_rarely_used(part, field); };
  for (QWidget* row : rows_where(page, parts, is_main)) page.add(row);
}

void add_folded_fields(Page& page, std::initializer_list<PartRef> parts, std::string_view shown_elsewhere) {
  const auto rows = rows_where(page, parts, [shown_elsewhere](const Part& part, const Field& field) {
    return is_rarely_used(part, field) && field.key != shown_elsewhere;
  });
  if (rows.empty()) return;
  auto* opener = new ListRow(Page::tr("More settings"));
  QWidget* fold = stacked(rows);
  page.add_flush(opener);
  page.add(fold);
  const auto show_fold = [&page, opener, fold] {
    fold->setVisible(page.is_unfolded());
    opener->set_end_icon(page.is_unfolded() ? Icon::Up : Icon::Down);
  };
  QObject::connect(opener, &ListRow::clicked, fold, [&page, show_fold] {
    page.set_unfolded(!page.is_unfolded());
    show_fold();
  });
  show_fold();
}

QStringList form_shape(const Part& part) {
  QStringList shape;
  for (const Field& field : part.kind().fields) {
    if (is_relevant(part, field)) shape << to_qt(field.key) << list_shape(part.value(field.key));
  }
  return shape;
}

}  // namespace fb
