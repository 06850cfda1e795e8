#include "io/link.h"

#include <gtest/gtest.h>

#include <QUrl>
#include <optional>
#include <random>

#include "io/files.h"
#include "io/link_page.h"

namespace fb {
namespace {

constexpr std::string_view school = "https://school.example/freebody/";

std::string lesson_file() { return read_file("examples/lessons/08-truck-and-car.freebody"); }
std::string lesson_link() { return make_link(school, lesson_file()); }

template <class Action>
std::optional<LinkFault> link_fault(const Action& action) {
  try {
    action();
  } catch (const LinkError& error) {
    return error.fault();
  }
  return {};
}

std::optional<LinkFault> fault_in(const std::string& link) {
  return link_fault([&] { read_link(link); });
}

std::string wrapped_at(std::size_t width, const std::string& link, const std::string& line_break) {
  std::string text;
  for (std::size_t at = 0; at < link.size(); at += width) text += link.substr(at, width) + line_break;
  return text;
}

std::string percent_encoded(const std::string& text) {
  return QUrl::toPercentEncoding(QString::fromStdString(text), {}, "-_").toStdString();
}

std::string fragment_for(const QByteArray& text) {
  return "#world=" + qCompress(text).mid(4).toBase64(QByteArray::Base64UrlEncoding).toStdString();
}

TEST(Links, AreReadAsAnotherProgramWritesThem) {
  // From zlib.compress and base64.urlsafe_b64encode in Python.
  EXPECT_EQ(read_link("#world=eJyrVkorSk1Nyk-pVLJSMNRRUCrJLMlJBbKVLsy5sOFi_8WmC3sv7LiwS6kWAFDfEqY"),
            R"({"freebody": 1, "title": "Маятник"})");
}

TEST(Links, CarryEveryExampleUnchanged) {
  int count = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator("examples")) {
    if (file.path().extension() != ".freebody") continue;
    const std::string text = read_file(file.path());
    const std::string link = make_link(school, text);
    EXPECT_TRUE(link.starts_with("https://school.example/freebody/#world=eN"));
    EXPECT_EQ(link.find_first_of("+/=", link.find('=') + 1), std::string::npos);
    EXPECT_EQ(read_link(link), text) << file.path();
    ++count;
  }
  EXPECT_GT(count, 50);
}

TEST(Links, CarryALongWorld) {
  std::string text;
  for (int line = 0; line < 100'000; ++line) text += std::to_string(line * 7) + ",\n";
  EXPECT_EQ(read_link(wrapped_at(76, make_link(school, text), "\r\n")), text);
}

TEST(Links, SurviveWrappingAtAnyWidth) {
  for (const std::string line_break :
       {"\n", "\r\n", " ", "\r\n> > ", "=\r\n", "%20", "%0D%0A", "%3E%20", "\u200B", "\u00A0"}) {
    for (std::size_t width = 20; width < 80; ++width)
      ASSERT_EQ(read_link(wrapped_at(width, lesson_link(), line_break)), lesson_file()) << width << line_break;
  }
}

TEST(Links, SurviveSentencesAndFilters) {
  const std::string link = lesson_link();
  const std::string filtered = "https://filter.example/?url=" + percent_encoded(link) + "&data=05";
  for (const std::string& text : {link + ".", "(" + link + "),", "<" + link + ">", "“" + link + "”!",
                                  link + "==", link + "&from=mail", "For 100% try " + link + " by Monday\n\nMs Lee",
                                  "[lesson](" + link + ")", percent_encoded(link), filtered, percent_encoded(filtered),
                                  wrapped_at(70, filtered, "\n"), std::string(link).insert(link.find('=') + 1, "3D")}) {
    EXPECT_TRUE(has_link(text));
    EXPECT_EQ(read_link(text), lesson_file()) << text;
  }
}

TEST(Links, OneThatIsCutAnywhereSaysSo) {
  const std::string link = lesson_link();
  for (std::size_t length = link.find('=') + 1; length < link.size(); ++length) {
    ASSERT_EQ(fault_in(link.substr(0, length)), LinkFault::CutShort) << length;
    ASSERT_EQ(fault_in(link.substr(0, length) + "…"), LinkFault::CutShort) << length;
  }
  EXPECT_EQ(fault_in(std::string(school)), LinkFault::NoWorld);
  EXPECT_FALSE(has_link(school));
}

TEST(Links, AChangedOrLostCharacterNeverGivesAnotherWorld) {
  const std::string link = lesson_link();
  const std::string text = lesson_file();
  std::size_t called_damaged = 0;
  for (std::size_t at = link.find('=') + 1; at < link.size(); ++at) {
    const std::string changed = std::string(link).replace(at, 1, link[at] == 'A' ? "B" : "A");
    for (const std::string& wrong : {changed, std::string(link).erase(at, 1)})
      ASSERT_TRUE(fault_in(wrong) || read_link(wrong) == text) << at;
    if (fault_in(changed) == LinkFault::Damaged) ++called_damaged;
  }
  EXPECT_GT(called_damaged, link.size() * 3 / 4);
}

TEST(Links, ADashFromAWordProcessorIsNamed) {
  try {
    read_link(lesson_link().replace(200, 2, "—"));
    FAIL();
  } catch (const LinkError& error) {
    EXPECT_EQ(error.fault(), LinkFault::Damaged);
    EXPECT_NE(error.cause().find("“—”"), std::string::npos);
  }
}

TEST(Links, HaveALimitBothWays) {
  EXPECT_EQ(read_link(fragment_for(QByteArray(max_linked_bytes, ' '))).size(), max_linked_bytes);
  EXPECT_EQ(fault_in(fragment_for(QByteArray(max_linked_bytes + 1, ' '))), LinkFault::Oversized);
  EXPECT_EQ(fault_in("#world=" + std::string(max_link_length + 1, 'e')), LinkFault::Oversized);
  EXPECT_EQ(link_fault([] { make_link(school, std::string(max_linked_bytes + 1, ' ')); }), LinkFault::Oversized);
  std::string noise(max_link_length, ' ');
  std::ranges::generate(noise, [random = std::mt19937()]() mutable { return static_cast<char>(random()); });
  EXPECT_EQ(link_fault([&] { make_link(school, noise); }), LinkFault::Oversized);
}

TEST(Links, TheirPageKeepsATitleAsText) {
  const std::string link = make_link("https://school.example/a%20b/?x=1&y=2", lesson_file());
  const std::string page = link_page(R"(</title><script>"%2")", link);
  EXPECT_EQ(page.find("<script"), std::string::npos);
  EXPECT_NE(page.find("<title>&lt;/title&gt;&lt;script&gt;&quot;%2&quot;</title>"), std::string::npos);
  EXPECT_NE(page.find(R"(src="https://school.example/a%20b/?x=1&amp;y=2#world=)"), std::string::npos);
  EXPECT_EQ(read_link(page), lesson_file());
}

TEST(Links, BeginOnlyWithAWebAddress) {
  EXPECT_EQ(base_address(" HTTPS://School.example/my class/?v=2#world=old "), "https://school.example/my%20class/?v=2");
  EXPECT_EQ(base_address("http://localhost:8000"), "http://localhost:8000");
  for (const char* address : {"", "school.example", "javascript:alert(1)", "data:text/html,x", "file:///a", "https://",
                              "https://a b/", "https://me:secret@school.example/"})
    EXPECT_EQ(link_fault([&] { make_link(address, "{}"); }), LinkFault::BadAddress) << address;
}

}  // namespace
}  // namespace fb
