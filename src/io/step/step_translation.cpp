#include "io/step/step_translation.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "formula/characters.h"
#include "formula/text.h"

namespace fb {
namespace {

/// "left wall" gives "left_wall".
std::string nearest_name(std::string_view wish) {
  std::string name;
  while (!wish.empty()) {
    const std::size_t length = is_digit(wish.front()) ? 1 : name_length(wish);
    if (length > 0) name += wish.substr(0, length);
    if (length == 0 && !name.ends_with('_')) name += '_';
    wish.remove_prefix(length > 0 ? length : first_characters(wish, 1).size());
  }
  return is_valid_name(name) && !is_reserved_name(name) ? name : "_" + name;
}

}  // namespace

bool is_step_particle(const StepItem& item) {
  return item.kind == "Particle" || item.kind == "ChargedParticle" || item.kind == "SoftBodyParticle" ||
         item.kind == "GasParticle";
}

bool is_step_link(const StepItem& item) {
  return item.kind == "Spring" || item.kind == "SoftBodySpring" || item.kind == "Stick";
}

StepTranslation::StepTranslation(std::vector<StepItem> all_items) : items(std::move(all_items)) {
  for (const StepItem& item : items) {
    if (!item.id.empty() && !by_id_.emplace(item.id, &item).second)
      throw item.error("Something else has the id " + in_quotes(item.id) + " too.");
    if (item.kind == "Controller")
      controllers_.emplace(Setting{item.text("object"), item.text("property"), item.text("index")}, &item);
  }
  // A part may not share its name with a constant or with a quantity of a body.
  for (const char* word : {"G", "e", "gravity", "gravitation", "normal", "friction", "thrust", "net"})
    claims_[word] = 1;
}

std::vector<const StepItem*> StepTranslation::all_of(const std::string& kind) const {
  std::vector<const StepItem*> found;
  for (const StepItem& item : items) {
    if (item.kind == kind) found.push_back(&item);
  }
  return found;
}

const StepItem* StepTranslation::linked(const StepItem& item, const std::string& property) const {
  const std::string id = item.text(property);
  if (id == "0") return nullptr;
  const auto found = by_id_.find(id);
  if (found == by_id_.end())
    throw item.error("Its " + property + " is " + in_quotes(id) + ", but nothing has that id.");
  return found->second;
}

std::string StepTranslation::claim_name(const std::string& wish) {
  const std::string base = nearest_name(wish);
  std::string name = base;
  while (claims_.contains(name)) name = base + "_" + std::to_string(++claims_[base]);
  claims_[name] = 1;
  return name;
}

Json& StepTranslation::add_part(const std::string& list, const StepItem& item) {
  const std::string name = claim_name(item.text("name").empty() ? item.kind + item.id : item.text("name"));
  names_[&item] = name;
  if (list == "tracks") walls_.insert(&item);
  return world[list].emplace_back(Json{{"name", name}});
}

std::string StepTranslation::name_of(const StepItem& item) const {
  const auto found = names_.find(&item);
  return found == names_.end() ? std::string() : found->second;
}

Json StepTranslation::adjustable(const StepItem& item, const std::string& property, int component, double value) {
  if (!std::isfinite(value)) throw item.error("Its " + property + " is infinite.");
  const auto found = controllers_.find({item.id, property, std::to_string(component)});
  if (found == controllers_.end()) return value;
  const Vec2 limits = found->second->vector("limits");
  if (limits.x >= limits.y) return value;
  std::string& name = sliders_[found->second];
  const std::string axis = component == 0 ? "_x" : "_y";
  if (name.empty()) name = claim_name(property + (component < 0 ? "" : axis));
  parameters[name] = {{"value", value}, {"min", std::min(limits.x, value)}, {"max", std::max(limits.y, value)}};
  return name;
}

Json StepTranslation::adjustable_number(const StepItem& item, const std::string& property) {
  return adjustable(item, property, -1, item.number(property));
}

Json StepTranslation::adjustable_vector(const StepItem& item, const std::string& property) {
  const Vec2 value = item.vector(property);
  return Json::array({adjustable(item, property, 0, value.x), adjustable(item, property, 1, value.y)});
}

}  // namespace fb
