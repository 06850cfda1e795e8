#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <vector>

#include "app/platform/reply.h"

namespace fb {

/// Calls `ask(item, reply)` for each item. Once all have replied, gives the results that there are, in the items'
/// order.
template <class Result, class Items, class Ask>
void gather(const Items& items, const Ask& ask, const Reply<std::vector<Result>>& reply) {
  if (items.empty()) return reply({});
  struct Gathering {
    std::vector<std::optional<Result>> answers;
    std::size_t answered = 0;
  };
  const auto gathering = std::make_shared<Gathering>();
  gathering->answers.resize(items.size());
  for (std::size_t index = 0; index < gathering->answers.size(); ++index) {
    const auto take = [gathering, index, reply](const std::optional<Result>& answer) {
      gathering->answers[index] = answer;
      if (++gathering->answered < gathering->answers.size()) return;
      std::vector<Result> results;
      for (std::optional<Result>& result : gathering->answers) {
        if (result) results.push_back(std::move(*result));
      }
      reply(results);
    };
    ask(items[index], Reply<std::optional<Result>>(reply.context(), take));
  }
}

}  // namespace fb
