// Scenes of lasting contact, and how their frames are scored.
#pragma once

#include <string>
#include <vector>

namespace bench {

struct Pose {
  double x = 0;
  double y = 0;
  double angle = 0;
};
using Poses = std::vector<Pose>;

/// Rough bodies of unit mass that turn, among walls.
struct Pile {
  struct Thing {
    enum class Kind { Disc, Peg, Box };
    Kind kind = Kind::Disc;
    Pose start;
    double radius = 0;  ///< of a box, half its side
    double speed = 0;   ///< to the right
  };

  /// 100 discs fall into a tub from a loose stack.
  static Pile heap();
  /// 60 discs pour through a neck four of them wide.
  static Pile hourglass();
  /// 100 discs fall through 92 pegs into 12 bins.
  static Pile galton_board();
  /// 55 boxes stand for 2 s, and are then struck by a disc.
  static Pile pyramid();
  static std::vector<Pile> all() { return {heap(), hourglass(), galton_board(), pyramid()}; }

  /// The deepest that two things lie in each other, in any frame.
  [[nodiscard]] double overlap(const std::vector<Poses>& frames) const;

  std::string name;
  double seconds = 5;
  double friction = 0.4;
  double restitution = 0.3;
  std::vector<Thing> things;
  std::vector<Poses> walls;  ///< lines through points, solid on their right
};

}  // namespace bench
