#pragma once

#include <QStringList>
#include <string_view>
#include <vector>

#include "app/style/icons.h"
#include "engine/core/events.h"
#include "engine/core/snapshot.h"
#include "model/world.h"

// What the panels call things.
namespace fb {

/// A descriptor's label or help in the user's language.
QString translated(std::string_view text);

/// One of the values of a field of choices, in words.
QString choice_text(std::string_view choice);

/// "Body A", "Spring S", "Halt 2".
QString part_title(const World& world, PartRef ref);
/// A line that tells a part from the others of its kind: its name, a halt's condition, a graph's formulas.
QString part_summary(const Part& part);
/// `unit` is put after its condition.
QString halt_summary(const Part& halt, std::string_view unit = {});
/// "cut rope, kick A".
QString effects_summary(const Part& action);
Icon part_icon(const Part& part);

/// "Weight", "Tension · rope".
QString force_title(const World& world, const ForceLabel& label);

/// "lands", "goes slack".
QString event_verb(EventKind kind);

QStringList names_of(const std::vector<Part>& parts);
QStringList names_of_bodies_and_marks(const World& world);
QStringList names_that_can_go_slack(const World& world);

}  // namespace fb
