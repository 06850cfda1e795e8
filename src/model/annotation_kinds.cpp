#include "model/fields.h"
#include "model/kinds.h"

namespace fb {
namespace {

Descriptor annotation_kind(std::string_view key, std::string_view label, std::string_view help,
                           std::vector<Field> fields) {
  fields.insert(fields.begin(), field::name());
  return {.section = Section::Annotations,
          .key = key,
          .label = label,
          .help = help,
          .fields = std::move(fields),
          .since = 2};
}

Field place_field() {
  return field::required(
      field::of_type(FieldType::OneEnd, key::at, "At", "A body, a mark or a fixed point.", dimension::length));
}

}  // namespace

const Descriptor& ruler_kind() {
  static const Descriptor kind =
      annotation_kind("ruler", "Ruler", "The distance between two ends.",
                      {field::required(field::of_type(FieldType::Pair, key::between, "Between",
                                                      "Bodies, marks or fixed points.", dimension::length))});
  return kind;
}

const Descriptor& protractor_kind() {
  static const Descriptor kind =
      annotation_kind("protractor", "Protractor", "The angle at the middle one of three ends.",
                      {field::required(field::of_type(FieldType::Route, key::through, "Through",
                                                      "One arm, the vertex, and the other arm.", dimension::length))});
  return kind;
}

const Descriptor& target_kind() {
  static const Descriptor kind =
      annotation_kind("target", "Target", "A place to aim at. Solve finds the throw that hits it.", {place_field()});
  return kind;
}

const Descriptor& note_kind() {
  static const Descriptor kind = annotation_kind(
      "note", "Note", "Words on the figure.",
      {field::required(field::of_type(FieldType::Text, key::text, "Text", "The words that it shows.")), place_field()});
  return kind;
}

}  // namespace fb
