#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace zrule::cli::page {

using Attributes = std::vector<std::pair<const char*, std::string>>;

// A piece of a page. A string that becomes one is escaped, and only `element` makes tags, so no caller can forget to.
// Invariant: the markup is UTF-8 and its tags are balanced.
class Html {
public:
    Html() = default;
    Html(std::string_view text);

    Html(const std::string& text) : Html(std::string_view(text)) {}

    Html(const char* text) : Html(std::string_view(text)) {}

    Html& operator+=(const Html& more) {
        markup_ += more.markup_;
        return *this;
    }

    [[nodiscard]] bool empty() const { return markup_.empty(); }

    [[nodiscard]] const std::string& markup() const { return markup_; }

    friend Html element(const char* tag, const Attributes& attributes, const Html& content);

private:
    std::string markup_;
};

Html operator+(Html first, const Html& second);

// The values of attributes are escaped too.
Html element(const char* tag, const Attributes& attributes, const Html& content);
Html element(const char* tag, const Html& content);

Html styled(const char* tag, std::string classes, const Html& content);

// To the element of this page that has the id.
Html link(const std::string& id, const Html& content);

// A part that the reader can open and close. A browser opens it to reach a link's target within the body.
Html foldable(std::string classes, const Html& summary, const Html& body, bool isOpen);

// How a result stands. Each has a sign and a border of its own, so that none is told by colour alone.
enum class Standing { Holds, Fails, Undecided, Warns, Neutral };

Html badge(Standing standing, const Html& words);

} // namespace zrule::cli::page
