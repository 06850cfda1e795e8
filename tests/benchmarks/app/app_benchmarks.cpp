// The app as a user meets it. Times are in milliseconds. A frame's is the processor time that the UI thread spends
// from one painting of the world to the next.
#include <benchmark/benchmark.h>

#include <QApplication>
#include <QDirIterator>
#include <QElapsedTimer>
#include <QStandardPaths>
#include <map>
#include <numbers>
#include <random>

#include "app/style/theme.h"
#include "io/world_file.h"
#include "measured_window.h"
#include "model/edits.h"
#include "model/parameters.h"

namespace fb {
namespace {

constexpr std::size_t frames_measured = 120;

// But for the lessons, which open on a screen of their own.
std::map<std::string, World> bundled_examples() {
  std::map<std::string, World> examples;
  for (QDirIterator files(":/examples", {"*.freebody"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
    QFile file(files.next());
    if (!file.fileName().contains("/lessons/") && file.open(QIODevice::ReadOnly))
      examples.emplace(files.fileInfo().baseName().toStdString(), parse_world(file.readAll().toStdString()));
  }
  return examples;
}

// Equal discs that cover a tenth of a box, at 5 m/s along each axis.
World disc_gas(int count) {
  constexpr double radius = 0.1;
  const double side = radius * std::sqrt(10 * std::numbers::pi * count);
  const int across = static_cast<int>(std::ceil(std::sqrt(count)));
  std::mt19937 random(1);
  std::normal_distribution<double> speed(0, 5);
  World world;
  world.settings.set(settings_key::gravity, 0.0).set(settings_key::collisions, true);
  for (int index = 0; index < count; ++index) {
    const std::div_t cell = std::div(index, across);
    world.bodies.push_back(Part(body_kind())
                               .set(body_key::radius, radius)
                               .set(body_key::position, to_point(side / across * Vec2{cell.rem + 0.5, cell.quot + 0.5}))
                               .set(body_key::velocity, Point{speed(random), speed(random)}));
  }
  world.tracks.push_back(Part(track_kind())
                             .set(track_key::points, {{0.0, 0.0}, {side, 0.0}, {side, side}, {0.0, side}, {0.0, 0.0}})
                             .set(key::restitution, 1.0));
  name_unnamed_parts(world);
  return world;
}

/// `measure` fills in the counters and returns the milliseconds to report as the time.
void add(const std::string& name, const std::function<double(benchmark::UserCounters&)>& measure) {
  benchmark::RegisterBenchmark(name.c_str(),
                               [measure](benchmark::State& state) {
                                 while (state.KeepRunning()) state.SetIterationTime(measure(state.counters) / 1000);
                               })
      ->UseManualTime()
      ->Iterations(1)
      ->Unit(benchmark::kMillisecond);
}

double frame_time(MeasuredWindow& window, const World& world, benchmark::UserCounters& counters) {
  window.show_off(world, Workspace::Panel::Working);
  const std::vector<double> costs = window.play_frames(frames_measured);
  counters["median_ms"] = percentile(costs, 50);
  counters["MB"] = resident_megabytes();
  return percentile(costs, 95);
}

double frame_time_after(MeasuredWindow& window, World world, const std::function<void()>& ordeal,
                        benchmark::UserCounters& counters) {
  world.halts.clear();
  counters["before_ms"] = frame_time(window, world, counters);
  counters["before_MB"] = resident_megabytes();
  ordeal();
  const std::vector<double> costs = window.play_frames(frames_measured);
  counters["median_ms"] = percentile(costs, 50);
  counters["MB"] = resident_megabytes();
  return percentile(costs, 95);
}

void play_an_hour(MeasuredWindow& window) {
  window.playback().set_speed(600);
  window.playback().play();
  window.wait_until([&] { return window.playback().time() > 3600 || !window.playback().is_playing(); });
  window.playback().set_speed(1);
}

void play_and_rewind(MeasuredWindow& window) {
  for (int cycle = 0; cycle < 500; ++cycle) {
    window.playback().rewind();
    window.play_frames(2);
  }
}

// From moving a parameter at the end of the timeline until the first part of the new run is painted, by the clock.
double slider_time(MeasuredWindow& window, const World& world, const Parameter& parameter,
                   benchmark::UserCounters& counters) {
  window.show_off(world, Workspace::Panel::Inspector);
  window.settle();
  window.playback().seek(window.playback().end_time());
  window.settle();
  const double value =
      ParameterValues(world).find(parameter.name).value_or(0) / ParameterValues(world).evaluate_as(parameter.name, 1.0);
  std::vector<double> firsts;
  std::vector<double> costs;
  window.document().begin_gesture();
  for (int notch = 1; notch <= 5; ++notch) {
    const std::size_t earlier = window.playback().recording().run;
    QElapsedTimer clock;
    clock.start();
    window.document().edit("Slide", [&](World& edited) {
      set_parameter(edited, parameter.name, value - notch * (value != 0 ? value : 1) / 1e3);
    });
    window.wait_until([&] { return window.playback().recording().run != earlier || window.playback().is_settled(); });
    QApplication::processEvents();
    firsts.push_back(1e-6 * static_cast<double>(clock.nsecsElapsed()));
    window.settle();
    costs.push_back(1e-6 * static_cast<double>(clock.nsecsElapsed()));
  }
  window.document().cancel_gesture();
  counters["whole_ms"] = percentile(costs, 50);
  return percentile(firsts, 50);
}

void add_all(MeasuredWindow& window) {
  const std::map<std::string, World> examples = bundled_examples();
  add("frame_p95_after_an_hour", [&window, world = examples.at("double-pendulum")](auto& counters) {
    return frame_time_after(
        window, world, [&] { play_an_hour(window); }, counters);
  });
  add("frame_p95_after_500_rewinds", [&window, world = examples.at("double-pendulum")](auto& counters) {
    return frame_time_after(
        window, world, [&] { play_and_rewind(window); }, counters);
  });
  for (const auto& example : examples) {
    add("frame_p95/" + example.first,
        [&window, example](auto& counters) { return frame_time(window, example.second, counters); });
  }
  for (const auto& example : examples) {
    for (const Parameter& parameter : example.second.parameters) {
      add("slider/" + example.first + "/" + parameter.name, [&window, example, parameter](auto& counters) {
        return slider_time(window, example.second, parameter, counters);
      });
    }
  }
  for (const int count : {1000, 10'000}) {
    add("frame_p95/discs/" + std::to_string(count),
        [&window, count](auto& counters) { return frame_time(window, disc_gas(count), counters); });
  }
}

}  // namespace
}  // namespace fb

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  qputenv("QT_QPA_PLATFORM", "offscreen");
  QStandardPaths::setTestModeEnabled(true);
  const QApplication application(argc, argv);
  fb::apply_theme(fb::ThemeChoice::Light);
  fb::MeasuredWindow window;
  fb::add("window_up", [spent = fb::thread_milliseconds()](auto& /*counters*/) { return spent; });
  fb::add_all(window);
  benchmark::RunSpecifiedBenchmarks();
}
