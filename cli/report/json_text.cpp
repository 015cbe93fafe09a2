#include "cli/report/json_text.hpp"

#include "animator/snapshot/json_document.hpp"

#include <nlohmann/json.hpp>

namespace zrule::cli {

std::string jsonText(const nlohmann::ordered_json& json, int indent) {
    return json.dump(indent, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
}

std::string jsonStrings(std::span<const std::string> texts) {
    std::string json = "[";
    for (const std::string& text : texts) {
        json += json.size() == 1 ? "" : ",";
        json += animator::jsonString(text);
    }
    return json + "]";
}

} // namespace zrule::cli
