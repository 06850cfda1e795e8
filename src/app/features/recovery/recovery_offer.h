#pragma once

class QWidget;

namespace fb {

class Autosave;
class Storage;
class WorldFiles;

/// Lists all abandoned work over `window`, if there is any, and opens the piece that the user wants back. What is
/// neither recovered nor discarded stays for another time.
void offer_abandoned_work(QWidget& window, Storage& storage, WorldFiles& files, Autosave& autosave);

}  // namespace fb
