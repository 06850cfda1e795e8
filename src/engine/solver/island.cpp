#include "engine/solver/island.h"

#include <algorithm>
#include <numbers>

#include "numerics/tolerances.h"

namespace fb {

Buffer<Triple> Island::inverse_masses(double time) const {
  Buffer<Triple> masses(bodies_.size());
  std::ranges::transform(bodies_, masses.begin(), [&](const Body& body) {
    const double of_centre = system_->inverse_mass_at(body.centre != none ? body.centre : body.angle, time);
    return Triple{of_centre, of_centre, body.angle != none ? system_->inverse_mass_at(body.angle, time) : of_centre};
  });
  return masses;
}

void Island::write_terms() {
  if (loses_mass_) rows_.set_inverse_masses(inverse_masses(points.front().time));
  const std::span<BlockTerm> terms = rows_.terms;
  std::ranges::fill(terms, BlockTerm{});
  const Target* target = targets_.data();
  for (const ContactPoint& point : points) {
    const bool is_second = seat_of(point).row % 2 == 1;
    const bool has_whole_block = !seat_of(point).shares_a_block;
    const auto entries = [&](double normal, double tangent) {
      return has_whole_block ? Pair{normal, tangent} : (is_second ? Pair{0, normal} : Pair{normal, 0});
    };
    for (const Term& term : point.rows.terms) {
      const auto [index, is_angle] = *target++;
      if (index == none) continue;
      (is_angle ? terms[index].arc : terms[index].x) += entries(term.normal.x, term.tangent.x);
      if (!is_angle) terms[index].y += entries(term.normal.y, term.tangent.y);
    }
  }
  has_terms_ = true;
}

// Nodes that are not free only add their known motion to the bias.
void Island::write_modes(std::span<const Vec2> u, Pushes pushes) {
  if (!has_terms_) write_terms();
  for (ContactPoint& point : points) {
    const Seat& seat = seat_of(point);
    const bool has_normal = point.mode.closed && !point.law.is_soft();
    const bool sticks = point.mode.closed && point.mode.friction == FrictionMode::Stuck;
    point.normal_row = has_normal ? std::optional<std::size_t>(seat.row) : std::nullopt;
    point.stick_row = sticks ? std::optional<std::size_t>(seat.row + 1) : std::nullopt;
    Pair bias{point.rows.normal_bias, point.rows.tangent_bias};
    if (seat.has_fixed_nodes && !u.empty()) {
      for (const Term& term : point.rows.terms) {
        if (!system_->is_free(term.node)) bias += Pair{dot(term.normal, u[term.node]), dot(term.tangent, u[term.node])};
      }
    }
    BlockMode& mode = rows_.modes[seat.row / 2];
    if (seat.row % 2 == 1) {
      mode.held[1] = has_normal ? 1 : 0;
      rows_.bias[seat.row / 2][1] = has_normal ? bias[0] : 0;
      continue;
    }
    mode = {Pair{has_normal ? 1.0 : 0.0, sticks ? 1.0 : 0.0},
            has_normal && pushes == Pushes::All ? point.friction_per_normal() : 0};
    rows_.bias[seat.row / 2] = Pair{has_normal ? bias[0] : 0, sticks ? bias[1] : 0};
  }
}

void Island::judge_rank() {
  write_modes({}, Pushes::GeometryOnly);
  rows_.judge_rank();
}

Buffer<Vec2> Island::share_of(std::span<const Vec2> u) const {
  Buffer<Vec2> share(free_nodes_.size());
  for (std::size_t i = 0; i < share.size(); ++i) share[i] = u[free_nodes_[i]];
  return share;
}

void Island::put_back(std::span<const Vec2> share, std::span<Vec2> u) const {
  for (std::size_t i = 0; i < share.size(); ++i) u[free_nodes_[i]] = share[i];
}

// It is weighted by mass, so that a light body cannot inflate it.
double Island::mean_size(std::span<const Triple> motions) const {
  double mass = 0;
  double momentum = 0;
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    mass += bodies_[i].mass + bodies_[i].angle_mass;
    momentum += bodies_[i].mass * motions[i].extent_of_centre() + bodies_[i].angle_mass * std::abs(motions[i].arc);
  }
  return mass > 0 ? momentum / mass : 0;
}

void Island::solve(std::span<Vec2> u, Pushes pushes, Holding holding) {
  for (ContactPoint& point : points) {
    point.force = {};
    if (!point.law.is_soft() || !point.mode.closed || pushes != Pushes::All) continue;
    point.force.normal = -point.law.stiffness * point.rows.gap - point.law.damping * point.rows.parting;
    point.push(*system_, {point.force.normal, point.friction_per_normal() * point.force.normal}, u);
  }
  unconstrained_.resize(bodies_.size());
  std::ranges::transform(bodies_, unconstrained_.begin(), [&](const Body& body) {
    const Vec2 centre = body.centre != none ? u[body.centre] : Vec2{};
    return Triple{centre.x, centre.y, body.angle != none ? u[body.angle].x : 0};
  });
  constrained_ = unconstrained_;
  write_modes(u, pushes);
  const double given_scale = mean_size(unconstrained_);
  rows_.solve(constrained_, given_scale, holding);
  read_forces(given_scale);
  // What is left when forces cancel is rounding error. Dropping it keeps a body at rest exactly so.
  const auto is_noise = [&](double left, double given) {
    return left < tolerance::row_residual * std::min(given, motion_scale_);
  };
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    const Triple& left = constrained_[i];
    const Triple& given = unconstrained_[i];
    if (bodies_[i].centre != none)
      u[bodies_[i].centre] =
          is_noise(left.extent_of_centre(), given.extent_of_centre()) ? Vec2{} : Vec2{left.x, left.y};
    if (bodies_[i].angle != none)
      u[bodies_[i].angle].x = is_noise(std::abs(left.arc), std::abs(given.arc)) ? 0 : left.arc;
  }
}

