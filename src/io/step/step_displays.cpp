#include <optional>

#include "io/step/step_bodies.h"

namespace fb {
namespace {

/// A property with its index, such as "position 0", as the name of a quantity.
using StepQuantities = std::map<std::string, std::string>;

const StepQuantities& quantities_of(const StepItem& item) {
  static const StepQuantities body{{"position 0", "x"},
                                   {"position 1", "y"},
                                   {"velocity 0", "vx"},
                                   {"velocity 1", "vy"},
                                   {"acceleration 0", "ax"},
                                   {"acceleration 1", "ay"},
                                   {"momentum 0", "px"},
                                   {"momentum 1", "py"},
                                   {"force 0", "net.x"},
                                   {"force 1", "net.y"},
                                   {"mass -1", "mass"},
                                   {"kineticEnergy -1", "kinetic"},
                                   {"angle -1", "angle"},
                                   {"angularVelocity -1", "omega"},
                                   {"angularAcceleration -1", "alpha"},
                                   {"torque -1", "net.torque"}};
  static const StepQuantities spring{{"length -1", "length"}, {"force -1", "tension"}};
  static const StepQuantities none;
  if (item.kind.ends_with("Spring")) return spring;
  return is_step_body(item) ? body : none;
}

/// What a meter shows, or with `axis` "X" or "Y" a graph.
std::optional<std::string> shown_quantity(const StepTranslation& step, const StepItem& display,
                                          const std::string& axis) {
  const StepItem* object = step.linked(display, "object" + axis);
  const std::string property = display.text("property" + axis);
  if (property == "time" && (object == nullptr || object->kind == "World")) return "t";
  if (object == nullptr || step.name_of(*object).empty()) return std::nullopt;
  if (step.is_wall(*object)) return std::nullopt;
  const StepQuantities& known = quantities_of(*object);
  const auto found = known.find(property + " " + display.text("index" + axis));
  if (found == known.end()) return std::nullopt;
  return step.name_of(*object) + "." + found->second;
}

void add_step_graph(StepTranslation& step, const StepItem& graph) {
  const std::optional<std::string> x = shown_quantity(step, graph, "X");
  const std::optional<std::string> y = shown_quantity(step, graph, "Y");
  if (!x || !y) return step.leave_out(graph, "there is no quantity here for what it plots.");
  step.world["graphs"].push_back({{"x", *x}, {"y", Json::array({*y})}});
}

void add_step_meter(StepTranslation& step, const StepItem& meter) {
  const std::optional<std::string> quantity = shown_quantity(step, meter, "");
  if (!quantity) return step.leave_out(meter, "there is no quantity here for what it shows.");
  step.world["report"].push_back(*quantity);
}

void add_step_tracer(StepTranslation& step, const StepItem& tracer) {
  const StepItem* traced = step.linked(tracer, "body");
  const bool is_at_centre = traced != nullptr && is_step_body(*traced) && !step.is_wall(*traced) &&
                            (is_step_particle(*traced) || tracer.vector("localPosition") == Vec2{});
  if (!is_at_centre) return step.leave_out(tracer, "a trail follows the centre of a body.");
  for (Json& body : step.world["bodies"]) {
    if (body["name"] == step.name_of(*traced)) body["show"]["trail"] = true;
  }
}

void add_step_note(StepTranslation& step, const StepItem& note, std::string& description) {
  try {
    const std::string words = note_text(note);
    if (!words.empty()) description += (description.empty() ? "" : "\n\n") + words;
  } catch (const InputError&) {
    step.leave_out(note, "its text cannot be read.");
  }
}

}  // namespace

void translate_displays(StepTranslation& step) {
  std::string description;
  for (const StepItem& item : step.items) {
    if (item.kind == "Graph") add_step_graph(step, item);
    if (item.kind == "Meter") add_step_meter(step, item);
    if (item.kind == "Tracer") add_step_tracer(step, item);
    if (item.kind == "Note") add_step_note(step, item, description);
    if (item.kind == "NoteImage" || item.kind == "NoteFormula") step.leave_out(item, "a description is plain text.");
    if (item.kind == "Controller" && !step.became_slider(item))
      step.leave_out(item, "what it sets has no slider here.");
    if (item.text("errorsCalculation") == "true") step.leave_out(item, "only its calculation of uncertainties.");
  }
  if (!description.empty()) step.world["description"] = description;
}

}  // namespace fb
