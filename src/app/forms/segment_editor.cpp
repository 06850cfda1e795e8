#include <numbers>
#include "app/forms/field_row.h"
#include "app/forms/list_editors.h"
#include "app/forms/list_rows.h"
#include "app/forms/number_editors.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "document/follow_parameters.h"
#include "document/round_numbers.h"
#include "model/segments.h"

namespace fb {
namespace {

QWidget* member_row(const FieldBinding& list, std::size_t index, const SegmentMember& member) {
  const FieldBinding own(list.page(), list.subject(), member.field, list.reason());
  const Access<Scalar> access{[list, index, &member] { return list.get<Segments>().at(index).*member.number; },
                              [list, index, &member](const std::optional<Scalar>& value) {
                                Segment segment = list.get<Segments>().at(index);
                                segment.*member.number = value;
                                return list.try_set(list_with<Segments>(list, index, segment));
                              }};
  return captioned(own.label(), scalar_editor(own, item_name(own, index), access));
}

QWidget* segment_rows(const FieldBinding& list, std::size_t index) {
  const bool is_arc = list.get<Segments>().at(index).radius.has_value();
  std::vector<QWidget*> rows{make_label(
      (is_arc ? FieldBinding::tr("%1 · Arc") : FieldBinding::tr("%1 · Line")).arg(index + 1), TextRole::Heading)};
  for (const SegmentMember& member : segment_members()) {
    if (member.number == &Segment::angle || (member.number != &Segment::length) == is_arc)
      rows.push_back(member_row(list, index, member));
  }
  return stacked(rows);
}

}  // namespace

QWidget* segments_editor(const FieldBinding& binding) {
  const auto rows = item_rows<Segments>(binding, 1, [&](std::size_t index) { return segment_rows(binding, index); });
  return with_add_button(rows, FieldBinding::tr("Add a segment"), [binding](Button& anchor) {
    offer_choices(
        anchor, {FieldBinding::tr("Line"), FieldBinding::tr("Arc to the left"), FieldBinding::tr("Arc to the right")},
        -1, [binding](int choice) {
          const LaidSegment last = laid_segments(ParameterValues(binding.world()), binding.part()).back();
          const double size = round_down(last.size);
          auto segments = binding.get<Segments>();
          segments.push_back(
              choice == 0
                  ? Segment{.length = size}
                  : Segment{.radius = size,
                            .to = as_typed(last.to + (choice == 1 ? 1 : -1) * std::numbers::pi / 2, dimension::angle)});
          binding.set(segments);
        });
  });
}

}  // namespace fb
