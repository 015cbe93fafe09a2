#include "cli/comparing/schema_arguments.hpp"

#include "cli/codes.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace zrule::cli {

const checker::Schema* requireSchema(const checker::Specification& specification, const std::string& name,
                                     std::string_view lead) {
    if (const checker::Schema* schema = specification.findSchema(name)) {
        return schema;
    }
    std::vector<std::string> known;
    for (const checker::Schema* schema : specification.definitions().schemas) {
        known.push_back(schema->name.plain());
    }
    const auto closest = lang::closestSpelling(name, known);
    throw lang::Failure({.code = &codes::usage,
                         .message = fmt::format("{}there is no schema `{}`", lead, name),
                         .help = closest ? fmt::format("did you mean `{}`?", *closest) : ""});
}

void requireNoFile(const std::string& word, std::string_view wanted, const std::string& help) {
    std::error_code ignored;
    if (word.find('.') != std::string::npos && std::filesystem::is_regular_file(word, ignored)) {
        throw lang::Failure({.code = &codes::usage,
                             .message = fmt::format("expected {}, but `{}` is a file", wanted, word),
                             .help = help});
    }
}

} // namespace zrule::cli
