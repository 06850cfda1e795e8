#pragma once

#include <QString>
#include <atomic>
#include <functional>
#include <optional>
#include <thread>

#include "app/style/card.h"
#include "formula/input_error.h"
#include "io/run_table.h"

class QLabel;

namespace fb {

class Document;
class Entry;
class Playback;
class Toggle;

/// Writes the run as a table, to a file or to the clipboard, just as the command line would.
class ExportPanel : public Pane {
  Q_OBJECT

 public:
  /// Asks where to save, given a suggested name. An empty answer cancels.
  using FileChooser = std::function<QString(const QString& suggested_name)>;

  ExportPanel(Document& document, Playback& playback, QWidget* parent = nullptr);
  ~ExportPanel() override;

  /// Replaces the file dialog.
  void set_file_chooser(FileChooser chooser);

 signals:
  /// The table is in its file or on the clipboard. `message` says so, for a toast.
  void exported(const QString& message);
  /// Its Close button was pressed.
  void closed();

 protected:
  void showEvent(QShowEvent* event) override;

 private:
  /// Takes the finished table, and says where it went. It may throw InputError.
  using Delivery = std::function<QString(const Table&)>;

  QWidget* make_time_row(const QString& name, Entry*& entry, std::optional<double>& time);
  void describe();
  [[nodiscard]] TableRequest request() const;
  [[nodiscard]] DecimalMark decimal_mark() const;
  void save();
  void copy();
  void sample(const Delivery& deliver);
  void finish(const SampledRun& run, const Delivery& deliver);
  void show_outcome(const std::optional<InputError>& error);
  void stop_sampling();

  Document& document_;
  Playback& playback_;
  FileChooser choose_file_;
  std::optional<double> every_;
  std::optional<double> until_;
  Entry* every_entry_ = nullptr;
  Entry* until_entry_ = nullptr;
  QLabel* columns_;
  Toggle* decimal_comma_;
  QLabel* progress_;
  QLabel* problem_;
  std::atomic<bool> cancel_ = false;
  std::thread worker_;
};

}  // namespace fb
