#include "app/window/workspace.h"

#include <QButtonGroup>
#include <QHBoxLayout>
#include <algorithm>
#include <array>
#include <utility>

#include "app/features/answer/answer_card.h"
#include "app/features/builders/builder_panel.h"
#include "app/features/export/export_panel.h"
#include "app/features/graphs/graph_area.h"
#include "app/features/help/help_panel.h"
#include "app/features/inspector/inspector.h"
#include "app/features/lesson/lesson_panel.h"
#include "app/features/solve/analysis_panel.h"
#include "app/features/transport/transport_bar.h"
#include "app/features/working/working_panel.h"
#include "app/input/interaction.h"
#include "app/style/button.h"
#include "app/style/phone.h"
#include "app/style/toast.h"
#include "app/window/stage.h"
#include "app/window/top_bar.h"
#include "document/document.h"

namespace fb {
namespace {

constexpr int least_landscape_width = 940;
constexpr int graphs_tab = 0;
constexpr int details_tab = 1;
constexpr int stretch_button = 2;

QRect cut_from_bottom(QRect& room, int height) {
  room.setHeight(room.height() - height);
  return {room.left(), room.bottom() + 1, room.width(), height};
}

QRect cut_from_right(QRect& room, int width) {
  room.setWidth(room.width() - width);
  return {room.right() + 1, room.top(), width, room.height()};
}

}  // namespace

Workspace::Workspace(Document& document, Playback& playback, const Platform& platform, QWidget* parent)
    : QWidget(parent),
      document_(document),
      top_bar_(new TopBar(document, this)),
      stage_(new Stage(document, playback, platform.jobs, this)),
      tab_group_(new QButtonGroup(this)),
      tabs_(make_tabs()),
      graphs_(new GraphArea(document, playback, platform.jobs, this)),
      inspector_(new Inspector(document, playback, stage_->view(), this)),
      export_(new ExportPanel(document, playback, stage_->view(), platform, this)),
      help_(new HelpPanel(this)),
      analysis_(new AnalysisPanel(document, playback, stage_->view(), platform, this)),
      working_(new WorkingPanel(document, playback, platform.jobs, this)),
      lesson_(new LessonPanel(document, playback, platform, this)),
      transport_(new TransportBar(document, playback, this)) {
  connect(top_bar_, &TopBar::settings_requested, this, [this, &document] {
    document.select(PartRef{Section::Settings});
    show_panel(Panel::Inspector);
  });
  const auto offer_builders = [this, &document, &playback](std::optional<Vec2> centre) {
    BuilderPanel::offer(*top_bar_, document, playback, stage_->view(), centre);
  };
  connect(top_bar_, &TopBar::build_requested, this, [offer_builders] { offer_builders(std::nullopt); });
  connect(&stage_->interaction(), &Interaction::builder_requested, this, offer_builders);
  connect(graphs_, &GraphArea::export_requested, this, [this](std::size_t graph) {
    export_->choose_graph(graph);
    show_panel(Panel::Export);
  });
  connect(graphs_, &GraphArea::enlarged_changed, this, &Workspace::arrange);
  connect(graphs_, &GraphArea::removed, this, [this, &document](const QString& text) {
    stage_->toast().show_message(text, tr("Undo"), [&document] { document.history().undo(); });
  });
  connect(top_bar_, &TopBar::export_requested, this, [this] {
    export_->choose_graph(std::nullopt);
    show_panel(Panel::Export);
  });
  connect(top_bar_, &TopBar::help_requested, this, [this] { show_panel(Panel::Help); });
  connect(&stage_->interaction(), &Interaction::inspect_requested, this, [this] { show_panel(Panel::Inspector); });
  connect(export_, &ExportPanel::closed, this, &Workspace::close_panel);
  connect(export_, &ExportPanel::exported, this,
          [this](const QString& message) { stage_->toast().show_message(message); });
  connect_analysis();
  connect_teaching();
  connect(help_, &HelpPanel::closed, this, &Workspace::close_panel);
  connect(&document, &Document::opened, this,
          [this] {  // In portrait there is room for one sheet, and the question and its sliders come first.
            const World& world = document_.world();
            const bool has_question =
                !world.settings.get(settings_key::description).empty() ||
                std::ranges::any_of(world.parameters, [](const Parameter& each) { return each.min && each.max; });
            world.graphs.empty() || has_question ? show_panel(Panel::Inspector) : close_panel();
          });
  // Queued, so that the view is not resized while others have yet to hear of the change.
  connect(&document, &Document::world_changed, this, &Workspace::arrange, Qt::QueuedConnection);
  // Graphs and halts are chosen outside the world, and only in order to edit them.
  connect(&document, &Document::selection_changed, this, [this, &document] {
    const std::optional<PartRef> part = document.selection();
    if (part && (part->section == Section::Graphs || std::ranges::count(moment_sections, part->section) > 0))
      show_panel(Panel::Inspector);
  });
}

void Workspace::connect_analysis() {
  connect(top_bar_, &TopBar::analysis_requested, this, [this] { show_panel(Panel::Analysis); });
  connect(&stage_->answer(), &AnswerCard::solve_requested, this, [this] {
    analysis_->set_mode(AnalysisPanel::Mode::Solve);
    show_panel(Panel::Analysis);
  });
  connect(analysis_, &AnalysisPanel::closed, this, &Workspace::close_panel);
  connect(analysis_, &AnalysisPanel::solved, &stage_->answer(), &AnswerCard::show_solved);
  connect(analysis_, &AnalysisPanel::charts_changed, this, &Workspace::arrange, Qt::QueuedConnection);
  connect(analysis_, &AnalysisPanel::message, this,
          [this](const QString& text) { stage_->toast().show_message(text); });
}

void Workspace::connect_teaching() {
  const auto say = [this](const QString& text) { stage_->toast().show_message(text); };
  connect(top_bar_, &TopBar::working_requested, this, [this] { show_panel(Panel::Working); });
  connect(top_bar_, &TopBar::lesson_requested, this, [this] { show_panel(Panel::Lesson); });
  connect(working_, &WorkingPanel::closed, this, &Workspace::close_panel);
  connect(working_, &WorkingPanel::message, this, say);
  connect(lesson_, &LessonPanel::closed, this, &Workspace::close_panel);
  connect(lesson_, &LessonPanel::message, this, say);
  connect(lesson_, &LessonPanel::preview_requested, this, &Workspace::preview_requested);
}

Pane* Workspace::make_tabs() {
  auto* tabs = new Pane(Qt::TopEdge, this);
  auto* row = new QHBoxLayout(tabs);
  row->setContentsMargins(12, 4, 12, 3);
  const auto add = [&](int id, Icon icon, const QString& name) {
    auto* button = new Button(icon, name);
    button->setCheckable(true);
    tab_group_->addButton(button, id);
    row->addWidget(button, 1);
  };
  add(graphs_tab, Icon::Graph, tr("Graphs"));
  add(details_tab, Icon::Settings, tr("Details"));
  auto* stretch = Button::icon_only(Icon::Up, tr("Make the panel taller"));
  row->addWidget(stretch);
  connect(stretch, &Button::clicked, this, [this, stretch] {
    sheet_tall_ = !sheet_tall_;
    stretch->set_icon(sheet_tall_ ? Icon::Down : Icon::Up);
    stretch->set_label(sheet_tall_ ? tr("Make the panel shorter") : tr("Make the panel taller"));
    stretch->set_text_shown(false);
    arrange();
  });
  connect(tab_group_, &QButtonGroup::idClicked, this,
          [this](int id) { id == graphs_tab ? close_panel() : show_panel(Panel::Inspector); });
  return tabs;
}

void Workspace::show_panel(Panel panel) {
  if (graphs_->is_full_screen()) graphs_->restore();
  panel_ = panel;
  sheet_open_ = true;
  arrange();
}

void Workspace::close_panel() {
  panel_ = Panel::Inspector;
  sheet_open_ = false;
  arrange();
}

void Workspace::resizeEvent(QResizeEvent* /*event*/) { arrange(); }

void Workspace::arrange() {
  const bool portrait = width() < least_landscape_width || height() > width() || is_low(*this);
  top_bar_->setGeometry(0, 0, width(), top_bar_->sizeHint().height());
  QRect room = rect().adjusted(0, top_bar_->height(), 0, 0);
  transport_->setGeometry(cut_from_bottom(room, transport_->sizeHint().height()));
  const QRect whole = room;

  // In landscape, the charts of an analysis take the place of the graphs.
  const bool charts = !portrait && panel_ == Panel::Analysis && analysis_->has_charts();
  QRect panel_box;
  int covered = 0;
  if (is_low(*this)) {
    panel_box = cut_from_right(room, std::min(340, width() - 384));
    tabs_->setGeometry(cut_from_bottom(panel_box, tabs_->sizeHint().height()));
    graphs_->setGeometry(panel_box);
  } else if (portrait) {
    panel_box =
        cut_from_bottom(room, std::clamp(height() * 30 / 100, is_narrow(*this) ? 180 : GraphArea::least_height, 640));
    // A tall sheet lies over the world.
    covered = sheet_tall_ || (graphs_->is_enlarged() && !sheet_open_) ? room.height() / 2 : 0;
    panel_box.setTop(panel_box.top() - covered);
    graphs_->setGeometry(panel_box);
    tabs_->setGeometry(cut_from_bottom(room, tabs_->sizeHint().height()).translated(0, -covered));
  } else {
    panel_box = cut_from_right(room, std::clamp(width() / 5, 340, 440));
    const bool only_add_button = document_.world().graphs.empty() && !charts;
    const int graph_height = graphs_->is_enlarged() && !charts
                                 ? height() / 2
                                 : std::clamp(height() * 25 / 100, GraphArea::least_height, 440);
    graphs_->setGeometry(cut_from_bottom(room, only_add_button ? 72 : graph_height));
  }
  stage_->setGeometry(room);
  stage_->set_covered_height(covered);
  tabs_->setVisible(portrait);
  tabs_->layout()->itemAt(stretch_button)->widget()->setHidden(is_low(*this));
  tab_group_->button(sheet_open_ ? details_tab : graphs_tab)->setChecked(true);
  graphs_->setVisible(portrait ? !sheet_open_ : !charts);
  analysis_->use_wide_charts(!portrait);
  analysis_->wide_charts().setGeometry(graphs_->geometry());
  analysis_->wide_charts().setVisible(charts);
  for (const auto& [panel, pane] : std::array<std::pair<Panel, Pane*>, 6>{{{Panel::Inspector, inspector_},
                                                                           {Panel::Export, export_},
                                                                           {Panel::Help, help_},
                                                                           {Panel::Analysis, analysis_},
                                                                           {Panel::Working, working_},
                                                                           {Panel::Lesson, lesson_}}}) {
    pane->setGeometry(panel_box);
    pane->set_lines(portrait && !is_low(*this) ? Qt::TopEdge : Qt::LeftEdge);
    pane->setVisible(panel == panel_ && (!portrait || sheet_open_) && !graphs_->is_full_screen());
  }
  stage_->setVisible(!graphs_->is_full_screen());
  if (!graphs_->is_full_screen()) return;
  tabs_->hide();
  graphs_->setGeometry(whole);
}

}  // namespace fb
