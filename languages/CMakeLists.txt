zrule_library(zrule-languages zrule-proofs nlohmann_json::nlohmann_json)
