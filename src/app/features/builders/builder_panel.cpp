#include "app/features/builders/builder_panel.h"

#include <QVBoxLayout>
#include <algorithm>
#include <utility>

#include <cmath>
#include "app/forms/form.h"
#include "app/forms/wording.h"
#include "app/style/chip_group.h"
#include "app/style/label.h"
#include "app/style/popover.h"
#include "app/view/world_view.h"
#include "document/document.h"
#include "document/playback.h"
#include "document/round_numbers.h"
#include "engine/core/system.h"

namespace fb {
namespace {

const std::vector<const Builder*>& all_builders() {
  static const std::vector<const Builder*> builders = [] {
    std::vector<const Builder*> all = piece_builders();
    all.insert(all.begin(), {&incline_builder(), &double_incline_builder()});
    all.insert(all.end(), {&curve_builder(), &box_builder(), &rope_builder(), &bridge_builder(), &lattice_builder(),
                           &gas_builder()});
    return all;
  }();
  return builders;
}

bool has_nothing_drawn(const World& world) { return world.bodies.empty() && world.tracks.empty(); }

/// An empty world has no scale yet, so things are built there with a corner at the origin, at the size of a textbook's.
Site site_in(const Document& document, const Box& view, std::optional<Vec2> centre) {
  if (has_nothing_drawn(document.world()) && !centre) return {{5, 2.5}, 10};
  const double size = round_down(std::min(view.high.x - view.low.x, 2 * (view.high.y - view.low.y)));
  const Vec2 middle = centre.value_or(0.5 * (view.low + view.high));
  const Vec2 round{snap_to(middle.x, size / 10), snap_to(middle.y, size / 10)};
  // A piece stands to the right of what is there, unless it was asked for somewhere.
  Box drawn;
  for (const BodyState& body : document.start().bodies) drawn.include(body.position);
  for (const Surface& surface : document.system()->surfaces) {
    for (const Vec2 end : surface.track.free_ends()) drawn.include(end);
  }
  return {round, size, centre || drawn.is_empty() ? round : Vec2{std::ceil(drawn.high.x) + 2, std::floor(drawn.low.y)}};
}

}  // namespace

void BuilderPanel::offer(QWidget& anchor, Document& document, Playback& playback, WorldView& view,
                         std::optional<Vec2> centre) {
  auto* panel = new BuilderPanel(document, playback, view, site_in(document, view.camera().visible(), centre));
  auto* add = new Button(tr("Add to the world"), Button::Look::Primary);
  QWidget* footer = stacked({panel->reason_, add}, 8);
  footer->setContentsMargins(10, 6, 10, 10);
  panel->reason_->hide();
  connect(add, &Button::clicked, panel, &BuilderPanel::build);
  panel->popover_ = new Popover(anchor, panel, 520, footer);
}

BuilderPanel::BuilderPanel(Document& document, Playback& playback, WorldView& view, const Site& site)
    : document_(document), playback_(playback), view_(view), site_(site), reason_(make_label({}, TextRole::Error)) {
  QStringList names;
  for (const Builder* builder : all_builders()) names.append(translated(builder->form.label));
  auto* choice = new ChipGroup(names);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(10, 10, 10, 0);
  column->setSpacing(10);
  column->addWidget(make_label(tr("Build"), TextRole::Title));
  column->addWidget(choice);
  connect(choice, &ChipGroup::chosen, this,
          [this](int index) { show_form(*all_builders().at(static_cast<std::size_t>(index))); });
  choice->choose(0);
}

void BuilderPanel::show_form(const Builder& builder) {
  if (std::exchange(builder_, &builder) == &builder) return;
  delete page_;
  reason_->hide();
  page_ = new Page(document_, playback_);
  page_->layout()->setContentsMargins({});
  page_->add(make_label(translated(builder.form.help), TextRole::Note));
  Part initial(builder.form);
  builder.propose(initial, site_);
  const FormSubject draft = draft_subject(*page_, initial, [this](const Part& /*changed*/) { reason_->hide(); });
  form_ = draft.part;
  add_draft_fields(*page_, draft);
  layout()->addWidget(page_);
}

void BuilderPanel::build() {
  if (std::ranges::any_of(findChildren<Entry*>(), &Entry::is_refused)) return;
  const World before = document_.world();
  const auto error =
      document_.edit(tr("Build"), [this](World& world) { builder_->build(world, BuilderInputs(world, form_())); });
  show_reason(*reason_, error);
  if (error) return;
  popover_->close();
  const bool made_one_body = document_.world().bodies.size() == before.bodies.size() + 1 &&
                             document_.world().halts.size() == before.halts.size();
  document_.select(made_one_body ? std::optional(PartRef{Section::Bodies, before.bodies.size()}) : std::nullopt);
  if (has_nothing_drawn(before) || std::ranges::count(piece_builders(), builder_) > 0) view_.frame_run();
}

}  // namespace fb
