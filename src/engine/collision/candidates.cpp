#include "engine/collision/candidates.h"

#include <algorithm>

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
    if (find_contact(known_, contact) == nullptr) found_.push_back(contact);
  }

  // A body passes smoothly from the piece that it rides to the next, and keeps to its own branch of a loop.
  [[nodiscard]] bool is_passed_over(const Contact& candidate) const {
    const Track& track = system_.surfaces[candidate.other].track;
    const auto on_track = [](const Contact& contact) { return std::tuple(contact.kind, contact.body, contact.other); };
    const auto first = std::ranges::lower_bound(known_, on_track(candidate), {}, on_track);
    const auto last = std::ranges::upper_bound(first, known_.end(), on_track(candidate), {}, on_track);
    return std::any_of(first, last, [&](const Contact& ridden) {
      if (!ridden.mode.closed) return false;
      for (const Toward toward : {Toward::Start, Toward::Finish}) {
        const std::optional<Neighbour> next = track.neighbour(ridden.piece, toward, candidate.reach);
        if (next && next->id == candidate.piece) return next->joint == Joint::Smooth;
      }
      return track.crosses_itself();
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

  void add_pieces(std::size_t body, std::size_t index) {
    const Track& track = system_.surfaces[index].track;
    const double radius = system_.nodes[body].radius;
    pieces_.clear();
    try {
      track.find_pieces(boxes_[body].grown(radius + depth_of(body, index)), pieces_);
    } catch (const InputError& error) {
      const PartRef part{Section::Tracks, index};
      throw RunFailure({FailureKind::NotFinite, system_.name_of(part) + ": " + error.cause(), {part}});
    }
    for (const PieceId piece : pieces_) {
      const Contact candidate = track_contact(system_, body, index, piece);
      if ((radius > 0 || !track.piece(piece).is_corner()) && !is_passed_over(candidate)) add(candidate);
    }
  }

  [[nodiscard]] bool hits_as_disc(std::size_t node) const {
    return system_.body_contact && node < system_.body_count();
  }

  void add_pair(std::size_t first, std::size_t second) {
    if (!system_.is_free(first) && !system_.is_free(second)) return;
    const double first_radius = system_.nodes[first].radius;
    const double second_radius = system_.nodes[second].radius;
    if (hits_as_disc(first) && hits_as_disc(second) && first_radius > 0 && second_radius > 0) {
      add({{ContactKind::Pair, first, second, {}, 1, first_radius + second_radius}, {*system_.body_contact}});
      return;
    }
    add_disc_against_point(first, second);
    add_disc_against_point(second, first);
  }

  // The point is a body of no radius, or the end of a solid link.
  void add_disc_against_point(std::size_t disc, std::size_t point) {
    const double radius = system_.nodes[disc].radius;
    if (radius == 0) return;
    for (const std::size_t index : system_.nodes[point].solids) {
      const Solid& solid = system_.solids[index];
      if (solid.from == disc || solid.to == disc) continue;
      add({{ContactKind::Pair, disc, point, {}, 1, radius}, {solid.material}});
      return;
    }
    if (hits_as_disc(point)) add({{ContactKind::Pair, disc, point, {}, 1, radius}, {*system_.body_contact}});
  }

  void add_segment(std::size_t body, std::size_t index) {
    const Solid& solid = system_.solids[index];
    if (body >= system_.body_count() || body == solid.from || body == solid.to) return;
    if (!system_.is_free(body) && !system_.is_free(solid.from) && !system_.is_free(solid.to)) return;
    const Vec2 from = motion_.position(solid.from);
    const double side = cross(motion_.position(solid.to) - from, motion_.position(body) - from) < 0 ? -1 : 1;
    add({{ContactKind::Segment, body, index, {}, side, system_.nodes[body].radius}, {solid.material}});
  }

  // Sweep and prune along x.
  void sweep() {
    const std::size_t nodes = system_.nodes.size();
    std::vector<Extent> extents;
    for (std::size_t node = 0; node < nodes; ++node) {
      if (node < system_.body_count() || !system_.nodes[node].solids.empty()) {
        extents.push_back({boxes_[node].grown(system_.nodes[node].radius), node});
      }
    }
    for (std::size_t index = 0; index < system_.solids.size(); ++index) {
      Box box = boxes_[system_.solids[index].from];
      box.include(boxes_[system_.solids[index].to].low);
      box.include(boxes_[system_.solids[index].to].high);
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
