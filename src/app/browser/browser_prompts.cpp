#include "app/browser/browser_prompts.h"

#include "io/files.h"

namespace fb {

// If the browser refuses, there is still what was last copied or pasted in this page.
void BrowserPrompts::read_clipboard(const Reply<QString>& reply) {
  host().call<void>("readClipboard", callback([this, reply](const val& text) {
                      text.isString() ? reply(qt_text(text)) : Prompts::read_clipboard(reply);
                    }));
}

// The filter is left out, since an iPad greys out every file of a type that it does not know.
void BrowserPrompts::choose_file_to_open(QWidget& /*parent*/, const FileRequest& /*request*/, Reply<QString> reply) {
  host().call<void>("pickFile", max_file_bytes,
                    callback([this, reply](const val& upload) { reply(storage_.receive(upload)); }));
}

void BrowserPrompts::choose_where_to_save(QWidget& /*parent*/, const FileRequest& request, Reply<QString> reply) {
  reply(BrowserStorage::users_file(request.suggested_path));
}

}  // namespace fb
