#pragma once

#include <algorithm>
#include <vector>

#include "formula/input_error.h"
#include "formula/text.h"
#include "io/json_values.h"

namespace fb {

/// The members of one object, found by key in any letter case.
class Members {
 public:
  explicit Members(const Json& json) {
    if (!json.is_object()) refuse_value(json, "keys and values in curly brackets");
    for (const auto& member : json.get_ref<const Json::object_t&>()) left_.push_back(&member);
  }

  // Null if there is none.
  const Json* take(std::string_view key) {
    asked_.push_back(key);
    const auto matches = [key](const Member* member) { return equal_ignoring_case(member->first, key); };
    const auto found = std::ranges::find_if(left_, matches);
    if (found == left_.end()) return nullptr;
    const Json* value = &(*found)->second;
    if (std::erase_if(left_, matches) > 1) throw InputError("The key " + in_quotes(key) + " appears twice.");
    return value;
  }

  // Calls read(value) if the key is there, and names the key in its errors.
  template <class Read>
  void read(std::string_view key, const Read& read_member) {
    if (const Json* value = take(key)) at_place(std::string(key), [&] { read_member(*value); });
  }

  void refuse_rest() const {
    if (left_.empty()) return;
    const std::string& key = left_.front()->first;
    const std::vector<std::string> known(asked_.begin(), asked_.end());
    throw InputError("Unknown key " + in_quotes(key) + "." + did_you_mean(key, known) +
                     " If it is spelt right, the file may come from a newer release of Freebody.");
  }

  // For a key that is missing: points out one that may be a slip for it.
  [[nodiscard]] std::string slip_for(const std::string& key) const {
    for (const Member* member : left_) {
      const std::string suggestion = did_you_mean(member->first, std::span(&key, 1));
      if (!suggestion.empty()) return " It has " + in_quotes(member->first) + "." + suggestion;
    }
    return "";
  }

  void move_rest_to(Json::object_t& object) const {
    for (const Member* member : left_) object.push_back(*member);
  }

 private:
  using Member = Json::object_t::value_type;
  std::vector<const Member*> left_;
  std::vector<std::string_view> asked_;
};

}  // namespace fb
