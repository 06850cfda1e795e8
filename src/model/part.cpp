#include "model/part.h"

#include <algorithm>
#include <stdexcept>

#include "model/kinds.h"

namespace fb {

Part::Part(const Descriptor& kind) : kind_(&kind), entries_(std::make_shared<const Entries>()) {}

const std::string& Part::name() const {
  static const std::string none;
  const std::string* found = std::get_if<std::string>(given(key::name.name));
  return found != nullptr ? *found : none;
}

const Value* Part::given(std::string_view key) const {
  for (const auto& [field, stored] : *entries_) {
    if (field->key == key) return &stored;
  }
  return nullptr;
}

const Value* Part::value(std::string_view key) const {
  if (const Value* stored = given(key)) return stored;
  const Field* field = kind_->field(key);
  return field != nullptr && field->fallback ? &*field->fallback : nullptr;
}

void Part::set_value(std::string_view key, Value value) {
  const Field* field = kind_->field(key);
  if (field == nullptr) throw std::logic_error(std::string(kind_->key) + " has no field " + std::string(key));
  Entries entries = *entries_;
  std::erase_if(entries, [&](const auto& entry) {
    return (field->type == FieldType::Vector && owner_of(entry.first->key) == key) ||
           (entry.first->type == FieldType::Vector && entry.first->key == owner_of(key));
  });
  const auto place = std::ranges::lower_bound(entries, field, {}, &Entries::value_type::first);
  if (place != entries.end() && place->first == field) {
    place->second = std::move(value);
  } else {
    entries.emplace(place, field, std::move(value));
  }
  entries_ = std::make_shared<const Entries>(std::move(entries));
}

void Part::reset(std::string_view key) {
  Entries entries = *entries_;
  std::erase_if(entries, [key](const auto& entry) { return entry.first->key == key; });
  entries_ = std::make_shared<const Entries>(std::move(entries));
}

bool Part::has_members_of(std::string_view key) const {
  return std::ranges::any_of(*entries_, [key](const auto& entry) { return owner_of(entry.first->key) == key; });
}

void Part::reset_members_of(std::string_view key) {
  if (!has_members_of(key)) return;
  Entries entries = *entries_;
  std::erase_if(entries, [key](const auto& entry) { return owner_of(entry.first->key) == key; });
  entries_ = std::make_shared<const Entries>(std::move(entries));
}

bool operator==(const Part& a, const Part& b) {
  return a.kind_ == b.kind_ && (a.entries_ == b.entries_ || *a.entries_ == *b.entries_);
}

}  // namespace fb
