#pragma once

#include <optional>

#include "app/features/working/equation_sheet.h"
#include "app/platform/background_task.h"
#include "app/style/card.h"

namespace fb {

class Button;
class ChipGroup;
class Document;
class Playback;

/// The working for one body: its second law at the playhead, and its accounts from an earlier moment up to there.
class WorkingPanel : public Pane {
  Q_OBJECT

 public:
  WorkingPanel(Document& document, Playback& playback, Jobs& jobs, QWidget* parent = nullptr);

  /// For where it is the only thing on its tab.
  void hide_close_button();

 signals:
  void closed();
  void message(const QString& text);

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  [[nodiscard]] std::optional<std::size_t> body() const;
  [[nodiscard]] QString moment_text(double time) const;
  void offer_bodies();
  void offer_copies();
  void refresh();
  void refresh_accounts(std::size_t body);

  Document& document_;
  Playback& playback_;
  Button* subject_;
  Button* close_;
  Button* copy_;
  ChipGroup* axes_chips_;
  EquationSheet* law_;
  EquationSheet* accounts_;
  std::optional<AxesChoice> axes_;  ///< until one is chosen, those that suit the body
  std::optional<double> from_;
  /// What the accounts on show, or on their way, are of: a run, a body and two times.
  std::optional<std::tuple<std::size_t, std::size_t, double, double>> accounted_;
  BackgroundTask task_;
};

}  // namespace fb
