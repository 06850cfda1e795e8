#include "io/step/step_import.h"

#include "formula/text.h"
#include "io/files.h"
#include "io/step/step_translation.h"
#include "io/world_file.h"

namespace fb {

bool is_step_file(const std::filesystem::path& path) {
  return equal_ignoring_case(path_text(path.extension()), ".step");
}

StepImport parse_step(std::string_view xml) {
  StepTranslation step(read_step_items(xml));
  const StepItem& root = step.items.front();
  if (const double time = root.number("time"); time != 0) step.world["time"] = time;
  if (const double rate = root.number("timeScale"); rate > 0 && rate != 1) step.world["view"]["rate"] = rate;
  translate_physics(step);
  translate_displays(step);
  step.world["parameters"] = step.parameters;
  return {parse_world(step.world.dump()), step.left_out};
}

StepImport parse_step_file(std::string_view xml, const std::filesystem::path& path) {
  StepImport imported = at_place(path_text(path), [&xml] { return parse_step(xml); });
  imported.world.settings.set(settings_key::title, path_text(path.stem()));
  return imported;
}

StepImport import_step(const std::filesystem::path& path) { return parse_step_file(read_file(path), path); }

}  // namespace fb
