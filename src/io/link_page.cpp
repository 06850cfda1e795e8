#include "io/link_page.h"

#include <QString>

namespace fb {

std::string link_page(std::string_view title, std::string_view link) {
  const auto escaped = [](std::string_view text) {
    return QString::fromUtf8(text.data(), std::ssize(text)).toHtmlEscaped();
  };
  return QStringLiteral(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%1</title>
<style>
  :root { color-scheme: light dark; font-family: system-ui, sans-serif }
  body { margin: 0; height: 100vh; height: 100dvh; display: flex; flex-direction: column }
  iframe { flex: 1; width: 100%; border: 0 }
  a { padding: 13px; text-align: center }
</style>
<iframe title="%1" allow="clipboard-read; clipboard-write; fullscreen" src="%2"></iframe>
<a target="_blank" rel="noopener" href="%2">Open in a tab of its own</a>
</html>
)")
      .arg(escaped(title), escaped(link))
      .toStdString();
}

}  // namespace fb
