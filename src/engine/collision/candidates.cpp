#include "engine/collision/candidates.h"

#include <algorithm>

#include "engine/collision/bumps.h"
#include "engine/collision/corner_rules.h"
#include "engine/collision/shape_pairs.h"
#include "engine/core/run_failure.h"

namespace fb {
namespace {

class CandidateSearch {
 public:
  CandidateSearch(const System& system, const Motion& motion, std::span<const Box> boxes,
                  std::span<const Contact> known)
      : system_(system), motion_(motion), boxes_(boxes), known_(known) {}

  std::vector<Contact> run() {
    for (std::size_t track = 0; track < system_.surfaces.size(); ++track) {
      if (system_.surfaces[track].is_wire) continue;
      for (const std::size_t body : system_.surfaces[track].bodies) add_pieces(body, track);
    }
    if (system_.body_contact || !system_.solids.empty()) sweep();
    return std::move(found_);
  }

 private:
  // A node, or after the nodes a solid link.
  struct Extent {
    Box box;
    std::size_t index;
  };

  void add(const Contact& contact) {
    if (find_contact(known_, contact) != nullptr) return;
    if (const std::optional<Feature> other = other_face(system_, contact);
        other && find_contact(known_, *other) != nullptr)
      return;
    if (!contact.law.sticks || find_contact(known_, bond_feature(contact)) == nullptr) found_.push_back(contact);
  }

  // A body passes smoothly from the piece that it rides to the next, and keeps to its own branch of a loop.
  [[nodiscard]] bool is_passed_over(const Contact& candidate) const {
    const Track& track = surface_of(system_, candidate).track;
    const auto on_track = [](const Contact& contact) {
      return std::tuple(contact.kind, contact.body, contact.other, contact.probe);
    };
    const auto first = std::ranges::lower_bound(known_, on_track(candidate), {}, on_track);
    const auto last = std::ranges::upper_bound(first, known_.end(), on_track(candidate), {}, on_track);
    return std::any_of(first, last, [&](const Contact& ridden) {
      if (!ridden.mode.closed) return false;
      for (const Toward toward : {Toward::Start, Toward::Finish}) {
        const std::optional<Neighbour> next = track.neighbour(ridden.piece, toward, candidate.reach);
        if (!next || next->id != candidate.piece) continue;
        const std::size_t end = toward == Toward::Start ? 0 : 1;
        const double offset = candidate.side * candidate.reach;
        return next->joint == Joint::Smooth && !track.piece(ridden.piece).is_too_tight(end, offset) &&
               !track.piece(next->id).is_too_tight(1 - end, offset);
      }
      return candidate.kind == ContactKind::Track && track.crosses_itself();
    });
  }

  [[nodiscard]] bool is_covered(const Contact& ground) const {
    return !system_.outlines.empty() && std::ranges::any_of(known_, [&](const Contact& face) {
      return face.mode.closed && lies_between(system_, face, ground, motion_);
    });
  }

  // A body may be sunk into one soft piece as it meets another.
  [[nodiscard]] double depth_of(std::size_t body, std::size_t track) const {
    if (system_.surfaces[track].material.stiffness == 0) return 0;
    double depth = 0;
    for (const Contact& contact : known_) {
      if (contact.kind == ContactKind::Track && contact.body == body && contact.other == track)
        depth = std::max(depth, -measured(system_, contact, motion_).gap);
    }
    return 2 * depth + extent(boxes_[body].high - boxes_[body].low);
  }

  // How far a node goes from where it is.
  [[nodiscard]] double travel_of(std::size_t node) const {
    const Vec2 here = motion_.position(node);
    return norm({std::max(here.x - boxes_[node].low.x, boxes_[node].high.x - here.x),
                 std::max(here.y - boxes_[node].low.y, boxes_[node].high.y - here.y)});
  }
  [[nodiscard]] double turn_of(const Anchor& anchor) const {
    return anchor.turning ? std::min(travel_of(anchor.turning->node) / anchor.turning->radius, 2.0) : 0;
  }

  // A box that holds an anchor throughout, as seen in a frame.
  [[nodiscard]] Box sweep_of(const Anchor& anchor, const std::optional<BodyFrame>& frame) const {
    const double swing = anchor.is_off_centre() ? norm(anchor.offset) * turn_of(anchor) : 0;
    const Vec2 arm = anchor.arm(motion_);
    if (!frame) return Box{boxes_[anchor.node].low + arm, boxes_[anchor.node].high + arm}.grown(swing);
    const Vec2 local = frame->local(anchor.position(motion_), motion_);
    const double travel = travel_of(anchor.node) + swing + travel_of(frame->centre.node);
    return Box{local, local}.grown(travel + (norm(local - frame->origin) + travel) * turn_of(frame->centre));
  }

