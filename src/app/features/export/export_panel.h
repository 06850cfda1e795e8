#pragma once

#include <QString>
#include <functional>
#include <optional>

#include "app/features/export/pictures.h"
#include "app/platform/background_task.h"
#include "app/platform/platform.h"
#include "app/style/card.h"
#include "formula/input_error.h"
#include "io/run_table.h"

class QLabel;

namespace fb {

class Button;
class Document;
class Entry;
class Page;
class Playback;
class Toggle;
class WorldView;

/// Gives out the whole world or one graph: its run as a table, just as the command line would write it, or its picture.
class ExportPanel : public Pane {
  Q_OBJECT

 public:
  ExportPanel(Document& document, Playback& playback, const WorldView& view, Platform platform,
              QWidget* parent = nullptr);

  /// With none, the whole world.
  void choose_graph(std::optional<std::size_t> graph);

 signals:
  /// The table or picture is in its file or on the clipboard. `message` says so, for a toast.
  void exported(const QString& message);
  /// Its Close button was pressed.
  void closed();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  /// The message that says where something went.
  using Receipt = Reply<Fallible<QString>>;
  using Delivery = std::function<void(const Table&, const Receipt&)>;

  QWidget* make_progress();
  void add_table_controls(Page& page);
  void add_picture_controls(Page& page);
  QWidget* make_time_row(const QString& name, Entry*& entry, std::optional<double>& time);
  void offer_subjects();
  void describe();
  [[nodiscard]] TableRequest request() const;
  [[nodiscard]] DecimalMark decimal_mark() const;
  [[nodiscard]] bool has_refused_entry() const;
  [[nodiscard]] QString file_name(const QString& suffix) const;
  [[nodiscard]] Picture picture() const;
  void save_picture(const QString& suffix, std::string (*encode)(const Picture&));
  void open_in_spreadsheet();
  void save();
  void copy();
  void sample(const Delivery& deliver);
  void store(const QString& path, std::string bytes, const QString& message, const Receipt& receipt);
  /// `note` follows the message.
  [[nodiscard]] Receipt make_receipt(const QString& note = {});
  void show_outcome(const std::optional<InputError>& error);

  Document& document_;
  Playback& playback_;
  const WorldView& view_;
  Platform platform_;
  std::optional<std::size_t> graph_;
  std::optional<double> every_;
  std::optional<double> until_;
  Entry* every_entry_ = nullptr;
  Entry* until_entry_ = nullptr;
  Button* subject_;
  QLabel* columns_;
  Toggle* decimal_comma_;
  QWidget* progress_;
  QLabel* problem_;
  BackgroundTask sampling_;
};

}  // namespace fb
