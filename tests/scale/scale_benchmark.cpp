// Prints what loading, editing and saving cost at 1,000 and 10,000 bodies, as the table of docs/limits.md.
#include <QApplication>
#include <algorithm>
#include <cstdio>

#include "app/platform/desktop.h"
#include "app/style/theme.h"
#include "app/support/scripted_prompts.h"
#include "app/window/main_window.h"
#include "benchmarks/meters.h"
#include "io/scratch_folder.h"
#include "io/world_file.h"
#include "model/edits.h"

namespace fb {
namespace {

using Costs = std::vector<std::pair<const char*, double>>;

// A lattice above a floor. Every body hangs from the first by a spring.
World web_of(int count) {
  std::string bodies = R"({"name": "hub", "position": [50, -5]})";
  std::string springs;
  for (int index = 1; index < count; ++index) {
    const std::string name = "\"b" + std::to_string(index) + "\"";
    bodies += R"(, {"mass": "m", "name": )" + name + R"(, "position": [)" + std::to_string(index % 100) + ", " +
              std::to_string(index / 100) + "]}";
    springs += (index > 1 ? ", " : "") + (R"({"type": "spring", "stiffness": 5, "between": ["hub", )" + name + "]}");
  }
  return parse_world(R"({"freebody": 1, "parameters": {"m": 2}, "tracks": [{"y": -10}], "bodies": [)" + bodies +
                     R"(], "forces": [)" + springs + "]}");
}

// Of this thread alone, so that neither other programs nor the run in the background count. The least of five.
double processor_ms(const std::function<void()>& action) {
  std::array<double, 5> times{};
  for (double& time : times) {
    const double start = thread_milliseconds();
    action();
    time = thread_milliseconds() - start;
  }
  return std::ranges::min(times);
}

Costs costs_at(int count) {
  const ScratchFolder folder;
  const World world = web_of(count);
  Costs costs;
  costs.emplace_back("Save (ms)", processor_ms([&] { save_world(world, folder / "web"); }));
  costs.emplace_back("Load (ms)", processor_ms([&] { load_world(folder / "web"); }));
  costs.emplace_back("Delete the body that all hang from (ms)", processor_ms([&] {
                       World copy = world;
                       remove_part(copy, {Section::Bodies, 0});
                     }));
  const double before = heap_megabytes();
  Document document;
  document.open(load_world(folder / "web"));
  costs.emplace_back("Memory of the open world (MB)", heap_megabytes() - before);

  Desktop desktop;
  ScriptedPrompts prompts;
  MainWindow window({desktop.jobs, desktop.storage, prompts});
  window.resize(1440, 900);
  window.show();
  window.files().open_copy(world);
  double x = 0;
  const auto move = [&](World& changed) { move_body(changed, 1, {--x, 0}); };
  costs.emplace_back("Move a body (ms)", processor_ms([&] { window.document().edit({}, move); }));
  costs.emplace_back("Draw the window (ms)", processor_ms([&] { window.grab(); }));
  window.close();
  return costs;
}

}  // namespace
}  // namespace fb

int main(int argc, char** argv) {
  const fb::ScratchFolder home;
  for (const char* name : {"XDG_DATA_HOME", "XDG_CONFIG_HOME"}) qputenv(name, home.path().c_str());
  qputenv("QT_QPA_PLATFORM", "offscreen");
  const QApplication application(argc, argv);
  fb::apply_theme(fb::ThemeChoice::Light);
  const fb::Costs smaller = fb::costs_at(1'000);
  const fb::Costs larger = fb::costs_at(10'000);
  std::printf("| | 1,000 bodies | 10,000 bodies | Ratio |\n|---|---|---|---|\n");
  for (std::size_t row = 0; row < smaller.size(); ++row) {
    std::printf("| %s | %.3g | %.3g | %.1f |\n", smaller[row].first, smaller[row].second, larger[row].second,
                larger[row].second / smaller[row].second);
  }
}
