#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdlib>
#include <string>

nlohmann::json zruleAdapter(const nlohmann::json& request) {
    const std::string fault = std::getenv("FAULT");
    nlohmann::json tags = request["state"]["tags"];
    nlohmann::json log = request["state"]["log"];
    nlohmann::json outputs;
    std::reverse(tags.begin(), tags.end());
    if (request["op"] == "Pick") {
        outputs["tag"] = fault == "none-last" ? tags.back() : tags.front();
        if (fault == "invents" && tags.size() > 1) {
            outputs["tag"] = "stranger";
        }
    } else {
        const nlohmann::json& tag = request["inputs"]["tag"];
        const bool isThere = std::find(tags.begin(), tags.end(), tag) != tags.end();
        outputs["note"] = isThere ? R"(it's "there" u000a ??/ )json" """ é $x */ ~p)" : "added";
        if (!isThere) {
            tags.insert(tags.begin(), tag);
        }
        log.insert(fault == "prepends" ? log.begin() : log.end(), tag);
    }
    return {{"state", {{"tags", tags}, {"log", log}}}, {"outputs", outputs}};
}
