#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>

#include "geometry/vec2.h"

namespace fb {

/// One node's entries in the Jacobian of a gap and, for a contact, of its slip.
struct Term {
  std::size_t node = 0;
  Vec2 normal;
  Vec2 tangent;
  Vec2 arm;  ///< where on a body it acts, for diagrams
};

/// One scalar condition on the positions, gap = 0 or gap ≥ 0, at one instant:
///   gap′ = Σ normal·v        gap″ = Σ normal·a + normal_bias
/// Its force λ pushes each node with λ·normal. A gap is a length, so that every λ is a force.
struct Row {
  boost::container::small_vector<Term, 4> terms;
  double gap = 0;
  double normal_bias = 0;
  double size = 0;  ///< a length typical of what it joins, by which the gap is judged

  // In place: copying a term that has just been put together stalls the processor.
  BOOST_FORCEINLINE void add_term(std::size_t node, Vec2 normal, Vec2 tangent = {}, Vec2 arm = {}) {
    Term& term = terms.emplace_back();
    term.node = node;
    term.normal = normal;
    term.tangent = tangent;
    term.arm = arm;
  }
};

}  // namespace fb
