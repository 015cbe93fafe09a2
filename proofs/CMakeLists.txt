zrule_embed(${CMAKE_CURRENT_SOURCE_DIR}/lemmas/lemmas.zr)
zrule_embed(${CMAKE_CURRENT_SOURCE_DIR}/derive/partitions.zr)
zrule_library(zrule-proofs zrule-checker zrule-animator zrule-process)
target_link_libraries(zrule-proofs PRIVATE z3::libz3 nlohmann_json::nlohmann_json)
