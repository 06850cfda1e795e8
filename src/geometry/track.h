#pragma once

#include <compare>
#include <exception>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "geometry/box_tree.h"
#include "geometry/laid_segment.h"
#include "geometry/mending.h"

namespace fb {

enum class Facing { Natural, Flipped };
enum class Toward { Start, Finish };

struct PieceId {
  int tile = 0;
  int index = 0;
  friend auto operator<=>(const PieceId&, const PieceId&) = default;
};

struct Neighbour {
  PieceId id;
  Joint joint = Joint::None;
};

/// A stretch of x in which something starts.
struct Neighbourhood {
  double middle = 0;
  double reach = 0;
};

/// The shape of a track as a sequence of pieces. Between pieces that turn away from the front, and at free ends, stand
/// corner pieces for discs to roll around. An endless y = f(x) is cut tile by tile, as bodies come near; a tile's
/// pieces do not depend on when that is.
class Track {
 public:
  static Track polyline(const std::vector<Vec2>& corners, double fillet, Facing facing);
  /// Anticlockwise if `to` > `from`.
  static Track arc(Vec2 centre, double radius, double from, double to, Facing facing);
  static Track chain(std::span<const LaidSegment> segments, Facing facing);
  static Track spline(const std::vector<Vec2>& points, Facing facing);
  static Track parametric(Curve curve, double from, double to, Facing facing);
  /// A straight y = f(x).
  static Track line(const Curve& curve, double from, double to, Facing facing);
  /// y = height(x). If it is endless, its tiles are narrowest in the given places, of which there is at least one.
  static Track graph(const Expression& height, double from, double to, std::vector<Neighbourhood> places,
                     Facing facing);

  /// What will touch it.
  struct Riders {
    bool have_faces = false;
    double largest_radius = 0;
  };
  /// Cuts it at its inflections too, as flat faces need, and in hollows that are too tight for a disc. Only once, and
  /// before its pieces are used.
  void prepare_for(Riders riders);

  /// 1 if the front is on the left of the pieces, −1 if on the right.
  [[nodiscard]] double front() const { return front_; }
  /// Whether a joint turns toward the front, and so stands in the way of a body that rides up to it.
  [[nodiscard]] bool is_concave(Joint joint) const {
    return joint == (front_ > 0 ? Joint::TurnsLeft : Joint::TurnsRight);
  }
  /// Whether its pieces lie in the order opposite to that in which it was written.
  [[nodiscard]] bool runs_backward() const { return runs_backward_; }
  [[nodiscard]] bool is_tiled() const { return !store_->seams.empty(); }
  /// A length typical of its coordinates, or of its narrowest tile.
  [[nodiscard]] double size() const { return size_; }
  /// Endless if the track is.
  [[nodiscard]] const Box& bounds() const { return bounds_; }
  [[nodiscard]] bool is_closed() const { return is_closed_; }
  /// Its start and its finish, unless it is closed or endless.
  [[nodiscard]] std::vector<Vec2> free_ends() const;
  /// For an endless track, which divides the plane.
  [[nodiscard]] bool has_behind_it(Vec2 point) const;
  [[nodiscard]] bool crosses_itself() const { return crosses_itself_; }
  [[nodiscard]] const Piece& piece(PieceId id) const { return tile(id.tile)[static_cast<std::size_t>(id.index)]; }

  /// Appends the pieces whose boxes overlap `box`, in order. Throws InputError if the track cannot be cut there.
  void find_pieces(const Box& box, std::vector<PieceId>& found) const;
  /// The piece that joins on, if any. A body of radius 0 passes over corner pieces.
  [[nodiscard]] std::optional<Neighbour> neighbour(PieceId id, Toward toward, double body_radius) const;

 private:
  /// What the copies of a track share.
  struct Store {
    std::unique_ptr<const Curve> curve;
    std::vector<std::unique_ptr<const Curve>> cubics;  ///< of a spline
    Expression height;
    std::vector<double> seams;  ///< tile i lies between seams i and i + 1. Empty if there is one tile only
    std::map<int, std::vector<Piece>> bare_tiles;
    std::map<int, std::vector<Piece>> tiles;
    std::map<int, BoxTree> trees;                        ///< of the tiles
    std::map<int, std::exception_ptr> uncuttable_tiles;  ///< finding that out again would take long
  };

  explicit Track(Facing facing) : front_(facing == Facing::Natural ? 1 : -1) {}
  static Track whole(Track track, std::vector<Piece> pieces);
  static Track of_curve(Curve curve, double from, double to, CurveForm form, Facing facing);

  [[nodiscard]] std::vector<Piece> cut_for_riders(std::vector<Piece> pieces) const;
  [[nodiscard]] int tile_at(double x) const;
  [[nodiscard]] bool may_enter(int index, const Box& box) const;
  [[nodiscard]] const std::vector<Piece>& bare_tile(int index) const;
  [[nodiscard]] const std::vector<Piece>& tile(int index) const;
  [[nodiscard]] int adjacent_tile(int index, Toward toward) const;
  [[nodiscard]] Joint joint(const Piece& before, const Piece& after) const;

  double front_;
  std::shared_ptr<Store> store_ = std::make_shared<Store>();
  double size_ = 0;
  Box bounds_{{-infinity, -infinity}, {infinity, infinity}};
  bool is_closed_ = false;
  bool runs_backward_ = false;
  Riders riders_;
  bool crosses_itself_ = false;
};

}  // namespace fb
