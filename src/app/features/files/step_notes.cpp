#include "app/features/files/step_notes.h"

#include <QCoreApplication>
#include <QStringList>

#include "app/style/label.h"

namespace fb {
namespace {

struct StepNotes {
  Q_DECLARE_TR_FUNCTIONS(StepNotes)
};

QStringList headed_lines(const std::vector<std::string>& left_out) {
  QStringList lines(StepNotes::tr("Left out of the Step file:"));
  for (const std::string& line : left_out) lines.append(to_qt(line));
  return lines;
}

}  // namespace

World with_step_notes(const StepImport& imported) {
  World world = imported.world;
  if (imported.left_out.empty()) return world;
  const QString notes = to_qt(world.settings.get(settings_key::description));
  world.settings.set(settings_key::description,
                     (notes + "\n\n" + headed_lines(imported.left_out).join(u'\n')).trimmed().toStdString());
  return world;
}

QString step_summary(const std::vector<std::string>& left_out) {
  constexpr qsizetype most_lines = 5;
  QStringList lines = headed_lines(left_out);
  if (lines.size() > most_lines) lines = lines.first(most_lines) << StepNotes::tr("The rest is in the description.");
  return lines.join(u'\n');
}

}  // namespace fb
