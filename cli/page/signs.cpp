#include "cli/page/signs.hpp"

#include <algorithm>
#include <array>

namespace zrule::cli::page {
namespace {

struct Sign {
    std::string_view real;
    const char* drawn;
    const char* classes = "sign";
};

constexpr auto signs = std::to_array<Sign>({
    {"⦁", "•"},
    {"⦉", "⟨|"},
    {"⦊", "|⟩"},
    {"⧹", "\\"},
    {"⨠", "≫"},
    {"⨡", "↾"},
    {"⨟", ";", "sign fat"},
    {"⨾", ";", "sign fat"},
    {"⩁", "∪", "sign barred"},
    {"⩤", "◁", "sign barred"},
    {"⩥", "▷", "sign barred"},
});

} // namespace

Html withSigns(std::string_view text) {
    Html html;
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const auto sign =
            std::ranges::find_if(signs, [&](const Sign& each) { return text.substr(at).starts_with(each.real); });
        if (sign != signs.end()) {
            html += text.substr(start, at - start);
            html +=
                element("span", {{"class", sign->classes}, {"data-drawn", sign->drawn}}, element("span", sign->real));
            start = at + sign->real.size();
        }
    }
    return html + text.substr(start);
}

} // namespace zrule::cli::page
