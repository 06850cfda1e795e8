#include "elements/constraints/link.h"

#include <array>

namespace fb {

LinkLength::LinkLength(PartReader& reader, double as_drawn)
    : start_(reader.optional_number(key::length).value_or(as_drawn)) {
  if (const std::optional<Expression> formula = reader.varying_number(key::length)) {
    driver_ = at_place("length", [&] { return reader.driven_node(*formula); });
    start_ = at(reader.system().start);
    if (start_ <= 0) throw InputError("It must be positive at the start.").within("length");
  }
  if (start_ == 0 && reader.system().acts(reader.ref()))
    throw InputError("Its ends start at the same point, so it has no length. Move one, or give a length.");
}

std::span<const ConstraintQuantity> link_quantities() {
  static constexpr auto all = std::to_array<ConstraintQuantity>(
      {{"tension", dimension::force}, {"length", dimension::length}, {"error", dimension::length}});
  return all;
}

Link::Link(PartReader& reader, std::vector<Anchor> route, LinkShape shape, RowLaw law)
    : route_(std::move(route)), shape_(shape), law_(law), length_(reader, length_in(reader.system().start)) {}

double Link::length_in(const Motion& motion) const {
  double sum = 0;
  for (std::size_t i = 1; i < route_.size(); ++i)
    sum += norm(route_[i].position(motion) - route_[i - 1].position(motion));
  return sum;
}

// gap = length − Σ|leg|, so that the row's force is the tension.  |leg|″ = û·Δa + (û × Δv)² / |leg|.
void Link::measure(std::size_t /*index*/, const Motion& motion, Row& row) const {
  row.gap = length_.at(motion);
  row.size = length_.at_start();
  Vec2 arriving;
  for (std::size_t i = 0; i + 1 < route_.size(); ++i) {
    const Vec2 leg = route_[i + 1].position(motion) - route_[i].position(motion);
    const double length = norm(leg);
    const Vec2 along = length > 0 ? leg / length : Vec2{};
    const double swing = cross(along, route_[i + 1].velocity(motion) - route_[i].velocity(motion));
    row.gap -= length;
    row.normal_bias -= length > 0 ? swing * swing / length : 0;
    route_[i].add_to(row, along - arriving, motion);
    arriving = along;
  }
  route_.back().add_to(row, -arriving, motion);
  length_.add_to(row);
}

std::span<const ConstraintQuantity> Link::quantities() const { return link_quantities(); }

double Link::read(std::size_t quantity, const Motion& motion, std::span<const RowReading> rows) const {
  const RowReading& row = rows.front();
  switch (static_cast<LinkQuantity>(quantity)) {
    case LinkQuantity::Tension: return row.force;
    case LinkQuantity::Length: return length_in(motion);
    case LinkQuantity::Error: break;
  }
  return row.closed ? -row.gap : std::max(-row.gap, 0.0);
}

std::optional<LinkState> Link::link(const Motion& motion, std::span<const RowReading> rows) const {
  LinkState state{.shape = shape_,
                  .length = length_in(motion),
                  .rest_length = length_.at(motion),
                  .tension = rows.front().force,
                  .slack = !rows.front().closed};
  for (const Anchor& anchor : route_) state.points.push_back(anchor.position(motion));
  return state;
}

std::optional<StraightLink> Link::as_straight_link() const {
  if (route_.size() != 2 || route_[0].is_off_centre() || route_[1].is_off_centre() || length_.varies())
    return std::nullopt;
  return StraightLink{route_[0].node, route_[1].node, length_.at_start()};
}

}  // namespace fb
