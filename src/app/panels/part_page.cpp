#include "app/panels/part_page.h"

#include <QPainter>
#include <algorithm>

#include "app/document/document.h"
#include "app/document/playback.h"
#include "app/panels/force_table.h"
#include "app/panels/forms/entry.h"
#include "app/panels/forms/field_row.h"
#include "app/panels/forms/form.h"
#include "app/panels/parameter_rows.h"
#include "app/panels/starter_forces.h"
#include "app/panels/wording.h"
#include "app/style/button.h"
#include "app/style/label.h"
#include "app/style/numbers.h"
#include "app/style/popover.h"
#include "app/style/theme.h"
#include "model/display_kinds.h"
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

/// A caption and a value that follows the instant shown.
void add_live_row(Page& page, const QString& caption, const std::function<QString()>& text) {
  QLabel* value = make_label({});
  value->setAccessibleName(caption);
  value->setFont(ui_font(14, QFont::Medium));
  value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  page.add(side_by_side({make_label(caption, TextRole::Caption), value}, 1));
  page.follow_frame([value, text] { value->setText(text()); });
}

void add_live_vector(Page& page, const QString& caption, std::size_t body, Vec2 BodyState::*member, Dimension unit) {
  add_live_row(page, caption, [&page, body, member, unit] {
    const auto& bodies = page.playback().snapshot().bodies;
    if (body >= bodies.size()) return QString();
    const Vec2 vector = bodies[body].*member;
    const auto text = [&](double value) { return format_digits(without_noise(value, norm(vector))); };
    return with_unit(QStringLiteral("(%1, %2)").arg(text(vector.x), text(vector.y)),
                     unit_text(unit, page.document().world().units()));
  });
}

void add_link_readings(Page& page, PartRef ref) {
  const auto& starting_links = page.document().start().links;
  if (std::ranges::find(starting_links, ref, &LinkState::part) == starting_links.end()) return;
  const auto add = [&page, ref](const QString& caption, double LinkState::*member, Dimension unit) {
    add_live_row(page, caption, [&page, ref, member, unit] {
      const auto& links = page.playback().snapshot().links;
      const auto link = std::ranges::find(links, ref, &LinkState::part);
      if (link == links.end()) return QString();
      const double scale = unit == dimension::force ? page.playback().recording().largest_force() : 0;
      return with_unit(format_digits(without_noise((*link).*member, scale), 5),
                       unit_text(unit, page.document().world().units()));
    });
  };
  page.add_heading(Page::tr("Now"));
  add(Page::tr("Tension"), &LinkState::tension, dimension::force);
  add(Page::tr("Present length"), &LinkState::length, dimension::length);
}

/// A button whose edit may be refused, and the label that then says why.
std::pair<Button*, QLabel*> add_action(Page& page, Icon icon, const QString& text, Button::Look look) {
  auto* button = new Button(icon, text, look);
  button->setFixedWidth(button->sizeHint().width() - 12);
  QLabel* reason = make_label({}, TextRole::Error);
  page.add_flush(side_by_side({button}));
  page.add(reason);
  reason->hide();
  return {button, reason};
}

void offer_forces(Document& document, std::size_t body, Button& anchor, QLabel& reason) {
  const std::vector<Part> forces = starter_forces(document.world(), document.start(), body);
  QStringList labels;
  for (const Part& force : forces) labels.append(translated(force.kind().label));
  offer_choices(anchor, labels, -1, [&document, &reason, forces](int index) {
    PartRef added;
    const auto error = document.edit(Page::tr("Add force"), [&](World& world) {
      added = add_part(world, forces.at(static_cast<std::size_t>(index)));
    });
    show_reason(reason, error);
    if (!error) document.select(added);
  });
}

void add_body_readings(Page& page, std::size_t body) {
  auto* table = new ForceTable(page.document(), page.playback(), body);
  page.add_flush(table);
  page.follow_frame([table] { table->refresh(); });
  const auto action = add_action(page, Icon::Plus, Page::tr("Add a force"), Button::Look::Link);
  QObject::connect(action.first, &Button::clicked, &page,
                   [&page, body, action] { offer_forces(page.document(), body, *action.first, *action.second); });
}

void add_body_state(Page& page, std::size_t body) {
  page.add_heading(Page::tr("Now"));
  add_live_vector(page, Page::tr("Position"), body, &BodyState::position, dimension::length);
  add_live_vector(page, Page::tr("Velocity"), body, &BodyState::velocity, dimension::speed);
  add_live_vector(page, Page::tr("Acceleration"), body, &BodyState::acceleration, dimension::acceleration);
}

}  // namespace

void add_part_title(Page& page, PartRef ref) {
  Document& document = page.document();
  auto* badge = new PartBadge(part_icon(document.world().part(ref)));
  QLabel* title = make_label(part_title(document.world(), ref), TextRole::Title);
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
  add_main_fields(page, {ref});
  if (is_body) add_body_readings(page, ref.index);
  add_link_readings(page, ref);
  if (ref.section != Section::Graphs) add_parameter_rows(page);
  if (is_body) {
    add_body_state(page, ref.index);
    page.add(field_row(page, ref, *kind.field(show_key::diagram.name)));
  }
  add_folded_fields(page, {ref}, show_key::diagram.name);

  const auto action = add_action(page, Icon::Trash, Page::tr("Delete"), Button::Look::Danger);
  QObject::connect(action.first, &Button::clicked, &page, [&page, ref, action] {
    const QString label = Page::tr("Delete %1").arg(part_title(page.document().world(), ref));
    show_reason(*action.second, page.document().edit(label, [ref](World& world) { remove_part(world, ref); }));
  });
}

}  // namespace fb
