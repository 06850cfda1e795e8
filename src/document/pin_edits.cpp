#include "document/pin_edits.h"

#include <algorithm>
#include <set>

#include "document/round_numbers.h"
#include "formula/input_error.h"
#include "model/edits.h"
#include "model/parameters.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

/// One end of a pin, as the world now has it.
struct PinEnd {
  std::optional<std::size_t> body;
  std::string mark;  ///< empty at the centre
  Vec2 arm;
  Vec2 position;
  Vec2 velocity;
};

Vec2 tidied(Vec2 vector) {
  const auto tidy = [&](double part) {
    return without_rounding_error(std::abs(part) < 1e-14 * norm(vector) ? 0 : part);
  };
  return {tidy(vector.x), tidy(vector.y)};
}

bool differ(Vec2 a, Vec2 b) { return norm(a - b) > tolerance::touching * (norm(a) + norm(b)); }

class PinWalk {
 public:
  PinWalk(World& world, const Snapshot& start) : world_(world), start_(start), values_(world) {
    for (std::size_t index = 0; index < world.constraints.size(); ++index) {
      if (world.constraints[index].kind().key == "pin" && world.constraints[index].get(key::enabled))
        waiting_.push_back(index);
    }
  }

  void carry_from(std::size_t body) {
    placed_ = {body};
    walk([&](const PinEnd& from) { return from.body && placed_.contains(*from.body); },
         [&](std::size_t pin, std::size_t side, const PinEnd& from, const PinEnd& to) {
           if (!differ(from.position, to.position)) return;
           if (!to.body) return move_anchor(world_, {Section::Constraints, pin}, side, tidied(from.position));
           if (from.body == body && from.mark.empty() && !to.mark.empty()) return move_mark(to, from.position);
           move_body(world_, *to.body, tidied(from.position - to.arm));
         });
  }

  void close_from(std::size_t body) {
    const auto is_settled = [&](const PinEnd& end) {
      return !end.body || !moves_freely(world_.bodies[*end.body]) || placed_.contains(*end.body);
    };
    const auto close = [&](std::size_t /*pin*/, std::size_t /*side*/, const PinEnd& from, const PinEnd& to) {
      if (!to.body || is_settled(to)) return;
      if (differ(from.position, to.position)) move_body(world_, *to.body, tidied(from.position - to.arm));
      if (differ(from.velocity, to.velocity))
        set_velocity(world_, *to.body, tidied(vector_of(*to.body, body_key::velocity) + from.velocity - to.velocity));
    };
    walk(is_settled, close);
    placed_.insert(body);
    walk(is_settled, close);
  }

 private:
  // Takes each pin that has an end to start from. One whose ends are both placed closes a loop, and is left as it is.
  template <class IsSource, class Follow>
  void walk(const IsSource& is_source, const Follow& follow) {
    const auto takes = [&](std::size_t pin) {
      for (const std::size_t side : {0U, 1U}) {
        const PinEnd from = end_of(pin, 1 - side);
        if (!is_source(from)) continue;
        const PinEnd to = end_of(pin, side);
        if (!to.body || !placed_.contains(*to.body)) follow(pin, side, from, to);
        if (to.body) placed_.insert(*to.body);
        return true;
      }
      return false;
    };
    while (std::erase_if(waiting_, takes) > 0) continue;
  }

  [[nodiscard]] Vec2 vector_of(std::size_t body, Key<Point> key) const {
    const Part& part = world_.bodies[body];
    if (part.has(key) && !part.get(body_key::path)) return values_.evaluate(part, key);
    return key.name == body_key::position.name ? start_.bodies.at(body).position : start_.bodies.at(body).velocity;
  }

  [[nodiscard]] double angle_of(std::size_t body) const {
    const Part& part = world_.bodies[body];
    const bool is_given_elsewhere =
        part.has(body_key::path_angle) || (part.has(placing_key::on) && !part.has(body_key::angle));
    return is_given_elsewhere ? start_.bodies.at(body).angle : values_.evaluate(part, body_key::angle);
  }

  [[nodiscard]] PinEnd end_of(std::size_t pin, std::size_t side) const {
    const End end = ends_of(world_.constraints[pin]).at(side);
    if (const auto* point = std::get_if<Point>(&end)) return {.position = values_.evaluate(*point, dimension::length)};
    const std::size_t body = world_.find(body_at(end)).value_or(PartRef{}).index;
    const Part& part = world_.bodies[body];
    PinEnd found{body};
    for (const Mark& mark : part.get(body_key::marks)) {
      if (end != End(part.name() + "." + mark.name)) continue;
      found.mark = mark.name;
      found.arm = turned(values_.evaluate(mark.offset, dimension::length), angle_of(body));
    }
    const double spin = moves_freely(part) ? values_.evaluate(part, body_key::omega) : start_.bodies.at(body).spin;
    found.position = vector_of(body, body_key::position) + found.arm;
    found.velocity = vector_of(body, body_key::velocity) + spin * left_of(found.arm);
    return found;
  }

  void move_mark(const PinEnd& end, Vec2 position) {
    const std::size_t body = end.body.value_or(0);
    Marks marks = world_.bodies[body].get(body_key::marks);
    std::ranges::find(marks, end.mark, &Mark::name)->offset =
        to_point(tidied(turned(position - end.position + end.arm, -angle_of(body))));
    set_marks(world_, body, marks);
  }

  World& world_;
  const Snapshot& start_;
  ParameterValues values_;
  std::vector<std::size_t> waiting_;  ///< pins, among the constraints
  std::set<std::size_t> placed_;
};

}  // namespace

void carry_pins(World& world, const Snapshot& start, std::size_t body) { PinWalk(world, start).carry_from(body); }

void close_pins(World& world, const Snapshot& start, std::size_t body) { PinWalk(world, start).close_from(body); }

void restore_formulas_of_marks(World& world, const World& earlier) {
  const ParameterValues values(world);
  const auto restore = [&](Scalar& now, const Scalar& was) {
    try {
      if (!differ({values.evaluate(now, dimension::length), 0}, {values.evaluate(was, dimension::length), 0}))
        now = was;
    } catch (const InputError&) {
      return;  // Its parameter has gone.
    }
  };
  for (std::size_t body = 0; body < world.bodies.size(); ++body) {
    Marks marks = world.bodies[body].get(body_key::marks);
    const Marks before = earlier.bodies.at(body).get(body_key::marks);
    if (marks == before) continue;
    for (std::size_t index = 0; index < marks.size(); ++index) {
      restore(marks[index].offset.x, before.at(index).offset.x);
      restore(marks[index].offset.y, before.at(index).offset.y);
    }
    set_marks(world, body, marks);
  }
}

}  // namespace fb
