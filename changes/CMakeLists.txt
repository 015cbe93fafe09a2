zrule_library(zrule-changes zrule-conformance nlohmann_json::nlohmann_json)
