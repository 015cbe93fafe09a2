#include "cli/report/json_text.hpp"

#include "animator/snapshot/json_document.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace zrule::cli {

std::string jsonText(const nlohmann::ordered_json& json, int indent) {
    return json.dump(indent, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

std::string quoteAsJson(std::string_view text) {
    // The animator's way is much quicker, but takes its text for UTF-8.
    const bool isAscii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
    return isAscii ? animator::jsonString(text) : jsonText(text);
}

std::string jsonStrings(std::span<const std::string> texts) {
    std::string json = "[";
    for (const std::string& text : texts) {
        json += json.size() == 1 ? "" : ",";
        json += quoteAsJson(text);
    }
    return json + "]";
}

} // namespace zrule::cli
