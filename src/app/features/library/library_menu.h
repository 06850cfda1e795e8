#pragma once

#include <functional>

class QAbstractButton;
class QString;

namespace fb {

class Storage;
class Toast;

/// Gives the card of a world in the library a button that renames, copies, finds or removes it.
/// `changed` is called when the library has changed, and must last as long as `toast`.
void add_library_menu(QAbstractButton& card, const QString& path, Storage& storage, Toast& toast,
                      const std::function<void()>& changed);

}  // namespace fb
