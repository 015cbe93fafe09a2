zrule_embed(${CMAKE_CURRENT_SOURCE_DIR}/toolkit/toolkit.zr)
zrule_library(zrule-lang fmt::fmt Boost::headers)
target_link_libraries(zrule-lang PRIVATE taocpp::pegtl libmd::md)
