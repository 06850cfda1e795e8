#include "app/features/inspector/part_page.h"

#include <QPainter>
#include <algorithm>

#include "app/features/graphs/graph_offers.h"
#include "app/features/inspector/force_table.h"
#include "app/features/inspector/parameter_rows.h"
#include "app/features/inspector/part_readings.h"
#include "app/features/inspector/shape_chooser.h"
#include "app/features/inspector/starter_forces.h"
#include "app/forms/entry.h"
#include "app/forms/form.h"
#include "app/forms/wording.h"
#include "app/style/button.h"
#include "app/style/flow_layout.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "app/style/theme.h"
#include "document/document.h"
#include "document/track_splitting.h"
#include "model/edits.h"

namespace fb {
namespace {

/// A body's colour, or another part's icon.
class PartBadge : public QWidget {
 public:
  explicit PartBadge(Icon icon) : icon_(icon) { setFixedSize(28, 28); }

  void set_color(const QColor& color) {
    color_ = color;
    update();
  }

 protected:
  void paintEvent(QPaintEvent* /*event*/) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRect box(0, 3, 22, 22);
    if (!color_.isValid()) {
      paint_icon(painter, icon_, box, theme().ink);
      return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(color_);
    painter.drawEllipse(box);
  }

 private:
  Icon icon_;
  QColor color_;
};

/// A button whose edit may be refused, and the label that then says why.
std::pair<Button*, QLabel*> add_action(Page& page, Icon icon, const QString& text, Button::Look look) {
  Button* button = page.add_link(icon, text, look);
  QLabel* reason = make_label({}, TextRole::Error);
  page.add(reason);
  reason->hide();
  return {button, reason};
}

void offer_forces(Document& document, std::size_t body, Button& anchor, QLabel& reason) {
  const std::vector<StarterForce> forces = starter_forces(document.world(), document.start(), body);
  QStringList labels;
  for (const StarterForce& force : forces) labels.append(force.name);
  offer_choices(anchor, labels, -1, [&document, &reason, forces](int index) {
    PartRef added;
    const auto error = document.edit(Page::tr("Add force"), [&](World& world) {
      added = add_part(world, forces.at(static_cast<std::size_t>(index)).part);
    });
    show_reason(reason, error);
    if (!error) document.select(added);
  });
}

void add_forces(Page& page, std::size_t body) {
  page.add_flush(new ForceTable(page, body));
  const auto action = add_action(page, Icon::Plus, Page::tr("Add a force"), Button::Look::Link);
  QObject::connect(action.first, &Button::clicked, &page,
                   [&page, body, action] { offer_forces(page.document(), body, *action.first, *action.second); });
}

void add_split_link(Page& page, std::size_t track) {
  Document& document = page.document();
  const auto action = add_action(page, Icon::Track, Page::tr("Split at its joints"), Button::Look::Link);
  QObject::connect(action.first, &Button::clicked, &page, [&document, track, action] {
    const auto error = document.edit(action.first->text(), [track](World& world) { split_track(world, track); });
    show_reason(*action.second, error);
    if (!error) document.select(std::nullopt);
  });
  page.follow_world([&document, track, action] {
    action.first->parentWidget()->setHidden(!can_split_track(document.world(), track));
  });
}

/// A chip for each track, lit if it holds the body.
QWidget* holding_tracks(Page& page, std::size_t body) {
  Document& document = page.document();
  auto* chips = new QWidget;
  auto* flow = new FlowLayout(chips, 6);
  QLabel* reason = make_label({}, TextRole::Error);
  const std::string name = document.world().bodies[body].name();
  for (std::size_t track = 0; track < document.world().tracks.size(); ++track) {
    auto* chip = new Button(to_qt(document.world().tracks[track].name()), Button::Look::Filled);
    chip->setCheckable(true);
    flow->addWidget(chip);
    const FieldBinding held(page, subject_in_world(page, {Section::Tracks, track}),
                            *track_kind().field(track_key::bodies.name), *reason);
    QObject::connect(chip, &Button::clicked, chip,
                     [held, name] { held.set(bodies_toggled(held.world(), held.part(), name)); });
    page.follow_world(
        [held, name, chip] { chip->setChecked(std::ranges::count(bodies_held(held.world(), held.part()), name) > 0); });
  }
  QWidget* group = stacked({make_label(Page::tr("Held by"), TextRole::Caption), chips, reason});
  reason->hide();
  return group;
}

}  // namespace

void add_part_title(Page& page, PartRef ref) {
  Document& document = page.document();
  auto* badge = new PartBadge(part_icon(document.world().part(ref)));
  QLabel* title = make_label(part_title(document.world(), ref), TextRole::Title);
  title->setWordWrap(true);
  title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* close = Button::icon_only(Icon::Close, Page::tr("Deselect"));
  QObject::connect(close, &Button::clicked, &page, [&document] { document.select(std::nullopt); });
  page.add(side_by_side({badge, title, close}, 1));
  if (ref.section != Section::Bodies) return;
  page.follow_world([&document, badge, ref] { badge->set_color(body_color(document.world(), ref.index)); });
}

void fill_part_page(Page& page, PartRef ref) {
  const Descriptor& kind = page.document().world().part(ref).kind();
  const bool is_body = ref.section == Section::Bodies;
  add_part_title(page, ref);
  if (!is_body && !kind.help.empty()) page.add(make_label(translated(kind.help), TextRole::Note));
  add_shape_chooser(page, ref);
  add_main_fields(page, {ref});
  if (ref.section == Section::Tracks) add_split_link(page, ref.index);
  if (is_body) add_forces(page, ref.index);
  if (ref.section != Section::Graphs) add_parameter_rows(page);
  add_part_readings(page, ref);
  if (!graphs_of(page.document(), ref).empty()) {
    Button* graph = page.add_link(Icon::Graph, Page::tr("Graph it…"));
    QObject::connect(graph, &Button::clicked, &page, [&page, graph] { offer_graphs(*graph, page.document()); });
  }
  for (QWidget* row : field_rows(page, {ref}, FieldGroup::Apart)) page.add(row);
  std::function<QWidget*()> more;
  if (is_body && !page.document().world().tracks.empty())
    more = [&page, ref] { return holding_tracks(page, ref.index); };
  add_folded_fields(page, ref, more);
  const auto action = add_action(page, Icon::Trash, Page::tr("Delete"), Button::Look::Danger);
  QObject::connect(action.first, &Button::clicked, &page, [&page, ref, action] {
    const QString label = Page::tr("Delete %1").arg(part_title(page.document().world(), ref));
    show_reason(*action.second, page.document().edit(label, [ref](World& world) { remove_part(world, ref); }));
  });
}

}  // namespace fb