void Island::read_forces(double given_scale) {
  double scale = given_scale;
  for (const Triple& each : constrained_) scale = std::max(scale, each.extent());
  motion_scale_ = scale;
  body_forces_.resize(bodies_.size());
  for (std::size_t i = 0; i < bodies_.size(); ++i) {
    const Body& body = bodies_[i];
    const Triple& given = unconstrained_[i];
    body_forces_[i] = std::min(body.centre != none ? body.mass * std::max(given.extent_of_centre(), scale) : infinity,
                               body.angle != none ? body.angle_mass * std::max(std::abs(given.arc), scale) : infinity);
  }
  const std::span<const TermPlace> places = rows_.places();
  double sum = 0;
  for (ContactPoint& point : points) {
    const double normal = point.normal_row ? rows_.multiplier(*point.normal_row) : point.force.normal;
    const double friction = point.stick_row ? rows_.multiplier(*point.stick_row) : point.friction_per_normal() * normal;
    point.force = {normal, friction};
    const double size = std::abs(normal) + std::abs(friction);
    sum += size;
    const Seat& seat = seat_of(point);
    for (Index term = seat.first_term; term < seat.end_of_terms; ++term)
      body_forces_[places[term].body] = std::max(body_forces_[places[term].body], size);
  }
  has_finite_forces_ = std::isfinite(sum);
}

double Island::force_scale(const ContactPoint& point) const {
  const Seat& seat = seat_of(point);
  double least = infinity;
  for (Index term = seat.first_term; term < seat.end_of_terms; ++term)
    least = std::min(least, body_forces_[rows_.places()[term].body]);
  return std::isinf(least) ? 0 : least;
}

ContactForce Island::strained_force(const ContactPoint& point) const {
  if (!rows_.has_dependent_rows()) return point.force;
  const double noise = tolerance::acceptable_breach * motion_scale_;
  return {point.normal_row ? rows_.strained_multiplier(*point.normal_row, noise) : point.force.normal,
          point.stick_row ? rows_.strained_multiplier(*point.stick_row, noise) : point.force.friction};
}

// The pushes are uneven, so that they do not cancel at a point that is free.
void Island::keep_slipping(std::vector<ContactPoint*>& some, double least_share) {
  const Buffer<Triple> weights = inverse_masses(points.front().time);
  const auto sum_over = [&](const ContactPoint* point, const auto& value) {
    double sum = 0;
    for (Index term = seat_of(*point).first_term; term < seat_of(*point).end_of_terms; ++term)
      sum += value(rows_.terms[term], rows_.places()[term].body);
    return sum;
  };
  const auto moved_by = [&](const BlockTerm& term, std::size_t body) {
    return Triple{weights[body].x * term.x[1], weights[body].y * term.y[1], weights[body].arc * term.arc[1]};
  };
  const auto mobility = [&](const BlockTerm& term, std::size_t body) { return term.times(moved_by(term, body))[1]; };
  Buffer<Triple> response(bodies_.size());
  double uneven = 0;
  for (const ContactPoint* point : some) {
    const double own_mobility = sum_over(point, mobility);
    if (own_mobility == 0) continue;  // Its bodies can only turn, about a point on its tangent.
    const double push = (1 + uneven) / own_mobility;
    uneven = std::fmod(uneven + std::numbers::phi, 1);
    for (Index term = seat_of(*point).first_term; term < seat_of(*point).end_of_terms; ++term) {
      const std::size_t body = rows_.places()[term].body;
      const Triple own = moved_by(rows_.terms[term], body);
      response[body] = {response[body].x + push * own.x, response[body].y + push * own.y,
                        response[body].arc + push * own.arc};
    }
  }
  std::ranges::fill(rows_.bias, Pair{});
  rows_.solve(response, mean_size(response), Holding::Rigid);
  const auto slip = [&](const BlockTerm& term, std::size_t body) { return term.times(response[body])[1]; };
  std::erase_if(some, [&](const ContactPoint* point) { return !(std::abs(sum_over(point, slip)) > least_share); });
}

// In a pile most are held, which one solve shows.
std::vector<ContactPoint*> Island::free_to_slip(std::vector<ContactPoint*> some) {
  if (some.size() > 1) keep_slipping(some, tolerance::hindered_together);
  std::erase_if(some, [&](ContactPoint* point) {
    std::vector alone{point};
    keep_slipping(alone, tolerance::hindered_slip);
    return alone.empty();
  });
  return some;
}

}  // namespace fb
