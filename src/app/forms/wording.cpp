#include "app/forms/wording.h"

#include <QCoreApplication>

#include "app/forms/entry_text.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "elements/catalog.h"

namespace fb {
namespace {

struct Wording {
  Q_DECLARE_TR_FUNCTIONS(Wording)
};

QString graph_summary(const Part& graph) {
  if (&graph.kind() != &plot_kind()) return translated(graph.kind().label);
  QStringList formulas;
  for (const std::string& formula : graph.get(graph_key::y)) formulas.append(to_qt(formula));
  const QString up = formulas.join(QStringLiteral(", "));
  const std::string across = graph.get(graph_key::x);
  return across == "t" ? up : Wording::tr("%1 against %2").arg(up, to_qt(across));
}

QString force_kind_name(ForceKind kind) {
  switch (kind) {
    case ForceKind::Weight: return Wording::tr("Weight");
    case ForceKind::Gravitation: return Wording::tr("Gravitation");
    case ForceKind::Spring: return Wording::tr("Spring");
    case ForceKind::Drag: return Wording::tr("Drag");
    case ForceKind::Field: return Wording::tr("Field");
    case ForceKind::Applied: return Wording::tr("Applied");
    case ForceKind::Thrust: return Wording::tr("Thrust");
    case ForceKind::Tension: return Wording::tr("Tension");
    case ForceKind::Normal: return Wording::tr("Normal");
    case ForceKind::Friction: break;
  }
  return Wording::tr("Friction");
}

}  // namespace

QString translated(std::string_view text) {
  return QCoreApplication::translate("Descriptor", std::string(text).c_str());
}

QString choice_text(std::string_view choice) {
  if (choice == "si") return Wording::tr("SI");
  if (choice == "drawn") return Wording::tr("as drawn");
  if (choice == "equilibrium") return Wording::tr("in equilibrium");
  if (choice == "xy") return Wording::tr("along x and y");
  if (choice == "motion") return Wording::tr("along and across");
  return translated(choice).replace(u'_', u' ');
}

QString part_title(const World& world, PartRef ref) {
  const Part& part = world.part(ref);
  QString kind = translated(part.kind().label);
  if (ref.section == Section::Settings || &part.kind() == &constraint_tracker_kind()) return kind;
  if (kind.compare(to_qt(part.name()), Qt::CaseInsensitive) == 0) return kind;
  return kind + u' ' + (part.name().empty() ? QString::number(ref.index + 1) : to_qt(part.name()));
}

QString halt_summary(const Part& halt, std::string_view unit) {
  QString text = with_unit(to_qt(halt.get(halt_key::when)), unit);
  for (const EventKind kind : {EventKind::Land, EventKind::Leave, EventKind::Stick, EventKind::Slip, EventKind::Collide,
                               EventKind::Slack, EventKind::Taut, EventKind::Tip, EventKind::LiftOff}) {
    if (event_key(kind) != halt.get(halt_key::on)) continue;
    const QString subject = halt.has(halt_key::of) ? to_qt(halt.get(halt_key::of)) : Wording::tr("anything");
    text = Wording::tr("%1 %2", "subject and verb").arg(subject, event_verb(kind));
  }
  const QString count = to_qt(formula_text(halt.get(halt_key::count)));
  return count == u"1" || !halt.has(halt_key::count) ? text : Wording::tr("%1, %2 times").arg(text, count);
}

QString effects_summary(const Part& action) {
  using namespace action_key;
  QStringList effects;
  for (const std::string& name : action.get(cut)) effects << Wording::tr("cut %1").arg(to_qt(name));
  for (const std::string& name : action.get(join)) effects << Wording::tr("join %1").arg(to_qt(name));
  for (const Assignment& each : action.get(set)) effects << Wording::tr("set %1").arg(to_qt(each.target));
  if (action.has(kick_body)) effects << Wording::tr("kick %1").arg(to_qt(action.get(kick_body)));
  if (action.has(burst_between)) effects << Wording::tr("burst");
  if (effects.isEmpty()) effects << (action.name().empty() ? Wording::tr("nothing yet") : to_qt(action.name()));
  return effects.join(u", ");
}

QString part_summary(const Part& part) {
  if (part.kind().section == Section::Halts) return halt_summary(part);
  if (part.kind().section == Section::Actions) return halt_summary(part) + QStringLiteral(": ") + effects_summary(part);
  if (part.kind().section == Section::Graphs) return graph_summary(part);
  return to_qt(part.name());
}

Icon part_icon(const Part& part) {
  switch (part.kind().section) {
    case Section::Bodies: return Icon::Body;
    case Section::Forces: return part.kind().key.ends_with("spring") ? Icon::Spring : Icon::Force;
    case Section::Constraints: return icon_named(part.kind().key).value_or(Icon::Rod);
    case Section::Tracks: return Icon::Track;
    case Section::Halts: return Icon::Halt;
    case Section::Actions: return Icon::Action;
    case Section::Annotations:
      return &part.kind() == &target_kind() ? Icon::Aim : icon_named(part.kind().key).value_or(Icon::Ruler);
    case Section::Graphs: return Icon::Graph;
    case Section::Questions: return Icon::Lesson;
    default: return Icon::Settings;
  }
}

QString force_title(const World& world, const ForceLabel& label) {
  QString kind = force_kind_name(label.kind);
  // The run on show may for a moment be that of an earlier world.
  if (!label.source || label.source->index >= world.list(label.source->section).size()) return kind;
  const Descriptor& source_kind = world.part(*label.source).kind();
  if (source_kind.since > 1) kind = translated(source_kind.label);
  const QString source = to_qt(world.part(*label.source).name());
  return source.compare(kind, Qt::CaseInsensitive) == 0 ? kind : kind + QStringLiteral(" · ") + source;
}

QString event_verb(EventKind kind) {
  switch (kind) {
    case EventKind::Land: return Wording::tr("lands");
    case EventKind::Leave: return Wording::tr("parts from a surface");
    case EventKind::Stick: return Wording::tr("sticks");
    case EventKind::Slip: return Wording::tr("slips");
    case EventKind::Collide: return Wording::tr("collides");
    case EventKind::Slack: return Wording::tr("goes slack");
    case EventKind::Taut: return Wording::tr("goes taut");
    case EventKind::Tip: return Wording::tr("tips");
    case EventKind::LiftOff: return Wording::tr("leaves");
    case EventKind::Action: return Wording::tr("action");
    case EventKind::Halt: break;
  }
  return Wording::tr("halt");
}

QStringList names_of(const std::vector<Part>& parts) {
  QStringList names;
  for (const Part& part : parts) names.append(to_qt(part.name()));
  return names;
}

QStringList names_of_bodies_and_marks(const World& world) {
  QStringList names;
  for (const Part& body : world.bodies) {
    names.append(to_qt(body.name()));
    for (const Mark& mark : body.get(body_key::marks)) names.append(to_qt(body.name() + "." + mark.name));
  }
  return names;
}

QStringList names_that_can_go_slack(const World& world) {
  QStringList names;
  for (const Part& part : world.constraints) {
    if (can_go_slack(part)) names.append(to_qt(part.name()));
  }
  return names;
}

}  // namespace fb
