#pragma once

#include <array>
#include <cstddef>

// Every tolerance of the engine, its geometry and the analyses, and every cap on a loop of the engine. Each tolerance
// says what it multiplies, and that is always local: a node's Scale, a contact's rows, or an island's forces. "Length"
// and "speed" are those of the Scale of the nodes concerned. Reaching a cap is a named failure, or a change to a method
// with the same answer.
namespace fb::tolerance {

// ---- Typed numbers

/// × a coordinate, a size or a speed. Things typed to nine digits meet.
inline constexpr double typed_digits = 1e-9;
/// A length, for a point with no size: what is left of a formula such as cos(90°).
inline constexpr double typed_zero = 1e-15;
/// × the size of a unit: a number in a formula that is there to convert it, such as 0.278 or 57.3.
inline constexpr double typed_conversion = 0.02;
/// Radians: a multiple of π/2 typed to two decimals.
inline constexpr double typed_quarter_turns = 0.006;
/// × g × (1 s)², or with no gravity a plain length. It stands in for the size of a point until that has moved, and is
/// so small that only rounding is judged by it.
inline constexpr double nominal_fall = 1e-6;
inline constexpr double nominal_length = 1e-9;

/// A body that starts less deep in a surface was meant to be on it: × g × (1 s)² or × the track's size, whichever is
/// less; × the coordinates of a large track; and × its own radius.
inline constexpr double hair_of_a_fall = 1e-3;
inline constexpr double hair_of_a_track = 5e-3;
inline constexpr double hair_of_coordinates = 1e-3;
inline constexpr double hair_of_a_disc = 0.1;
/// × the range of a curve. It was meant to close if it stops short by less, or runs on over its start by less.
inline constexpr double gap_in_a_hoop = 1e-3;
inline constexpr double overlap_of_a_hoop = 0.125;

// ---- What looks unintended

/// × the track's size: a body that starts this far under it was not meant to.
inline constexpr double under_a_track = 0.1;
/// × the track's size: a smaller step in its formula, or gap at its end, is a slip of typing.
inline constexpr double crack = 1e-3;
/// Of a normal's upward part: a surface with less is a wall.
inline constexpr double wall_tilt = 0.1;
/// × the pull off a surface. A body whose v²κ is less was not trying to loop the loop.
inline constexpr double slow_in_a_loop = 0.25;
/// × its speed. A body that passes through a surface more slowly comes in along the tangent.
inline constexpr double tangent_entry = 1e-3;
/// × the kinetic energy at top speed: what corners may take before there is a warning.
inline constexpr double corner_loss = 0.01;
/// The cosine of a corner's turn. A sharper one is a wall, and is meant to stop the body.
inline constexpr double corner_of_a_wall = 0.2;

// ---- Detail in formulas. Each is the most that a function's argument may change in a resolved stretch

/// Of sin, cos and tan, in radians; and of floor, ceil and mod, in periods.
inline constexpr double turn_in_a_stretch = 2;
inline constexpr double stair_in_a_stretch = 0.5;
/// Of the angle of a body that has corners or marks.
inline constexpr double spin_in_a_stretch = 0.5;
/// Of exp, tanh and high powers: this much, and its distance from zero.
inline constexpr double growth_in_a_stretch = 3;
inline constexpr double highest_plain_power = 8;
/// × its distance from a pole or a branch point.
inline constexpr double approach_in_a_stretch = 3;
/// × the change in the function itself. If its samples stray by less, the pole is none, as in sin(x)/x.
inline constexpr double smooth_samples = 0.25;
/// × its terms: a change in a sum that is only noise.
inline constexpr double steady_sum = 1e-12;
/// × the rounding of the clock, and × the first step: a stretch that is taken as it is.
inline constexpr double finest_stretch = 256;
inline constexpr double finest_stretch_at_zero = 1e-20;
/// × the rounding of a curve's parameter: the same.
inline constexpr double finest_stride = 2e4;
/// × a resolved stretch: the longest fixed step that gives no warning, and the longest piece of a curve.
inline constexpr double lenient_stretch = 2;
/// × the time so far, and × a body's speed. Where a formula ends, a run coasts this long and gains no more than that.
inline constexpr double coasting_time = 1e-10;
inline constexpr double coasting_gain = 1e-9;

// ---- The potential of a central force

/// × the work across a stretch of distances: the error that quadrature aims for, and one that shows a pole there.
inline constexpr double potential_quadrature = 1e-12;
inline constexpr double pole_in_a_potential = 1e-6;
/// × the largest force × distance: what is left of that far out, or far in, if the work to get there is finite.
inline constexpr double vanishing_work = 1e-12;

// ---- Gaps

/// × the coordinates that a gap is worked out from: a few roundings.
inline constexpr double coordinate_rounding = 2e-15;
/// × length: what steps and projection leave in a gap.
inline constexpr double gap_noise = 1e-13;
/// × length, or × the rounding if that is more: a smaller gap is closed. It decides which impacts count as
/// simultaneous, so it stays the same until a world is 10,000 lengths from the origin.
inline constexpr double touching = 1e-10;
inline constexpr double touching_roundings = 5;
/// × a spring's length: it engages and lets go this far past it.
inline constexpr double spring_dead_band = 1e-11;
/// × length. A closed gap that is further out is put right before an event is crossed.
inline constexpr double amiss = 1e-9;
/// × length. Constraints that cannot be met this well contradict each other. A linkage near a singular position is held
/// only to about `free_direction` squared.
inline constexpr double contradictory_gap = 1e-7;
/// × length. A gap that changes by more at once has jumped, with a path or from one branch of a track to another.
inline constexpr double jump = 1e-6;
/// × their reach. Projection cannot push together two bodies that stay further apart.
inline constexpr double within_reach = 1e-2;
/// × coordinates: projection stops at two roundings.
inline constexpr double rounding_gap = 4e-16;
/// × a cable's length: a leg this short has run out.
inline constexpr double run_out = 1e-9;
/// × a rope's length: a leg this short has been wound up. Near a rim, its length is the root of a difference.
inline constexpr double wound_up = 1e-6;
/// Radians. An edge that leaves a corner at less than this to a face lies along it.
inline constexpr double flush_edge = 1e-6;
/// Radians over a piece: a bend less than this is rounding.
inline constexpr double straight_piece = 1e-12;
/// Of a piece. It is not cut at an inflection this near an end, and so strays from a tangent by the cube of this.
inline constexpr double sliver_of_a_bend = 1e-4;
/// Radians, and of a piece: the most between the samples that look for its hollows. Of a piece: the least that is cut
/// off at one. × its curvature: a peak that stands out by less is rounding.
inline constexpr double turn_in_a_hollow = 0.02;
inline constexpr double stride_in_a_hollow = 0.2;
inline constexpr double sliver_of_a_hollow = 1e-7;
inline constexpr double even_curvature = 1e-12;
/// × a piece's length: the largest radius that a bump is taken to have.
inline constexpr double flattest_bump = 1e6;
/// × a piece's length: how far a soft surface reaches past a sharp inside corner.
inline constexpr double soft_overhang = 0.1;

// ---- Speeds and impacts

/// × speed: rounding error in a parting speed or a slip.
inline constexpr double speed_noise = 1e-12;
/// × speed. A slower bounce is the limit of its rattle, and takes 1e-12 of the energy.
inline constexpr double resting = 1e-6;
/// × speed. An elastic hop has no such limit. One that is slower, with 1e-9 of the energy, ends all the same.
inline constexpr double elastic_buzz = 3e-5;
/// × the resting speed. A contact that has opened smoothly and parts faster is left open.
inline constexpr double leaving = 1e-4;
/// × the noise in a speed. An undisturbed slide this slow has stopped.
inline constexpr double stopped_slip = 100;
/// × the noise in a gap. A lower hop cannot be timed from its positions.
inline constexpr double faint_hop = 5;
/// × the smaller radius × (1 − e²). Where discs rest on each other, a lower hop is taken to its limit at once.
inline constexpr double hop_in_a_pile = 1e-4;
/// 1 − e. With less loss, a knock in a row that fits exactly would not die away in any number of rounds worth making.
inline constexpr double nearly_elastic = 1e-3;
/// × the energy that an impulse handles: a gain that is only rounding.
inline constexpr double energy_gain = 1e-10;
/// How closely the restitution that adds no energy is found, as a share of the given one.
inline constexpr double restitution_share = 1e-10;

// ---- Rows and forces

/// Radians. A row this near the span of others is dependent. A chain of n links has about 1/√n, so length is not.
inline constexpr double dependent_angle = 1e-3;
/// Radians. Dependent rows leave free a direction in which they hold by less. It sets the springs' ε.
inline constexpr double free_direction = 1e-4;
/// × the lightest body's 1/m. A larger pivot rules out dependent rows and lost digits in a linkage.
inline constexpr double sound_pivot = 1e-4;
/// Beyond these ratios of masses in an island, a double has too few digits for its matrix.
inline constexpr double plain_mass_ratio = 1e10;
inline constexpr double plain_mass_ratio_if_redundant = 1e4;
/// × the island's motion: refinement is done at the first, and has failed at the second.
inline constexpr double row_residual = 1e-15;
inline constexpr double unconverged_residual = 1e-11;
/// × the motion that it was given: the least that an island's motion is taken to be, when its forces cancel.
inline constexpr double cancelled_motion = 0.1;
/// × the largest multiplier: a next change that is not worth another pass.
inline constexpr double settled_multipliers = 1e-14;
/// × the last change in the multipliers: the filter of redundant rows diverges.
inline constexpr double diverging_filter = 1.1;
/// × the bend that the stages of a step show in a margin: the most that it is taken to have between them.
inline constexpr double unseen_bend = 4;
/// × the forces on a contact's least loaded body: a limit fires this far past zero.
inline constexpr double force_noise = 1e-11;
/// × those forces, or the island's motion. Looser than the noise, so that the mode just beyond a limit is accepted.
inline constexpr double acceptable_breach = 1e-9;
/// × the island's motion. A point at its limit whose slip accelerates faster has broken loose.
inline constexpr double breaking_loose = 1e-7;
/// × the slip that a push would give a point alone. With less, other rows hold it.
inline constexpr double hindered_slip = 1e-10;
/// × the same, where many are pushed at once and may partly cancel.
inline constexpr double hindered_together = 1e-12;
/// × the island's motion. A row that is further from being met cannot be.
inline constexpr double unmet_row = 1e-3;
/// × the island's motion. A stuck point that a path drags is no solution at the first, and gives way at the second.
inline constexpr double dragged_slip = 1e-6;
inline constexpr double dragged_loose = 1e-5;
/// × the island's motion. A link that gives by more is in a singular position.
inline constexpr double strained_link = 1e-7;
/// × the largest approach: the motion that each law starts the interior search with. × its square: the mean product of
/// force and motion at which the modes show. Of the way to where an unknown would be zero: the most that a step goes.
inline constexpr double interior_start = 10;
inline constexpr double interior_end = 1e-12;
inline constexpr double way_to_the_edge = 0.995;
/// × the island's motion: how far inside its mode each point starts a mode path.
inline constexpr double inside_a_mode = 1e-3;
/// Of a mode path's s. Beyond, the springs' rounding decides the modes.
inline constexpr double end_of_mode_path = 1e-7;
/// × the island's acceleration. A path's that is well above the noise, and so early that nothing has moved by much.
inline constexpr double telling_acceleration = 1e-5;
/// × the largest force in a wedge: a point that bears more is part of it.
inline constexpr double wedge_share = 0.05;
/// A coefficient of friction that stands for any, at a point that a wedge can press as hard as need be.
inline constexpr double grip_of_a_wedge = 1e3;
/// × the force that a body's load and speed account for. A sliding contact that bears more has met a pole.
inline constexpr double jamming_force = 1e4;
/// × v²κ + acceleration. Pieces that meet smoothly and differ by less bend alike.
inline constexpr double same_curvature = 1e-6;
/// Of a body's response to a push, which is 1 if it is free. With less it cannot move that way.
inline constexpr double immovable = 1e-9;

// ---- Placing a start on its constraints

/// × coordinates: the start is as near to what was asked as can be told.
inline constexpr double placed = 1e-14;
/// × a whole step of Newton's method, and of a slide along the constraints.
inline constexpr double shortest_newton_step = 1e-7;
inline constexpr double shortest_slide = 1e-4;
/// × length: the push that tells rods in one line which way to buckle.
inline constexpr double buckling_nudge = 0.01;
/// × the worst gap or the largest force: a constraint with more is named in a contradiction.
inline constexpr double culprit_share = 1e-3;

// ---- Steps

/// × how far a body moves in a step. The finest is where a step's rounding is larger than the error asked for.
inline constexpr double default_step_error = 1e-12;
inline constexpr double finest_step_error = 1e-15;
/// Below this, rounding would set the error of a long run, so it is carried from step to step.
inline constexpr double step_error_near_rounding = 5e-13;
/// × the top speed in a body's group, and × its length: the least that its speed and its coordinates are taken to be.
inline constexpr double slow_body = 1e-3;
/// × the time in which the quickest body moves by its length. In seconds: the most, lest a force that starts at 1e-16
/// set the pace; and the first step if nothing moves or is pushed.
inline constexpr double first_step = 1e-4;
inline constexpr double longest_first_step = 1e-3;
inline constexpr double blind_first_step = 1e-6;
/// × the time so far. However quiet a run has been, its events are searched for on that scale.
inline constexpr double longest_step = 1.0 / 16;
/// × the first step. A shorter step is allowed no more error in a velocity than this one.
inline constexpr double brief_step = 1e-3;
/// × the time in which a slide would stop: a step that takes that in. × a step of order 5: one that tries order 2 or 3.
inline constexpr double past_a_stop = 1.3;
inline constexpr double tiny_step = 0.05;
/// × the error allowed in a step: the most that rounding may excuse in a world with pulses.
inline constexpr double excused_in_a_pulse = 100;
/// × the first step: no step is shorter, even at t = 0.
inline constexpr double shortest_step = 1e-40;
/// × the time in which the hardest body moves by its length, or × 1 s if that is less: a step that gets nowhere.
inline constexpr double crawling_step = 1e-7;
/// A step × the fastest rate in the motion. Above the first, it may be stability that keeps explicit steps short; the
/// second is about what they then reach.
inline constexpr double stiff_step = 0.35;
inline constexpr double stable_step = 2;
/// × the allowed error: what Newton's method may leave in an implicit step, and the ringing that explicit steps may
/// hand to the first one.
inline constexpr double newton_share = 0.05;
inline constexpr double inherited_ringing = 30;
/// × what the last bit of a position does to a velocity through a stiff force.
inline constexpr double stiff_roundings = 16;
/// × the applied acceleration: the rounding of forces that cancel. An implicit step is excused what that adds up to,
/// but no more than the second × its tolerance.
inline constexpr double gathered_rounding = 1e-15;
inline constexpr double excused_in_a_long_step = 500;
/// × the first step, and × the time: events this close take no time.
inline constexpr double stalled_step = 1e-6;
inline constexpr double stalled_clock = 1e-13;
/// Of a position or a velocity: squaring anything larger would soon overflow.
inline constexpr double largest_square = 1e280;
/// A fixed step is coarse if it moves a group by this × its length, and its acceleration changes by this × speed /
/// step.
inline constexpr double coarse_travel = 1e-6;
inline constexpr double coarse_jolt = 0.15;
/// × the speed before a row of coarse steps: a blow-up.
inline constexpr double explosive_growth = 30;
/// Of the adaptive steps that check whether a coarse one leapt over a singularity.
inline constexpr double probe_step_error = 1e-8;
/// × the touching gap and the resting speed: a flight leaves anything nearer to the contact solver.
inline constexpr double flight_caution = 10;
/// × the sum of their reaches: so it does a body this near a curve, a shape or a body of a knot. Those within the
/// second join the knot, and stay in it until they are beyond the third. The fourth is that for a fixed body, which
/// adds nothing to the work.
inline constexpr double near_a_knot = 1e-4;
inline constexpr double drawn_into_a_knot = 2e-4;
inline constexpr double clear_of_a_knot = 1e-3;
inline constexpr double around_a_knot = 0.25;
/// × its reach: the furthest that a body strays, in one step of a knot, from the parabola by which others look out for
/// it.
inline constexpr double stray_in_a_knot = 0.1;

// ---- Roots, halts and integrals

/// × the stretch that is searched: a root this near its start is located no further.
inline constexpr double finest_root = 1e-17;
/// × the noise in a gap, and in the limit of a closed contact: about its last bit, so a root is located no further.
inline constexpr double root_slack = 0.02;
inline constexpr double limit_slack = 1e-4;
/// × the time to where a margin fell below its noise: the places, back from there, where it may still be positive.
inline constexpr std::array looks_back{1e-6, 1e-3, 0.1, 0.5, 0.9, 1.0};
/// × the largest that a halt's gap has been: it is near enough at the first, and has only touched at the second.
inline constexpr double halt_closeness = 1e-9;
inline constexpr double negligible_overshoot = 1e-11;
/// × each body's length and speed: the shake that shows the noise in a halt's gap.
inline constexpr double halt_shake = 1e-11;
/// × the largest that the gap has been, and in its own unit. A shake that changes it by more than both met a jump.
inline constexpr double halt_jump = 1e-3;
inline constexpr double halt_least_jump = 1e-6;
/// × the rounding of the clock. A gap that has passed through zero has more than doubled this much later.
inline constexpr double past_a_crossing = 1000;
/// × the step: the spans over which the turning point of a graze is looked for.
inline constexpr double finest_graze = 1e-12;
inline constexpr double widest_graze = 1e-4;
/// × a group's largest force × speed. The 15-point rule is far more accurate than its difference from the 7-point one.
inline constexpr double quadrature = 1e-9;
/// × the same: the Legendre coefficients 3 and 4 of a power. Falling at that rate, the tenth is below `quadrature`.
inline constexpr std::array smooth_power{2e-3, 2e-4};
/// × the rest of the step: where a body's heading is read after it turns back.
inline constexpr double past_a_reversal = 1e-6;

// ---- Readings and actions

/// × the clock: a typed time this near an event is the time of that event.
inline constexpr double same_instant = 1e-12;
/// Of a body's top speed: a smaller jump at an event only puts it back on its constraints.
inline constexpr double felt_impact = 1e-7;
/// × the largest that a quantity has been: the last Chebyshev coefficients of a stretch that resolves it.
inline constexpr double resolved_reading = 1e-12;
/// × the same: a smaller rise or fall is rounding, and makes no peak.
inline constexpr double faintest_peak = 1e-10;
/// × the widest swing: peaks that differ by less are alike, and a smaller swing is too faint to time.
inline constexpr double like_peaks = 1e-6;
inline constexpr double faintest_swing = 1e-5;
/// × the period: the times between like peaks agree to this.
inline constexpr double like_intervals = 1e-4;
/// × the change over a stretch, for each length of it: a run that starts or ends with less slope does so at a peak.
inline constexpr double level_end = 1e-4;
/// × the longest wait between an action's firings. After one so short its gap would stay within `halt_closeness`.
inline constexpr double shortest_wait = 1e-4;
/// Ratios of waits that agree to this are those of a geometric series.
inline constexpr double steady_shrinking = 0.1;

// ---- Equilibrium. An imbalance is a share of the acceleration that the applied forces give a group

/// Newton's method takes over at the first, and the second is as near as rounding allows.
inline constexpr double nearly_balanced = 1e-5;
inline constexpr double balanced = 1e-10;
/// × a body's length: the move that shows a stiffness, Newton's longest, and the push off an unstable balance.
inline constexpr double stiffness_probe = 1e-6;
inline constexpr double longest_settling_move = 1e-2;
inline constexpr double push_off_balance = 1e-3;
/// × the greatest stiffness, or acceleration over length: a way of moving with less is neutral.
inline constexpr double neutral_stiffness = 1e-8;
/// × a body's length at the start: one that has gone so far will not settle.
inline constexpr double never_settles = 1e9;

// ---- Curves

/// Radians. A fillet or a formula is smooth to rounding; beside a cusp or a vertical end, tangents are known to this.
inline constexpr double smooth_angle = 1e-7;
/// Radians. Chords that differ by less lie along each other, and do not cross.
inline constexpr double parallel_chords = 1e-9;
/// Radians, and the strides in a curve or a tile: fine enough to meet every bend that a hand would draw.
inline constexpr double most_turn_of_a_stride = 0.1;
inline constexpr double most_turn_of_a_piece = 0.3;
inline constexpr double fewest_strides = 256;
/// × its coordinates or its longest stride. The direction of a shorter chord is all rounding error.
inline constexpr double measurable_chord = 1e-6;
/// × the size of a polyline: its points that are nearer are one.
inline constexpr double same_corner = 1e-12;
/// × the track's size: the tip of a cusp, which is made straight. That shortens it by about this squared.
inline constexpr double tip_of_a_cusp = 1e-7;
/// The cosine between two tangents that lie along one line.
inline constexpr double in_line = 0.999;
/// × the track's size. Ends that are nearer, and in line, are drawn together. The wall at a pole reaches no further.
inline constexpr double welded_gap = 1e-3;
inline constexpr double tallest_wall = 1e4;
/// × a piece's mean pace, or the inverse: the pace at a cusp or an upright tangent.
inline constexpr double singular_pace = 1e-3;
/// Of the coordinates along a piece, by whose rounding a body on it is judged.
inline constexpr double growth_of_a_piece = 30;
/// × a piece: an outline is cut no finer.
inline constexpr double finest_outline = 1e-6;

// ---- Error estimates

/// × √steps × a value: the rounding that no finer run sees.
inline constexpr double rounding_of_a_run = 2e-15;
/// × the natural size of its dimension: the least that a value is taken to be.
inline constexpr double least_size = 1e-3;
/// × a value. Fine runs that differ by more are examined for chaos.
inline constexpr double chaotic_doubt = 1e-6;
/// × a value. A run that is further from a fine one has too long a step, unless the fine ones differ as much.
inline constexpr double coarse_error = 1e-4;
/// × a typed number: the most that it is nudged by. It is rounded by up to 1.1e-16, and a formula by a few times that.
inline constexpr double input_nudge = 1e-15;
/// × the time so far: the longest step of one finer run. The others take the same steps where no tolerance binds.
inline constexpr double checking_step = 1.0 / 40;
/// × the time so far. An event that recurs sooner is part of a rattle, whose length rounding decides.
inline constexpr double rattling_events = 1e-4;
/// × the rebound that the restitution asks for. With less, the engine has cut a bounce short.
inline constexpr double missing_rebound = 1e-2;
/// × a body's typical speed. No threshold cuts a faster bounce: this is above the speed of a `hop_in_a_pile`.
inline constexpr double fastest_cut_bounce = 3e-2;
/// × the longest hop of a cable's rattle. One that ends with a shorter hop was cut short.
inline constexpr double last_hop_of_a_cable = 1e-3;
/// × a varied number. The dead bands of gaps, forces and halts move a change of ending by less.
inline constexpr double blurred_threshold = 1e-9;
/// × how far a body has come: the overlap at which its impact is found, from `root_slack` and `gap_noise`.
inline constexpr double late_impact = 4e-15;
/// × the error of a typed position. A start is moved by less without a warning, so the move counts as error.
inline constexpr double silent_move = 10;
/// × a value. If a nudge changes it by more at the start, it has jumped.
inline constexpr double coarsest_grain = 1e-6;
/// × their first separation, and × the reach of the motion: where two runs start to part, and where they have parted.
inline constexpr double parting_runs = 100;
inline constexpr double parted_runs = 1e-2;
/// Of that separation, in half of the time between. Chaos gains more, and the narrowest orbits half as much.
inline constexpr double chaotic_gain = 100;

// ---- Solve and sweep

/// × the largest value. A usual value below this is rounding, and sets no scale.
inline constexpr double telling_size = 1e-12;
/// × its height: a dip in the scan that is more than rounding.
inline constexpr double true_dip = 1e-10;
/// × the rim of a dip: its bottom touches the goal.
inline constexpr double touching_goal = 1e-8;
/// × the miss further in: the goal is met at the edge of where there is a value.
inline constexpr double goal_at_an_edge = 1e-4;
/// × the miss at the ends of a bracket. A root that misses by more is a jump.
inline constexpr double goal_not_jumped = 1e-5;
/// × the sides of the goal: it is met.
inline constexpr double met_goal = 1e-10;
/// × the spread of the values: a stretch is flat.
inline constexpr double flat_top = 1e-11;
/// × the same: two optima tie.
inline constexpr double tied_optimum = 1e-9;
/// × the spacing of a scan: how near to zero it looks for detail.
inline constexpr double finest_scan = 1e-3;
/// × the level sought: three probes that bend by less are in line.
inline constexpr double straight_scan = 1e-9;
/// × the value: a bracket is closed.
inline constexpr double narrow_bracket = 4e-15;
/// × the range: the same, at zero.
inline constexpr double narrow_bracket_at_zero = 1e-17;
/// × the value: two solutions are one.
inline constexpr double same_solution = 1e-7;
/// × the range: the same, at zero.
inline constexpr double same_solution_at_zero = 1e-12;
/// × an optimum's bracket: the second search, which pins a corner.
inline constexpr double corner_bracket = 1e-6;
/// × the spacing of its samples: how far a parabola may move a smooth optimum.
inline constexpr double polishing_reach = 1e-2;
/// × its height: how much worse the polished optimum may be.
inline constexpr double polished_height = 1e-11;
/// × the depth of its dip: the same.
inline constexpr double polished_depth = 1e-8;
/// × the range: a value that was meant to be zero.
inline constexpr double zero_in_a_sweep = 1e-15;

/// Of several unknowns. × each range: two solutions that are one, and a step of Newton's that changes nothing.
inline constexpr double same_joint_solution = 1e-6;
inline constexpr double last_newton_step = 1e-14;
/// × the size of a target's sides, or its usual miss: it is met.
inline constexpr double met_target = 1e-9;
/// × the largest pivot of their slopes: the targets do not fix the unknowns.
inline constexpr double loose_unknowns = 1e-5;

// ---- Checking a formula

/// × its size. A quantity that spans less is steady, and is judged by its size.
inline constexpr double steady_quantity = 1e-6;
/// × the run: the comparison ends this early, before a halt at which the quantity may jump.
inline constexpr double before_the_end = 1e-12;
/// In its own unit: the span of a quantity that stays at zero.
inline constexpr double span_of_zero = 1e-3;
/// × the time between two comparisons: how closely the parting is located.
inline constexpr double parting_time = 1e-8;
/// × the span: the formula agrees.
inline constexpr double agreeing_formula = 1e-7;

// ---- Fits. A varied number is a share of its range

/// Of the runs that look for where to start.
inline constexpr double rough_step_error = 1e-8;
/// × the cost: a rough descent ends when a step gains less.
inline constexpr double rough_gain = 1e-3;
/// × the cost: the same for the last descent.
inline constexpr double fine_gain = 1e-10;
/// × that gain: a descent also ends when it moves by less.
inline constexpr double least_move = 1e-3;
/// For each point: a cost that is only rounding.
inline constexpr double perfect_fit = 1e-18;
/// Shares: two fits are one.
inline constexpr double same_fit = 1e-3;
/// × the data. A number whose whole range moves them by less is not determined.
inline constexpr double no_influence = 1e-5;
/// Shares: the step of a one-sided slope, and how far a descent starts from a bound.
inline constexpr double slope_step = 1e-6;
/// Shares: the step of a central slope.
inline constexpr double central_slope_step = 1e-5;
/// Shares: a fit lies at the end of its range.
inline constexpr double at_a_bound = 1e-7;
/// × its standard error: the same.
inline constexpr double at_a_bound_by_error = 1e-3;
/// × the data: residuals that are no fault of the fit.
inline constexpr double steady_data = 1e-6;
/// × the swing of a series, and × the widest swing of any in its unit: residuals below either make a good fit.
inline constexpr double good_fit = 0.5;
inline constexpr double good_fit_beside_others = 0.1;
/// × the data: residuals that may be the scatter about a steady value, however few they are.
inline constexpr double slight_scatter = 0.25;
/// × the sum of squared residuals: the most that noise has in common with itself some rows on, or has in one row.
inline constexpr double pattern_in_noise = 0.5;
/// / √rows: the same, for so few rows that chance gives more.
inline constexpr double chance_pattern = 2;
/// Added to the normal matrix, whose columns have unit length.
inline constexpr double normal_damping = 1e-13;
/// / that damping: a variance that is inflated by more is not determined.
inline constexpr double undetermined = 1e-3;

}  // namespace fb::tolerance

