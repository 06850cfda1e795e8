#include "engine/collision/contact_list.h"

#include <algorithm>
#include <map>

#include "engine/collision/contact_tolerance.h"
#include "engine/collision/corner_rules.h"
#include "engine/collision/shape_pairs.h"
#include "numerics/buffer.h"

namespace fb {
namespace {

// What keeps a bead from leaving its piece by one end.
Contact stop_at(const Contact& bead, Toward end) {
  return {{ContactKind::WireEnd, bead.body, bead.other, bead.piece, end == Toward::Finish ? -1.0 : 1.0},
          {},
          {.closed = true}};
}

// Tracks that move apart, or faces of different bodies, each push on their own.
bool can_be_twins(const System& system, const Contact& a, const Contact& b) {
  if (a.probe != b.probe) return false;
  if (!a.is_on_pieces() && !b.is_on_pieces()) return true;
  return a.kind == b.kind && (a.other == b.other || (!surface_of(system, a).frame && !surface_of(system, b).frame));
}

// Puts a bead at a corner of its wire, with the speed that it has along the wire.
void send_along(const std::optional<BodyFrame>& frame, std::size_t bead, Vec2 corner, Vec2 heading, Motion& motion) {
  const Vec2 carried = frame ? frame->anchor_at(corner).velocity(motion) : Vec2{};
  const double speed = norm(motion.velocity(bead) - carried);
  motion.position(bead) = frame ? frame->anchor_at(corner).position(motion) : corner;
  motion.velocity(bead) = carried + speed * (frame ? turned(heading, frame->turn(motion)) : heading);
}

void drop_what_beams_cover(const System& system, const Motion& motion, std::vector<Contact>& contacts) {
  std::vector<Contact> faces;
  std::ranges::copy_if(contacts, std::back_inserter(faces),
                       [](const Contact& contact) { return contact.kind == ContactKind::Face; });
  std::erase_if(contacts, [&](const Contact& ground) {
    return std::ranges::any_of(faces, [&](const Contact& face) { return lies_between(system, face, ground, motion); });
  });
}

}  // namespace

std::optional<Toward> ContactList::departure(const Contact& contact) const {
  if (is_between_centred_discs(system_, contact)) return std::nullopt;
  const ContactRows rows = measured(system_, contact, motion_);
  if (std::isinf(rows.least_room())) return std::nullopt;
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
  for (int hop = 0; hop < cap::pieces_passed; ++hop) {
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
    send_along(system_.surfaces[contact.other].frame, contact.body, forward ? piece.start : piece.end,
               forward ? piece.start_tangent : -piece.end_tangent, motion_);
    // If the jolt of what it is tied to threw it back, it would cross to and fro without end. It stops instead.
    added.push_back(stop_at(contact, forward ? Toward::Start : Toward::Finish));
  }
  return true;
}

std::optional<Toward> ContactList::corner_at(const Contact& bead) const {
  const ContactRows rows = measured(system_, bead, motion_);
  if (rows.least_room() > ContactTolerance(scales_, motion_, rows).touching) return std::nullopt;
  const Toward end = rows.room[0] < rows.room[1] ? Toward::Start : Toward::Finish;
  const std::optional<Neighbour> next = system_.surfaces[bead.other].track.neighbour(bead.piece, end, 0);
  return next && next->joint != Joint::Smooth ? std::optional(end) : std::nullopt;
}

bool ContactList::is_at_rest(const Contact& bead) const {
  const ContactRows rows = measured(system_, bead, motion_);
  const ContactTolerance tolerance(scales_, motion_, rows);
  const Trigger* trigger = trigger_of(triggers_, bead);
  return std::hypot(rows.slip, rows.parting) <= tolerance.resting || (trigger != nullptr && trigger->is_dead);
}

void ContactList::add_stops_in_corners() {
  for (std::size_t index = 0, count = contacts_.size(); index < count; ++index) {
    const Contact bead = contacts_[index];
    if (bead.kind != ContactKind::Track || !bead.law.two_sided) continue;
    if (const std::optional<Toward> corner = corner_at(bead)) contacts_.push_back(stop_at(bead, *corner));
  }
}

void ContactList::pass_along_surface(Contact& contact, std::vector<Contact>& added) const {
  const Track& track = surface_of(system_, contact).track;
  for (int hop = 0; hop < cap::pieces_passed; ++hop) {
    const std::optional<Toward> toward = departure(contact);
    if (!toward) return;
    const std::optional<Neighbour> next = track.neighbour(contact.piece, *toward, contact.reach);
    if (next && (next->joint == Joint::Smooth || contact.law.is_soft())) {
      contact.piece = next->id;
      continue;
    }
    if (next && track.is_concave(next->joint)) {
      added.push_back(on_piece(contact, next->id));
    } else {
      contact.load = 0;
    }
    return;
  }
}

// A disc finds the next soft link by its overlap. A point has none in front, so it is handed on, and keeps its side.
void ContactList::pass_along_links(const Contact& contact, std::vector<Contact>& added) const {
  const std::optional<Toward> toward = departure(contact);
  if (!toward) return;
  const Solid& left = system_.solids[contact.other];
  const Anchor& joint = toward == Toward::Start ? left.from : left.to;
  for (const std::size_t index : system_.nodes[joint.node].solids) {
    const Solid& solid = system_.solids[index];
    if (index == contact.other || !solid.ends_at(joint)) continue;
    Contact next{contact, {solid.material}, contact.mode};
    next.other = index;
    if (solid.from.is_at(joint) == left.from.is_at(joint)) next.side = -next.side;
    if (measured(system_, next, motion_).gap < 0 && !departure(next)) added.push_back(next);
  }
}

std::optional<PieceId> ContactList::wall_at(const Contact& contact) const {
  if (!contact.is_on_pieces() || contact.reach > 0 || contact.law.two_sided || contact.law.is_soft())
    return std::nullopt;
  const ContactRows rows = measured(system_, contact, motion_);
  if (rows.least_room() > ContactTolerance(scales_, motion_, rows).touching) return std::nullopt;
  const Track& track = surface_of(system_, contact).track;
  const std::optional<Neighbour> next =
      track.neighbour(contact.piece, rows.room[0] < rows.room[1] ? Toward::Start : Toward::Finish, 0);
  return next && track.is_concave(next->joint) ? std::optional(next->id) : std::nullopt;
}

bool ContactList::joins_in(const Contact& candidate) const {
  const ContactRows rows = measured(system_, candidate, motion_);
  const ContactTolerance tolerance(scales_, motion_, rows);
  const double touching = tolerance.touching;
  const double deepest = candidate.law.is_soft() && candidate.joins_bodies() ? candidate.reach : 0;
  return rows.gap <= touching && rows.gap >= -deepest - touching &&
         can_touch(system_, candidate, motion_, rows, tolerance) && (!departure(candidate) || wall_at(candidate));
}

void ContactList::update(std::span<const Contact> candidates) {
  std::vector<Contact> added;
  for (const Trigger& trigger : triggers_) {
    if (trigger.limit == Limit::Gap) added.push_back(trigger.contact);
    if (trigger.limit == Limit::Friction && trigger.contact.kind == ContactKind::WireEnd) cross_corner(trigger.contact);
  }
  auto kept = contacts_.begin();
  ContactRows rows;
  for (Contact& contact : contacts_) {
    const bool two_sided = contact.law.two_sided;
    if (contact.kind == ContactKind::Track && two_sided && !pass_along_wire(contact, added)) continue;
    if (contact.is_on_pieces() && !two_sided && contact.mode.closed) pass_along_surface(contact, added);
    if (contact.kind == ContactKind::Segment && contact.law.is_soft() && contact.reach == 0)
      pass_along_links(contact, added);
    if (!two_sided && contact.mode.closed) {
      // A prescribed body may have jumped away.
      measure(system_, contact, motion_, rows);
      contact.mode.closed = !(rows.gap > ContactTolerance(scales_, motion_, rows).gap_of(tolerance::jump));
    }
    *kept++ = contact;
  }
  contacts_.erase(kept, contacts_.end());
  drop_parted();

  // Of twins the first is kept: what has just been run into, then what was touching, then what merely touches now.
  const auto is_listed = [&](const Contact& contact) {
    return std::ranges::count(contacts_, contact.identity(), &Contact::identity) > 0;
  };
  for (const Contact& contact : added) {
    if (!is_listed(contact)) contacts_.insert(contacts_.begin(), contact);
  }
  for (const Contact& contact : candidates) {
    if (joins_in(contact) && !is_listed(contact)) add_on_one_face(contact);
  }
  for (std::size_t index = 0, count = contacts_.size(); index < count; ++index) {
    const std::optional<PieceId> wall = wall_at(contacts_[index]);
    if (!wall) continue;
    const Contact contact = on_piece(contacts_[index], *wall);
    if (!is_listed(contact)) contacts_.push_back(contact);
  }
  if (!system_.outlines.empty()) drop_what_beams_cover(system_, motion_, contacts_);
  merge_twins();
  sort_contacts(contacts_);
}

// Of a thin beam's two faces, a point is on the one that it is running into. Failing that, it is on the side of the
// rest of its body, or else on top.
void ContactList::add_on_one_face(const Contact& contact) {
  const std::optional<Feature> other = other_face(system_, contact);
  const auto listed = other ? std::ranges::find(contacts_, other->identity(), &Contact::identity) : contacts_.end();
  if (listed == contacts_.end()) return contacts_.push_back(contact);
  const ContactRows rows = measured(system_, contact, motion_);
  const ContactTolerance tolerance(scales_, motion_, rows);
  const Term& own = rows.terms.front();
  const double inward = -dot(own.normal, own.arm);
  const bool is_nearer = std::abs(rows.parting) > tolerance.resting
                             ? rows.parting < 0
                             : (std::abs(inward) > tolerance.touching ? inward > 0 : own.normal.y > 0);
  if (is_nearer && !listed->mode.closed && trigger_of(triggers_, *listed) == nullptr) *listed = contact;
}

// Where pieces or links meet smoothly, or tracks lie on each other, a body touches two things in one place.
void ContactList::merge_twins() {
  struct Place {
    std::size_t index;
    Vec2 normal;
    double gap;
    double bias;  // lower where it curves more toward the body
  };
  std::multimap<std::size_t, Place, std::less<>, Recycled<std::pair<const std::size_t, Place>>> places;  // by body
  Buffer<Contact> kept;
  kept.reserve(contacts_.size());
  for (const Contact& contact : contacts_) {
    const bool is_track = contact.kind == ContactKind::Track;
    const bool is_between_discs =
        contact.kind == ContactKind::Pair && contact.reach != system_.nodes[contact.body].radius;
    if (contact.law.two_sided || !(is_track || contact.joins_bodies()) || is_between_discs ||
        contact.kind == ContactKind::Tip) {
      kept.push_back(contact);
      continue;
    }
    const ContactRows rows = measured(system_, contact, motion_);
    const ContactTolerance tolerance(scales_, motion_, rows);
    const Place place{kept.size(), rows.terms.front().normal, rows.gap, rows.normal_bias};
    const auto [begin, end] = places.equal_range(contact.body);
    const auto twin = std::find_if(begin, end, [&](const auto& entry) {
      const Place& other = entry.second;
      return can_be_twins(system_, kept[other.index], contact) &&
             norm(other.normal - place.normal) < tolerance::smooth_angle &&
             std::abs(other.gap - place.gap) < tolerance.gap_of(tolerance::amiss);
    });
    if (twin == end) {
      places.emplace(contact.body, place);
      kept.push_back(contact);
      continue;
    }
    Contact& first = kept[twin->second.index];
    double& bias = twin->second.bias;
    const ContactMode riding = first.mode.closed ? first.mode : contact.mode;
    const bool curves_closer =
        contact.is_on_pieces() &&
        place.bias < bias - tolerance::same_curvature * (std::abs(bias) + tolerance.scale.acceleration);
    if (departure(first) || (curves_closer && !departure(contact))) {
      first = contact;
      bias = place.bias;
    }
    first.mode.closed = riding.closed;
    first.mode.friction = first.law.is_rough() ? riding.friction : FrictionMode::Smooth;
  }
  if (kept.size() < contacts_.size()) contacts_.assign(kept.begin(), kept.end());
}

// A point at rest in a corner is past the ends of both pieces, and has left neither.
void ContactList::drop_departing() {
  const auto rests_in_corner = [&](const Contact& contact) {
    if (!wall_at(contact)) return false;
    const ContactRows rows = measured(system_, contact, motion_);
    return -rows.room_rate[rows.room[0] < rows.room[1] ? 0 : 1] <= ContactTolerance(scales_, motion_, rows).resting;
  };
  std::erase_if(contacts_, [&](const Contact& contact) {
    return !contact.law.two_sided && departure(contact) && !rests_in_corner(contact);
  });
}

void ContactList::drop_parted() {
  ContactRows rows;
  std::erase_if(contacts_, [&](const Contact& contact) {
    if (contact.mode.closed || contact.kind == ContactKind::Constraint) return false;
    measure(system_, contact, motion_, rows);
    const double touching = ContactTolerance(scales_, motion_, rows).touching;
    return contact.kind == ContactKind::WireEnd || rows.gap > touching || rows.least_room() < -touching;
  });
}

void ContactList::cross_corner(const Contact& stop) {
  const std::optional<Neighbour> next =
      system_.surfaces[stop.other].track.neighbour(stop.piece, stop.side > 0 ? Toward::Start : Toward::Finish, 0);
  if (!next) return;
  for (Contact& contact : contacts_) {
    const bool is_this_wire = contact.kind == ContactKind::Track || contact.kind == ContactKind::WireEnd;
    if (!is_this_wire || contact.body != stop.body || contact.other != stop.other) continue;
    contact.piece = next->id;
    if (contact.kind == ContactKind::WireEnd) contact.side = -stop.side;
  }
}

}  // namespace fb
