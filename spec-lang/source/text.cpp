#include "spec-lang/source/text.hpp"

#include <boost/locale/utf.hpp>

namespace zrule::lang {

Character firstCharacter(std::string_view text) {
    const char* next = text.data();
    const char32_t code = boost::locale::utf::utf_traits<char>::decode(next, text.data() + text.size());
    return {code, static_cast<std::size_t>(next - text.data())};
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::vector<std::string_view> splitAt(std::string_view text, std::string_view separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
        parts.push_back(text.substr(0, end));
        text.remove_prefix(end + separator.size());
    }
    parts.push_back(text);
    return parts;
}

} // namespace zrule::lang