namespace fb::cap {

// ---- Then the run stops, and says why

inline constexpr std::size_t impact_rounds = 5'000'000;  ///< in one instant
inline constexpr std::size_t mode_attempts = 6;          ///< at one event, and one more for each contact
inline constexpr std::size_t stalled_events = 2000;      ///< in a row
inline constexpr int action_rounds = 200;                ///< in one instant
inline constexpr std::size_t settling_steps = 20'000;
inline constexpr double strained_steps = 600;
inline constexpr int crawling_steps = 50'000;
inline constexpr int newton_rounds = 10;
inline constexpr int halvings_in_a_knot = 40;
inline constexpr int implicit_tries = 12;  ///< at one step, before an explicit one is taken
inline constexpr int placing_steps = 300;
inline constexpr double reach_of_a_wire = 1e5;  ///< × its size and the bead's coordinates
inline constexpr std::size_t strides = 2'000'000;

// ---- Then there is a warning

/// In a row that fits to within `free_direction`. Any that leaves room has let its knock out by then.
inline constexpr std::size_t rounds_before_trapped = 200'000;
/// Of a reading's formula, in one step. Then it has no value.
inline constexpr int stretches_of_a_reading = 20'000;
/// With different offsets. Then friction has no solution: the contact jams, or failing that is stopped.
inline constexpr unsigned mode_paths = 4;

// ---- Then another method goes on to the same answer

inline constexpr std::size_t knocks_of_a_rattle = 12;           ///< and e to that power at rest: its limit
inline constexpr int idle_block_pivots = 3;                     ///< the interior search
inline constexpr int interior_rounds = 36;                      ///< a mode path
inline constexpr std::size_t nearby_pivots_for_each_point = 2;  ///< a mode path from all points open
inline constexpr std::size_t pivots_for_each_point = 20;        ///< the next mode path
inline constexpr double longest_detour = 1e3;                   ///< in s: the next mode path
inline constexpr int refinements = 12;                          ///< twice the digits
inline constexpr int drift_corrections = 8;                     ///< placing
inline constexpr std::size_t stretches_in_a_step = 256;         ///< of a halt's formula: the next step
inline constexpr int pieces_passed = 64;                        ///< the next event, at the same instant
inline constexpr int rejections_from_rest = 24;                 ///< the step is so short that it is taken as it is
/// × the steps of a run at ten times the tolerance, and some to spare: an error estimate goes by looser runs.
inline constexpr std::size_t times_the_pilot = 20;
inline constexpr std::size_t spare_steps = 5000;

// ---- Then the best so far stands. Each is far more than a smooth function needs

inline constexpr int foot_iterations = 120;
inline constexpr int root_iterations = 150;
inline constexpr int sample_refinements = 200;
inline constexpr int passes_beyond_an_end = 16;
inline constexpr int occurrences_in_a_stretch = 1000;
inline constexpr int stretches_at_poles = 400;
inline constexpr int halvings_of_a_reading = 50;
inline constexpr int idle_halvings = 3;  ///< that help neither half: what is left is noise
inline constexpr int balancing_steps = 40;
inline constexpr int doublings_of_a_search = 12;  ///< for a height on an endless track
inline constexpr int probed_steps = 8;
inline constexpr int steps_of_a_probe = 3000;

}  // namespace fb::cap
