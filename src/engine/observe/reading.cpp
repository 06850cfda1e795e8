#include "engine/observe/reading.h"
#include <numeric>
#include "engine/observe/stretches.h"
#include "formula/text.h"
#include "numerics/chebyshev.h"
#include "numerics/tolerances.h"

namespace fb {
namespace {

constexpr double no_reading = std::numeric_limits<double>::quiet_NaN();

bool has_a_moment(ReadingKind kind) { return kind == ReadingKind::At || kind == ReadingKind::After; }

// Each level reads the one inside it at hundreds of instants of each step.
std::size_t levels_of_readings(const Expression& tree) {
  std::size_t inside = 0;
  for (const Expression& argument : tree->arguments) inside = std::max(inside, levels_of_readings(argument));
  return inside + (reading_call(tree->name) ? 1 : 0);
}

ReadingCall checked_call(const std::string& name) {
  ReadingCall call = reading_call(name).value_or(ReadingCall{});
  const std::string word(reading_words.at(static_cast<std::size_t>(call.kind)));
  if (call.arguments.size() != (has_a_moment(call.kind) ? 2 : 1)) {
    throw InputError(has_a_moment(call.kind)
                         ? word + " takes a time, or the name of a halt or an action, and then a quantity, as in " +
                               word + "(2, A.x)."
                         : word + " takes one quantity, as in " + word + "(A.y).");
  }
  if (levels_of_readings(parse_condition(name)) > 2) throw InputError("A reading inside another cannot hold a third.");
  return call;
}

std::variant<std::monostate, double, PartRef> moment_named(const System& system, const std::string& text) {
  std::vector<std::string> moments;
  for (const auto& [name, part] : system.names) {
    if (std::ranges::count(moment_sections, part.section) == 0) continue;
    if (name == text) return part;
    moments.push_back(name);
  }
  std::ranges::sort(moments);
  if (is_valid_name(text) && !system.parameters.find(text) && text != "pi")
    throw InputError("No halt or action is named " + in_quotes(text) + "." + did_you_mean(text, moments));
  const double time = system.parameters.evaluate(Scalar(text), dimension::time);
  if (time < system.start.time)
    throw InputError("That is before the run starts, at t = " + rounded_text(system.start.time) + ".");
  return time;
}

/// Hands on fits that each resolve a signal, in order. Halving finds its kinks and jumps, and the edges of where it has
/// a value.
class Resolver {
 public:
  Resolver(const Signal& signal, double& size, std::function<void(const ChebyshevFit&)> take)
      : signal_(signal), size_(size), take_(std::move(take)) {}

  void cover(double from, double to) { resolve(fit(from, to), 0, 0); }

 private:
  ChebyshevFit fit(double from, double to) {
    const ChebyshevFit found(signal_, from, to);
    for (const double sample : found.samples())
      size_ = std::isfinite(sample) ? std::max(size_, std::abs(sample)) : size_;
    return found;
  }

  [[nodiscard]] bool is_resolved(const ChebyshevFit& piece) const {
    return piece.error() <= tolerance::resolved_reading * size_ ||
           std::ranges::none_of(piece.samples(), [](double sample) { return std::isfinite(sample); });
  }

  void resolve(const ChebyshevFit& whole, int halvings, int idle) {
    const double middle = std::midpoint(whole.from(), whole.to());
    if (is_resolved(whole) || halvings == cap::halvings_of_a_reading || idle == cap::idle_halvings ||
        middle <= whole.from() || middle >= whole.to())
      return take_(whole);
    const std::array halves{fit(whole.from(), middle), fit(middle, whole.to())};
    const bool helps = std::ranges::any_of(
        halves, [&](const ChebyshevFit& half) { return is_resolved(half) || 8 * half.error() < whole.error(); });
    for (const ChebyshevFit& half : halves) resolve(half, halvings + 1, helps ? 0 : idle + 1);
  }

