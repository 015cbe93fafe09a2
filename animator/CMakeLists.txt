zrule_library(zrule-animator zrule-checker)
target_link_libraries(zrule-animator PRIVATE nlohmann_json::nlohmann_json Threads::Threads)
