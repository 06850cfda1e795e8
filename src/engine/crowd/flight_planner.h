#pragma once

#include <queue>

#include "engine/crowd/crowd.h"
#include "engine/crowd/flight_log.h"

namespace fb {

/// A flight, and what the run carries on with after it.
struct Landing {
  std::shared_ptr<const Flight> flight;
  std::vector<Passage> passages;
  RunState state;         ///< only its scales, its paces and its counts
  bool has_paid = false;  ///< it cost less than a step of the whole world for each event
};

/// Works out one flight. Whatever happens next is at the head of a queue: a plain body bounces in closed form, a knot
/// ends a step, or bodies come near and are tied into one knot. So an event costs work only where it happens.
class FlightPlanner {
 public:
  FlightPlanner(const System& system, const Crowd& crowd, const RunState& start);

  /// Nothing if it gets nowhere. Throws RunFailure.
  std::optional<Landing> run();

 private:
  using Index = Arena::Index;
  using Bodies = std::vector<Index>;

  struct Due {
    Forecast forecast;
    Index body = 0;
    Index turns = 0;  ///< of the body and its target when this was foreseen
    Index target_turns = 0;

    bool operator<(const Due& other) const { return forecast.time > other.forecast.time; }
  };

  void set_out();
  void count_event();
  void expect(Index body, const Forecast& forecast);
  void foresee(Index body);
  void carry_out(const Due& due);
  [[nodiscard]] bool is_worth_going_on(const Forecast& next) const;
  Landing land();

  void hit_wall(Index body, const Obstacle& obstacle);
  void hit_body(Index body, Index other);
  void bounce(PlainBounce struck, const ContactLaw& law, Scale scale, const Event& event);

  // Knots, in knotting.cpp.
  [[nodiscard]] bool are_within(double share, std::size_t body, std::size_t other) const;
  void add_what_is_on(Index body, Company& company, Bodies& reached) const;
  [[nodiscard]] RunState state_of(const Company& company, const Bodies& bodies);
  void tie(Bodies bodies);
  void tie_if_loose(const Bodies& bodies);
  void keep(const Contact& contact);
  void launch(Index index);
  void end_step(Index index);
  Bodies untie(Index index);
  [[nodiscard]] std::vector<Bodies> pieces_of(const Knot& knot);
  bool can_take_off(Index body);
  void take_off(Index body);
  void go_on(Index index);

  const System& system_;
  const Crowd& crowd_;
  const RunState& start_;
  double touching_;
  double now_ = 0;
  double last_event_ = 0;
  bool must_land_ = false;

  std::vector<Flier> fliers_;  ///< by node
  std::vector<Index> turns_;   ///< how often each body has changed course
  Arena arena_;
  Forecaster forecaster_;
  std::priority_queue<Due> queue_;
  FlightLog log_;

  Excerpter excerpter_;
  std::vector<std::unique_ptr<Knot>> knots_;      ///< null once untied
  RunState loose_;                                ///< what is in no knot: switches, scales, paces and counts
  std::multimap<std::size_t, Contact> contacts_;  ///< likewise, each under one of its free bodies
  std::vector<bool> is_reached_;                  ///< by body, within one search

  std::size_t events_ = 0;
  std::size_t work_ = 0;       ///< which bounds its time and its size
  std::size_t knot_cost_ = 0;  ///< in steps of one body
};

}  // namespace fb