  const Signal& signal_;
  double& size_;
  std::function<void(const ChebyshevFit&)> take_;
};

/// Calls `cover` on each stretch up to `end` in which the quantity neither jumps at a bounce nor waves. False if they
/// are too many.
bool for_each_stretch(const Observation& end, const Quantity& quantity,
                      const std::function<void(double, double)>& cover) {
  int left = cap::stretches_of_a_reading;
  double from = 0;
  const auto cover_to = [&](double to) {
    Stretches stretches(end.dynamics(), end.state(), end.step(), quantity, cap::stretches_at_poles);
    while (from < to && left > 0) {
      const double next = stretches.end_of_next(from, to);
      cover(std::exchange(from, next), next);
      left -= next < to ? 1 : 0;
    }
  };
  for (const Seam seam : seams_of(end.system(), quantity, end.step(), end.elapsed())) {
    cover_to(seam.elapsed);
    from = std::nextafter(seam.elapsed, infinity);
  }
  cover_to(end.elapsed());
  return left > 0;
}

/// Whether an event changes the velocity of a body that the quantity names, or if it names none, of any.
bool is_struck(const Quantity& quantity, const Observation& before, const Observation& after) {
  const bool names_a_body = std::ranges::count(quantity.parts(), Section::Bodies, &PartRef::section) > 0;
  for (std::size_t node = 0; node < before.motion().size(); ++node) {
    const double jump = norm(after.motion().velocity(node) - before.motion().velocity(node));
    if (jump > tolerance::felt_impact * after.state().scales[node].speed &&
        (!names_a_body || quantity.reads(before.system().nodes[node].owner)))
      return true;
  }
  return false;
}

bool is_level_at(const ChebyshevFit& piece, double end) {
  const double change = std::abs(piece.samples().back() - piece.samples().front());
  return std::abs(piece.slope(end)) * (piece.to() - piece.from()) < tolerance::level_end * change;
}

}  // namespace

bool is_same_instant(double a, double b) {
  return std::abs(a - b) <= tolerance::same_instant * std::max(std::abs(a), std::abs(b));
}

Reading::Reading(const System& system, const std::string& name) : Reading(system, name, checked_call(name)) {}

Reading::Reading(const System& system, const std::string& name, const ReadingCall& call)
    : name_(name),
      kind_(call.kind),
      quantity_(system, call.arguments.back()),
      moment_(has_a_moment(kind_) ? moment_named(system, call.arguments.front()) : Moment()) {}

Wanted Reading::dimension() const {
  const Wanted inner = quantity_.dimension();
  if (kind_ == ReadingKind::Period) return dimension::time;
  return inner && kind_ == ReadingKind::Integral ? *inner * dimension::time : inner;
}

bool Reading::looks_at_impacts() const {
  return quantity_.misses_impacts() &&
         (kind_ == ReadingKind::Highest || kind_ == ReadingKind::Integral || kind_ == ReadingKind::Mean);
}

void Reading::take_point(double time, double value, ReadingState& state) const {
  if (std::isnan(value)) return;
  if (kind_ == ReadingKind::Highest) state.value = std::max(state.value.value_or(value), value);
  if (kind_ == ReadingKind::Lowest) state.value = std::min(state.value.value_or(value), value);
  if (kind_ == ReadingKind::Period) state.swings.add({time, value}, tolerance::faintest_peak * state.size);
}

void Reading::begin(Observation& start, ReadingState& state) const {
  const double time = state.moment = start.motion().time;
  if (kind_ == ReadingKind::Change || moment_ == Moment(time)) state.value = quantity_.value(start);
  if (kind_ == ReadingKind::Integral || kind_ == ReadingKind::Mean) state.value = 0;
  take_point(time, quantity_.value(start), state);
}

void Reading::follow(const Observation& end, ReadingState& state) const {
  const double start = end.elapsed() > 0 ? end.step().start.time : end.motion().time;
  const Signal signal = [&](double elapsed) {
    Observation seen = end.at(elapsed);
    return quantity_.value(seen);
  };
  if (const double* time = std::get_if<double>(&moment_); time != nullptr && !state.value) {
    // An event may yet end the step at that very instant.
    const bool is_at_the_end = is_same_instant(*time, end.motion().time);
    if (*time > end.motion().time || is_at_the_end) return;
    state.value = signal(std::clamp(*time - start, 0.0, end.elapsed()));
    state.moment = *time;
  }
  if (has_a_moment(kind_) || kind_ == ReadingKind::Change || state.is_lost) return;
  state.missed_an_impact = state.missed_an_impact || has_missed_an_impact(end);
  Resolver resolver(signal, state.size, [&](const ChebyshevFit& piece) {
    if (kind_ == ReadingKind::Integral || kind_ == ReadingKind::Mean) {
      state.value = state.value.value_or(0) + piece.integral();
      return;
    }
    if (end.state().steps == 0 && piece.from() == 0 && is_level_at(piece, 0)) state.swings.start_level();
    take_point(start + piece.from(), piece.samples().front(), state);
    for (const double turn : piece.turning_points()) take_point(start + turn, signal(turn), state);
    take_point(start + piece.to(), piece.samples().back(), state);
    state.swings.end_level(is_level_at(piece, piece.to()));
  });
  state.is_lost = !for_each_stretch(end, quantity_, [&](double from, double to) { resolver.cover(from, to); });
}

void Reading::cross(Observation& before, Observation& after, ReadingState& state) const {
  if (looks_at_impacts() && is_struck(quantity_, before, after)) state.missed_an_impact = true;
  const double now = before.motion().time;
  const double* time = std::get_if<double>(&moment_);
  if (time == nullptr || !is_same_instant(*time, now) ||
      (state.value && (kind_ == ReadingKind::At || *time == before.system().start.time)))
    return;
  state.value = quantity_.value(kind_ == ReadingKind::At ? before : after);
  state.moment = now;
}

void Reading::mark(Observation& before, Observation& after, ReadingState& state) const {
  if (state.value) return;
  state.value = quantity_.value(kind_ == ReadingKind::At ? before : after);
  state.moment = before.motion().time;
}

double Reading::value_at_moment(Observation& seen, const ReadingState& state) const {
  const double now = seen.motion().time;
  const ReadingState* later = seen.ahead() != nullptr ? &seen.ahead()->readings.at(name_) : nullptr;
  if (later != nullptr && later->value && (later->moment <= now || is_same_instant(later->moment, now)))
    return *later->value;
  const double* time = std::get_if<double>(&moment_);
  if (!state.value && time != nullptr && is_same_instant(*time, now)) return quantity_.value(seen);
  return state.value.value_or(no_reading);
}

double Reading::value(Observation& seen) const {
  ReadingState state = seen.state().readings.at(name_);
  follow(seen, state);
  if (state.is_lost) return no_reading;
  const double duration = seen.motion().time - seen.system().start.time;
  switch (kind_) {
    case ReadingKind::At:
    case ReadingKind::After: return value_at_moment(seen, state);
    case ReadingKind::Change: return quantity_.value(seen) - state.value.value_or(no_reading);
    case ReadingKind::Mean: return duration > 0 ? state.value.value_or(no_reading) / duration : quantity_.value(seen);
    case ReadingKind::Period: return state.swings.period().value_or(no_reading);
    default: take_point(seen.motion().time, quantity_.value(seen), state); return state.value.value_or(no_reading);
  }
}

bool Reading::has_missed_an_impact(const Observation& seen) const {
  if (!looks_at_impacts()) return false;
  return seen.state().readings.at(name_).missed_an_impact ||
         std::ranges::count(seams_of(seen.system(), quantity_, seen.step(), seen.elapsed()), Arc::Cause::Impact,
                            &Seam::cause) > 0;
}

std::string Reading::why_undefined(Observation& seen) const {
  ReadingState state = seen.state().readings.at(name_);
  follow(seen, state);
  if (state.is_lost) return quantity_.formula() + " changes too often to be followed.";
  if (kind_ == ReadingKind::Period) return quantity_.formula() + " has not repeated yet.";
  const bool has_come = state.value || (seen.ahead() != nullptr && seen.ahead()->readings.at(name_).value &&
                                        seen.ahead()->readings.at(name_).moment <= seen.motion().time);
  if (const auto* part = std::get_if<PartRef>(&moment_); part != nullptr && !has_come)
    return "The " + place_of(seen.system().world, *part) + " has not fired.";
  if (const double* time = std::get_if<double>(&moment_); time != nullptr && !has_come)
    return "The run has not reached t = " + rounded_text(*time) + ".";
  return quantity_.why_undefined(seen);
}

Gauge reading_gauge(const System& system, const std::string& name) {
  const auto reading = std::make_shared<const Reading>(system, name);
  Gauge gauge{[reading](Observation& seen) { return reading->value(seen); }, reading->dimension(),
              reading->quantity().tallies(), reading->quantity().parts()};
  gauge.why_undefined = [reading](Observation& seen) { return reading->why_undefined(seen); };
  gauge.tallies.readings.insert(name);
  return gauge;
}

}  // namespace fb