  void find_pieces(std::size_t index, const Box& box) {
    pieces_.clear();
    try {
      system_.surfaces[index].track.find_pieces(box, pieces_);
    } catch (const InputError& error) {
      const PartRef part{Section::Tracks, index};
      throw RunFailure({FailureKind::NotFinite, system_.name_of(part) + ": " + error.cause(), {part}});
    }
  }

  void add_pieces(std::size_t body, std::size_t index) {
    const Surface& surface = system_.surfaces[index];
    const Particle& particle = system_.nodes[body];
    const double depth = depth_of(body, index);
    for (std::size_t probe = 0; probe < particle.probes.size(); ++probe) {
      find_pieces(index, sweep_of(system_.probe_of(body, probe), surface.frame).grown(particle.radius + depth));
      for (const PieceId piece : pieces_) {
        const Contact candidate = track_contact(system_, body, index, piece, probe);
        if ((particle.radius > 0 || !surface.track.piece(piece).is_corner()) && !is_passed_over(candidate) &&
            !is_covered(candidate))
          add(candidate);
      }
    }
    if (!particle.outline) return;
    find_pieces(index, sweep_of(system_.centre_of(body), surface.frame).grown(particle.reach + depth));
    for (const PieceId piece : pieces_) {
      if (!bulges(surface.track.piece(piece), surface.track.front())) continue;
      Contact candidate = track_contact(system_, body, index, piece);
      candidate.kind = ContactKind::Edge;
      add_each_face(candidate);
    }
  }

  void add_each_face(Contact contact) {
    const Track& outline = outline_of(system_, contact.body).track;
    faces_.clear();
    outline.find_pieces(outline.bounds(), faces_);
    for (const PieceId face : faces_) {
      contact.probe = static_cast<std::size_t>(face.index);
      if (!outline.piece(face).is_corner()) add(contact);
    }
  }

  // Of two rounded ends that meet, only one is taken for a corner of its outline.
  void add_probes_against_outline(std::size_t body, std::size_t other, const ContactLaw& law) {
    const Particle& own = system_.nodes[body];
    const Surface& outline = outline_of(system_, other);
    const double skin = system_.nodes[other].radius;
    const double reach = own.radius + skin;
    const bool takes_corners = own.outline ? own.radius > 0 && (skin == 0 || body < other) : reach > 0;
    for (std::size_t probe = 0; probe < own.probes.size(); ++probe) {
      faces_.clear();
      const double depth = law.is_soft() ? tolerance::soft_overhang * system_.nodes[other].reach : 0;
      outline.track.find_pieces(sweep_of(system_.probe_of(body, probe), outline.frame).grown(reach + depth), faces_);
      for (const PieceId piece : faces_) {
        const Contact candidate{{ContactKind::Face, body, other, piece, 1, reach, probe}, law};
        if ((takes_corners || !outline.track.piece(piece).is_corner()) && !is_passed_over(candidate)) add(candidate);
      }
    }
  }

  void add_shapes(std::size_t body, std::size_t other) {
    if (hits_as_disc(other)) {
      if (const std::optional<ContactLaw> law = law_between(system_, body, other))
        add_probes_against_outline(other, body, *law);
      return;
    }
    if (const Solid* solid = link_from_middle(other, body)) add_link_end(body, other, {}, *solid);
  }

  [[nodiscard]] bool is_middle_of_round_body(const Anchor& point) const {
    const Particle& node = system_.nodes[point.node];
    return !node.outline && !point.is_off_centre() && node.probes.front().offset == Vec2{};
  }

  // The first solid link that ends at a point and that a body can hit, if there is one.
  [[nodiscard]] const Solid* link_from(const Anchor& point, std::size_t body) const {
    for (const std::size_t index : system_.nodes[point.node].solids) {
      const Solid& solid = system_.solids[index];
      if (solid.ends_at(point) && !solid.ends_on(body)) return &solid;
    }
    return nullptr;
  }
  [[nodiscard]] const Solid* link_from_middle(std::size_t node, std::size_t body) const {
    return is_middle_of_round_body({node}) ? link_from({node}, body) : nullptr;
  }

  void add_link_end(std::size_t body, std::size_t node, PieceId end, const Solid& solid) {
    const double radius = system_.nodes[body].radius;
    if (system_.nodes[body].outline) {
      add_each_face({{ContactKind::Tip, body, node, end, 1, radius}, {solid.material}});
    } else if (radius > 0) {
      add({{ContactKind::Pair, body, node, end, 1, radius}, {solid.material}});
    }
  }

  [[nodiscard]] bool hits_as_disc(std::size_t node) const {
    return system_.body_contact && node < system_.body_count();
  }

