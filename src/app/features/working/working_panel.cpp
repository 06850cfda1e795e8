#include "app/features/working/working_panel.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QPainter>
#include <QVBoxLayout>

#include "analysis/working/accounts.h"
#include "app/features/export/pictures.h"
#include "app/forms/page.h"
#include "app/forms/quantity_picker.h"
#include "app/forms/quantity_words.h"
#include "app/forms/wording.h"
#include "app/style/chip_group.h"
#include "app/style/flick_area.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/popover.h"
#include "document/document.h"
#include "document/playback.h"

namespace fb {

WorkingPanel::WorkingPanel(Document& document, Playback& playback, Jobs& jobs, QWidget* parent)
    : Pane(Qt::LeftEdge, parent),
      document_(document),
      playback_(playback),
      subject_(new Button(Icon::Down, {}, Button::Look::Filled)),
      close_(Button::icon_only(Icon::Close, tr("Close the working"))),
      copy_(Button::icon_only(Icon::Copy, tr("Copy the working"))),
      axes_chips_(new ChipGroup({tr("Level"), tr("Slope"), tr("Motion")})),
      law_(new EquationSheet),
      accounts_(new EquationSheet),
      task_(jobs) {
  accounts_->setAccessibleName(tr("Accounts"));
  auto* page = new Page(document, playback);
  page->add(side_by_side({make_label(tr("Working"), TextRole::Title), subject_, copy_, close_}, 1));
  page->add(side_by_side({make_label(tr("Axes"), TextRole::Caption), axes_chips_}, 1));
  page->add(law_);
  auto* from_here = new Button(tr("Count from here"), Button::Look::Soft);
  auto* from_start = new Button(tr("From the start"), Button::Look::Soft);
  page->add_heading(tr("Energy and momentum"));
  page->add(side_by_side({from_here, from_start}));
  page->add(accounts_);
  auto* area = new FlickArea;
  area->set_content(page);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(1, 1, 0, 0);
  column->addWidget(area);

  const auto count_from = [this](std::optional<double> time) {
    from_ = time;
    refresh();
  };
  connect(from_here, &Button::clicked, this, [this, count_from] { count_from(playback_.time()); });
  connect(from_start, &Button::clicked, this, [count_from] { count_from(std::nullopt); });
  connect(close_, &Button::clicked, this, &WorkingPanel::closed);
  connect(subject_, &Button::clicked, this, &WorkingPanel::offer_bodies);
  connect(copy_, &Button::clicked, this, &WorkingPanel::offer_copies);
  connect(axes_chips_, &ChipGroup::chosen, this, [this](int index) {
    axes_ = static_cast<AxesChoice>(index);
    refresh();
  });
  for (const EquationSheet* sheet : {law_, accounts_}) {
    connect(sheet, &EquationSheet::tapped, this, [this](const std::optional<ForceLabel>& force) {
      if (const std::optional<std::size_t> shown = body()) document_.select(PartRef{Section::Bodies, *shown});
      document_.highlight_force(force);
    });
  }
  connect(&task_, &BackgroundTask::failed, this, [this](const QString& cause) {
    accounts_->show_working({}, {{cause, {}}});
  });
  connect(&document, &Document::opened, this, [this] {
    axes_.reset();
    from_.reset();
  });
  connect(&document, &Document::selection_changed, this, &WorkingPanel::refresh);
  connect(&playback, &Playback::frame_changed, this, &WorkingPanel::refresh);
  connect(&playback, &Playback::state_changed, this, &WorkingPanel::refresh);
}

void WorkingPanel::hide_close_button() { close_->hide(); }

void WorkingPanel::showEvent(QShowEvent* /*event*/) { refresh(); }

std::optional<std::size_t> WorkingPanel::body() const {
  const std::optional<PartRef> part = body_of_interest(document_);
  return part && part->index < playback_.snapshot().bodies.size() ? std::optional(part->index) : std::nullopt;
}

QString WorkingPanel::moment_text(double time) const {
  return format_quantity(time, unit_text(dimension::time, document_.world().units()));
}

void WorkingPanel::offer_bodies() {
  constexpr int most_offered = 40;
  offer_choices(*subject_, names_of(document_.world().bodies).mid(0, most_offered),
                static_cast<int>(body().value_or(0)), [this](int index) {
                  document_.select(PartRef{Section::Bodies, static_cast<std::size_t>(index)});
                });
}

void WorkingPanel::offer_copies() {
  offer_choices(*copy_, {tr("As text"), tr("As LaTeX"), tr("As a picture")}, -1, [this](int index) {
    constexpr int margin = 12;
    const auto paint = [this](QPainter& painter) {
      painter.translate(margin, margin);
      law_->paint(painter);
      painter.translate(0, law_->height());
      accounts_->paint(painter);
    };
    QClipboard& clipboard = *QGuiApplication::clipboard();
    if (index == 0) clipboard.setText(law_->plain() + QStringLiteral("\n\n") + accounts_->plain());
    if (index == 1) clipboard.setText(law_->latex() + accounts_->latex());
    if (index == 2)
      clipboard.setImage(raster_of({law_->size() + QSize(2 * margin, accounts_->height() + 2 * margin), paint}));
    emit message(tr("Copied the working."));
  });
}

void WorkingPanel::refresh() {
  if (!isVisible()) return;
  const std::optional<std::size_t> shown = body();
  subject_->set_label(shown ? to_qt(document_.world().bodies[*shown].name()) : tr("none"));
  subject_->setAccessibleName(tr("Whose working"));
  if (!shown) {
    law_->show_working({}, {{tr("Add a body to see the forces on it."), {}}});
    accounts_->show_working({}, {});
    return;
  }
  const Snapshot& instant = playback_.snapshot();
  const AxesChoice axes = axes_.value_or(usual_axes(instant, *shown));
  {
    const QSignalBlocker not_by_the_user(axes_chips_);
    axes_chips_->choose(static_cast<int>(axes));
  }
  IsolatedDiagram diagram(*document_.system(), instant, *shown, axes);
  std::vector<EquationGroup> groups;
  for (const TermSum& balance : diagram.law.balances) groups.push_back({{}, lines_of(balance)});
  groups.front().heading =
      tr("Forces on %1 at t = %2").arg(spoken_name(document_.world().bodies[*shown].name()), moment_text(instant.time));
  if (axes != AxesChoice::Level && diagram.law.axes.front().name == "x")
    groups.front().heading += axes == AxesChoice::Slope ? tr(". It is on no surface, so the axes are level.")
                                                        : tr(". It is at rest, so the axes are level.");
  if (groups.size() > 2) groups.back().heading = tr("Torques about its centre of mass, anticlockwise");
  law_->show_working(std::move(diagram), std::move(groups));
  for (EquationSheet* sheet : {law_, accounts_}) sheet->light(document_.highlighted_force());
  refresh_accounts(*shown);
}

void WorkingPanel::refresh_accounts(std::size_t body) {
  const double marked = from_.value_or(playback_.start_time());
  const double from = std::min(marked, playback_.time());
  const double until = std::max(marked, playback_.time());
  if (playback_.is_playing() || from == until) {
    task_.cancel();
    accounted_.reset();
    accounts_->show_working({}, {{tr("Pause at another moment to see the accounts between the two."), {}}});
    return;
  }
  const std::tuple wanted(playback_.frame().run, body, from, until);
  if (std::exchange(accounted_, wanted) == wanted) return;
  const QString span = tr("from t = %1 to t = %2").arg(moment_text(from), moment_text(until));
  task_.start([this, run = PlayedRun{document_.world(), playback_.input_log().inputs()}, body, from, until,
               span](Monitor& monitor) {
    return [this, span, accounts = accounts_between(run, body, from, until, monitor)] {
      accounts_->show_working({}, {{tr("Work and kinetic energy, %1").arg(span), lines_of(accounts.energy)},
                                   {tr("Impulse and momentum, %1").arg(span), lines_of(accounts.momentum.front())},
                                   {{}, lines_of(accounts.momentum.back())}});
    };
  });
}

}  // namespace fb
