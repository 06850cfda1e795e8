#include "document/pair_edits.h"

#include <algorithm>

namespace fb {
namespace {

bool is_about(const PairRule& rule, const std::string& first, const std::string& second) {
  return std::minmax(rule.first, rule.second) == std::minmax(first, second);
}

}  // namespace

bool passes_through(const World& world, const std::string& first, const std::string& second) {
  return std::ranges::any_of(world.settings.get(settings_key::collision_pairs),
                             [&](const PairRule& rule) { return !rule.collides && is_about(rule, first, second); });
}

void set_pair_rule(World& world, const PairRule& rule) {
  PairRules rules = world.settings.get(settings_key::collision_pairs);
  std::erase_if(rules, [&](const PairRule& other) { return is_about(other, rule.first, rule.second); });
  rules.push_back(rule);
  world.settings.set(settings_key::collisions, true).set(settings_key::collision_pairs, rules);
}

}  // namespace fb