  void add_pair(std::size_t first, std::size_t second) {
    if (!system_.is_free(first) && !system_.is_free(second)) return;
    const double reach = system_.nodes[first].reach + system_.nodes[second].reach;
    if (are_further_apart(boxes_[first], boxes_[second], (1 + tolerance::within_reach) * reach)) return;
    if (system_.nodes[first].outline) add_shapes(first, second);
    if (system_.nodes[second].outline) add_shapes(second, first);
    if (system_.nodes[first].outline || system_.nodes[second].outline) return;
    const double first_radius = system_.nodes[first].radius;
    const double second_radius = system_.nodes[second].radius;
    if (hits_as_disc(first) && hits_as_disc(second) && first_radius > 0 && second_radius > 0) {
      if (const std::optional<ContactLaw> law = law_between(system_, first, second))
        add({{ContactKind::Pair, first, second, {}, 1, first_radius + second_radius}, *law});
      return;
    }
    add_disc_against_point(first, second);
    add_disc_against_point(second, first);
  }

  // The point is a body of no radius, or the end of a solid link.
  void add_disc_against_point(std::size_t disc, std::size_t point) {
    const double radius = system_.nodes[disc].radius;
    if (radius == 0) return;
    if (const Solid* solid = link_from_middle(point, disc)) return add_link_end(disc, point, {}, *solid);
    if (!hits_as_disc(point)) return;
    if (const std::optional<ContactLaw> law = law_between(system_, disc, point))
      add({{ContactKind::Pair, disc, point, {}, 1, radius}, *law});
  }

  void add_segment(std::size_t body, std::size_t index) {
    const Solid& solid = system_.solids[index];
    if (body >= system_.body_count() || solid.ends_on(body)) return;
    if (!system_.is_free(body) && !system_.is_free(solid.from.node) && !system_.is_free(solid.to.node)) return;
    for (const Toward toward : {Toward::Start, Toward::Finish}) {
      const Anchor& end = toward == Toward::Start ? solid.from : solid.to;
      if (!is_middle_of_round_body(end) && link_from(end, body) == &solid &&
          (system_.is_free(body) || system_.is_free(end.node)))
        add_link_end(body, end.node, end_of_link(index, toward), solid);
    }
    const Vec2 from = solid.from.position(motion_);
    for (std::size_t probe = 0; probe < system_.nodes[body].probes.size(); ++probe) {
      // A corner that lies on the link is on the side of the rest of its body.
      const Anchor corner = system_.probe_of(body, probe);
      const Vec2 inside = corner.position(motion_) - tolerance::flush_edge * corner.arm(motion_);
      const double side = cross(solid.to.position(motion_) - from, inside - from) < 0 ? -1 : 1;
      add({{ContactKind::Segment, body, index, {}, side, system_.nodes[body].radius, probe}, {solid.material}});
    }
  }

  // Sweep and prune along x.
  void sweep() {
    const std::size_t nodes = system_.nodes.size();
    std::vector<Extent> extents;
    for (std::size_t node = 0; node < nodes; ++node) {
      if (node < system_.body_count() || !system_.nodes[node].solids.empty()) {
        extents.push_back({boxes_[node].grown(system_.nodes[node].reach), node});
      }
    }
    for (std::size_t index = 0; index < system_.solids.size(); ++index) {
      if (!system_.solids[index].is_there) continue;
      Box box = sweep_of(system_.solids[index].from, std::nullopt);
      const Box other_end = sweep_of(system_.solids[index].to, std::nullopt);
      box.include(other_end.low);
      box.include(other_end.high);
      extents.push_back({box, nodes + index});
    }
    std::ranges::sort(extents, {}, [](const Extent& extent) { return extent.box.low.x; });
    const std::size_t sorted_from = found_.size();
    for (auto one = extents.begin(); one != extents.end(); ++one) {
      for (auto other = one + 1; other != extents.end() && other->box.low.x <= one->box.high.x; ++other) {
        const auto [first, second] = std::minmax(one->index, other->index);
        if (first >= nodes || !one->box.overlaps(other->box)) continue;
        if (second < nodes) {
          add_pair(first, second);
        } else {
          add_segment(first, second - nodes);
        }
      }
    }
    // The order must not depend on where things are, or a mirrored world would break ties differently.
    std::ranges::sort(std::span(found_).subspan(sorted_from), {}, &Contact::identity);
  }

  const System& system_;
  const Motion& motion_;
  std::span<const Box> boxes_;
  std::span<const Contact> known_;
  std::vector<PieceId> pieces_;
  std::vector<PieceId> faces_;
  std::vector<Contact> found_;
};

}  // namespace

bool has_obstacles(const System& system) {
  return system.body_contact || !system.solids.empty() ||
         std::ranges::any_of(system.surfaces, [](const Surface& surface) { return !surface.is_wire; });
}

std::vector<Contact> find_candidates(const System& system, const Motion& motion, std::span<const Box> boxes,
                                     std::span<const Contact> known) {
  return CandidateSearch(system, motion, boxes, known).run();
}

}  // namespace fb
