#pragma once

namespace fb {

class BrowserStorage;
class KeptPreferences;
class MainWindow;

/// Opens the page's link and dropped files in the window, and keeps the window's work when the page is left.
void attach_to_page(MainWindow& window, BrowserStorage& storage, KeptPreferences& preferences);

}  // namespace fb
