#pragma once

#include <functional>

class QString;

namespace fb {

class GalleryCard;
class Toast;

/// Gives the card of a world in the library a button that renames, copies, finds or removes it.
/// `changed` is called when the library has changed, and must last as long as `toast`.
void add_library_menu(GalleryCard& card, const QString& path, Toast& toast, const std::function<void()>& changed);

}  // namespace fb
