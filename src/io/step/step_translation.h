#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "io/json_text.h"
#include "io/step/step_items.h"

namespace fb {

/// A Step file on its way to becoming the JSON of a world.
class StepTranslation {
 public:
  explicit StepTranslation(std::vector<StepItem> all_items);

  [[nodiscard]] std::vector<const StepItem*> all_of(const std::string& kind) const;
  [[nodiscard]] bool has_collisions() const { return !all_of("GJKCollisionSolver").empty(); }
  /// The item whose id is in this property. Null for 0, which attaches to the background.
  [[nodiscard]] const StepItem* linked(const StepItem& item, const std::string& property) const;

  /// A valid name that nothing else has, as near to `wish` as may be.
  std::string claim_name(const std::string& wish);
  /// Appends an entry that is named after `item` to a list of the world, and returns it.
  Json& add_part(const std::string& list, const StepItem& item);
  /// The name that add_part gave; empty if the item has no part.
  [[nodiscard]] std::string name_of(const StepItem& item) const;

  [[nodiscard]] bool is_wall(const StepItem& item) const { return walls_.contains(&item); }

  /// A number or a vector of an item. Where a Controller sets it, it is a parameter with that slider.
  Json adjustable_number(const StepItem& item, const std::string& property);
  Json adjustable_vector(const StepItem& item, const std::string& property);
  [[nodiscard]] bool became_slider(const StepItem& controller) const { return sliders_.contains(&controller); }

  void leave_out(const StepItem& item, const std::string& why) { left_out.push_back(item.label() + ": " + why); }

  const std::vector<StepItem> items;
  Json world = {{"freebody", 1}};
  Json parameters = Json::object();  ///< kept apart, as a new key of `world` would move the part being filled in
  std::vector<std::string> left_out;

 private:
  /// An item's id, a property, and the index of a component or −1.
  using Setting = std::tuple<std::string, std::string, std::string>;

  Json adjustable(const StepItem& item, const std::string& property, int component, double value);

  std::map<std::string, const StepItem*> by_id_;
  std::map<Setting, const StepItem*> controllers_;
  std::map<const StepItem*, std::string> sliders_;  ///< a controller's parameter
  std::map<const StepItem*, std::string> names_;
  std::set<const StepItem*> walls_;
  std::map<std::string, int> claims_;  ///< how often each name has been wished for
};

bool is_step_particle(const StepItem& item);
/// A spring or a stick.
bool is_step_link(const StepItem& item);

/// Bodies, walls, links and fields. Throws InputError for whatever would move otherwise than it does in Step.
void translate_physics(StepTranslation& step);

/// Graphs, meters, tracers and notes, once the physics is there. It leaves out what has no counterpart.
void translate_displays(StepTranslation& step);

}  // namespace fb
