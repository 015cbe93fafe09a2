#include "languages/program/dependences.hpp"

#include <map>

namespace zrule::languages {

Dependence::Kind dependenceKindNamed(std::string_view name) {
    using enum Dependence::Kind;
    static const std::map<std::string_view, Dependence::Kind> kinds{
        {"data", Data},       {"control", Control}, {"copy", Copy},      {"call", Call},
        {"message", Message}, {"packs", Packs},     {"unpacks", Unpacks}};
    return kinds.at(name);
}

} // namespace zrule::languages
