#include "engine/dynamics/contact_list.h"

#include <algorithm>

namespace fb {
namespace {

// Pieces that a body may pass at one event; more only if it rests where several tiny ones meet.
constexpr int most_hops = 64;

// What keeps a bead from leaving its piece by one end.
Contact stop_at(const Contact& bead, Toward end) {
  return {.shape = ContactShape::WireEnd,
          .body = bead.body,
          .other = bead.other,
          .piece = bead.piece,
          .side = end == Toward::Finish ? -1.0 : 1.0,
          .closed = true};
}

}  // namespace

std::optional<Toward> ContactList::departure(const Contact& contact) const {
  const ContactRows rows = measured_point(system_, contact, motion_, 0).rows;
  const ContactTolerance tolerance(scales_, motion_, rows);
  for (const std::size_t end : {0U, 1U}) {
    const bool triggered = std::ranges::any_of(triggers_, [&](const Trigger& trigger) {
      return trigger.limit == (end == 0 ? Limit::Start : Limit::Finish) &&
             trigger.contact.identity() == contact.identity();
    });
    const double outward = -rows.room_rate.at(end);
    const bool is_past = triggered || rows.room.at(end) < -tolerance.touching;
    if (is_past ? outward >= -tolerance.speed_noise
                : rows.room.at(end) <= tolerance.touching && outward > tolerance.resting) {
      return end == 0 ? Toward::Start : Toward::Finish;
    }
  }
  return std::nullopt;
}

bool ContactList::pass_along_wire(Contact& contact, std::vector<Contact>& added) {
  const Track& track = system_.surfaces[contact.other].track;
  for (int hop = 0; hop < most_hops; ++hop) {
    if (const std::optional<Toward> corner = corner_at(contact); corner && is_at_rest(contact)) {
      added.push_back(stop_at(contact, *corner));
      break;
    }
    const std::optional<Toward> toward = departure(contact);
    if (!toward) break;
    const std::optional<Neighbour> next = track.neighbour(contact.piece, *toward, 0);
    if (!next) return false;
    contact.piece = next->id;
    if (next->joint == Joint::Smooth) continue;
    const bool forward = toward == Toward::Finish;
    const Piece& piece = track.piece(next->id);
    const double speed = norm(motion_.velocity(contact.body));
    motion_.position(contact.body) = forward ? piece.start : piece.end;
    motion_.velocity(contact.body) = speed * (forward ? piece.start_tangent : -piece.end_tangent);
    // If the jolt of what it is tied to threw it back, it would cross to and fro without end. It stops instead.
    added.push_back(stop_at(contact, forward ? Toward::Start : Toward::Finish));
  }
  return true;
}

std::optional<Toward> ContactList::corner_at(const Contact& bead) const {
  const ContactRows rows = measured_point(system_, bead, motion_, 0).rows;
  if (rows.least_room() > ContactTolerance(scales_, motion_, rows).touching) return std::nullopt;
  const Toward end = rows.room[0] < rows.room[1] ? Toward::Start : Toward::Finish;
  const std::optional<Neighbour> next = system_.surfaces[bead.other].track.neighbour(bead.piece, end, 0);
  return next && next->joint != Joint::Smooth ? std::optional(end) : std::nullopt;
}

bool ContactList::is_at_rest(const Contact& bead) const {
  const ContactTolerance tolerance(scales_, motion_, measured_point(system_, bead, motion_, 0).rows);
  const Trigger* trigger = trigger_of(triggers_, bead);
  return norm(motion_.velocity(bead.body)) <= tolerance.resting || (trigger != nullptr && trigger->ends_a_faint_hop);
}

void ContactList::add_stops_in_corners() {
  for (std::size_t index = 0, count = contacts_.size(); index < count; ++index) {
    const Contact bead = contacts_[index];
    if (bead.shape != ContactShape::Track || !bead.two_sided) continue;
    if (const std::optional<Toward> corner = corner_at(bead)) contacts_.push_back(stop_at(bead, *corner));
  }
}

void ContactList::pass_along_surface(Contact& contact, std::vector<Contact>& added) const {
  const Track& track = system_.surfaces[contact.other].track;
  const Joint concave = track.front() > 0 ? Joint::TurnsLeft : Joint::TurnsRight;
  for (int hop = 0; hop < most_hops; ++hop) {
    const std::optional<Toward> toward = departure(contact);
    const std::optional<Neighbour> next =
        toward ? track.neighbour(contact.piece, *toward, contact.reach) : std::nullopt;
    if (!next) return;
    if (next->joint == Joint::Smooth || contact.is_soft()) {
      contact.piece = next->id;
      continue;
    }
    if (next->joint == concave) added.push_back(track_contact(system_, contact.body, contact.other, next->id));
    return;
  }
}

void ContactList::update(std::span<const Contact> candidates) {
  std::vector<Contact> added;
  for (const Trigger& trigger : triggers_) {
    if (trigger.limit == Limit::Gap) added.push_back(trigger.contact);
    if (trigger.limit == Limit::Friction && trigger.contact.shape == ContactShape::WireEnd)
      cross_corner(trigger.contact);
  }
  std::vector<Contact> kept;
  for (Contact contact : contacts_) {
    if (contact.shape == ContactShape::Track && contact.two_sided && !pass_along_wire(contact, added)) continue;
    if (contact.shape == ContactShape::Track && !contact.two_sided && contact.closed)
      pass_along_surface(contact, added);
    // A prescribed body may have jumped away.
    const ContactRows rows = measured_point(system_, contact, motion_, 0).rows;
    if (!contact.two_sided && rows.gap > 1e-6 * scales_.length) contact.closed = false;
    kept.push_back(contact);
  }
  contacts_ = std::move(kept);
  drop_parted();

  // Of twins the first is kept: what has just been run into, then what was touching, then what merely touches now.
  const auto is_listed = [&](const Contact& contact) {
    return std::ranges::count(contacts_, contact.identity(), &Contact::identity) > 0;
  };
  for (const Contact& contact : added) {
    if (!is_listed(contact))
      contacts_.insert(contacts_.begin() + static_cast<std::ptrdiff_t>(system_.constraint_row_count()), contact);
  }
  ContactRows rows;
  for (const Contact& contact : candidates) {
    measure(system_, contact, motion_, rows);
    const double touching = ContactTolerance(scales_, motion_, rows).touching;
    if (std::abs(rows.gap) <= touching && rows.least_room() >= -touching && !departure(contact) && !is_listed(contact))
      contacts_.push_back(contact);
  }
  merge_twins();
}

// Where pieces or links meet smoothly, or tracks lie on each other, a body touches two things in one place.
void ContactList::merge_twins() {
  struct Place {
    std::size_t index;
    Vec2 normal;
    double gap;
    double bias;  // lower where it curves more toward the body
  };
  std::vector<std::vector<Place>> spots(system_.body_count());
  std::vector<Contact> kept;
  for (const Contact& contact : contacts_) {
    const bool is_between_discs =
        contact.shape == ContactShape::Pair && contact.reach != system_.nodes[contact.body].radius;
    if (contact.two_sided || contact.shape == ContactShape::Constraint || contact.shape == ContactShape::WireEnd ||
        is_between_discs) {
      kept.push_back(contact);
      continue;
    }
    const ContactRows rows = measured_point(system_, contact, motion_, 0).rows;
    const Place spot{kept.size(), rows.terms.front().normal, rows.gap, rows.normal_bias};
    const auto twin = std::ranges::find_if(spots[contact.body], [&](const Place& other) {
      const bool both_tracks = contact.shape == ContactShape::Track && kept[other.index].shape == ContactShape::Track;
      const bool neither_track = contact.shape != ContactShape::Track && kept[other.index].shape != ContactShape::Track;
      return (both_tracks || neither_track) && norm(other.normal - spot.normal) < 1e-7 &&
             std::abs(other.gap - spot.gap) < 1e-9 * scales_.length;
    });
    if (twin == spots[contact.body].end()) {
      spots[contact.body].push_back(spot);
      kept.push_back(contact);
      continue;
    }
    Contact& first = kept[twin->index];
    const Contact riding = first.closed ? first : contact;
    const bool curves_closer = contact.shape == ContactShape::Track &&
                               spot.bias < twin->bias - 1e-6 * (std::abs(twin->bias) + scales_.acceleration);
    if (departure(first) || (curves_closer && !departure(contact))) {
      first = contact;
      twin->bias = spot.bias;
    }
    first.closed = riding.closed;
    first.friction = first.is_rough() ? riding.friction : FrictionMode::Smooth;
  }
  std::ranges::sort(kept, {}, [](const Contact& contact) {
    return contact.shape == ContactShape::Constraint
               ? std::tuple(contact.shape, std::size_t{0}, contact.other, contact.piece)
               : contact.identity();
  });
  contacts_ = std::move(kept);
}

void ContactList::drop_departing() {
  std::erase_if(contacts_, [&](const Contact& contact) { return !contact.two_sided && departure(contact); });
}

void ContactList::drop_parted() {
  ContactRows rows;
  std::erase_if(contacts_, [&](const Contact& contact) {
    if (contact.closed || contact.shape == ContactShape::Constraint) return false;
    measure(system_, contact, motion_, rows);
    const double touching = ContactTolerance(scales_, motion_, rows).touching;
    return contact.shape == ContactShape::WireEnd || rows.gap > touching || rows.least_room() < -touching;
  });
}

void ContactList::cross_corner(const Contact& stop) {
  const std::optional<Neighbour> next =
      system_.surfaces[stop.other].track.neighbour(stop.piece, stop.side > 0 ? Toward::Start : Toward::Finish, 0);
  if (!next) return;
  for (Contact& contact : contacts_) {
    const bool is_this_wire = contact.shape == ContactShape::Track || contact.shape == ContactShape::WireEnd;
    if (!is_this_wire || contact.body != stop.body || contact.other != stop.other) continue;
    contact.piece = next->id;
    if (contact.shape == ContactShape::WireEnd) contact.side = -stop.side;
  }
}

}  // namespace fb
