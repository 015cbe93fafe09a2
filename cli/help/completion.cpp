#include "cli/help/completion.hpp"

#include "cli/help/all_options.hpp"

#include <algorithm>
#include <iterator>
#include <span>
#include <sstream>

namespace zrule::cli {
namespace {

using Words = std::vector<std::string>;

// `before` is what stands between the command's name and the word.
Words argumentsOf(Command& command, std::span<const std::string> before, std::string_view word) {
    CommonArguments common;
    const Options options = allOptionsOf(command, common);
    Words flags{"--help"};
    for (const Option& option : options) {
        const Words names = namesOf(option);
        if (!before.empty() && std::ranges::count(names, before.back()) > 0 &&
            !std::holds_alternative<bool*>(option.target)) {
            return option.choices;
        }
        std::ranges::copy_if(names, std::back_inserter(flags),
                             [](const std::string& name) { return name.starts_with("--"); });
    }
    if (word.starts_with('-')) {
        return flags;
    }
    return before.empty() && !options.front().names.starts_with('-') ? options.front().choices : Words();
}

} // namespace

std::vector<std::string> completionsOf(const std::string& line) {
    std::istringstream stream(line);
    Words words{std::istream_iterator<std::string>(stream), {}};
    if (line.ends_with(' ')) {
        words.emplace_back();
    }
    if (words.size() < 2) {
        return {};
    }
    const std::string word = words.back();
    const std::span<const std::string> typed = std::span(words).subspan(1, words.size() - 2);
    Words offers = typed.empty() && word.starts_with('-') ? Words{"--help", "--version"} : Words();
    for (const std::unique_ptr<Command>& command : allCommands()) {
        std::istringstream parts(command->describe().name);
        const Words name{std::istream_iterator<std::string>(parts), {}};
        const auto [unnamed, rest] = std::ranges::mismatch(name, typed);
        if (unnamed == name.end()) {
            offers = argumentsOf(*command, {rest, typed.end()}, word);
        } else if (rest == typed.end() && std::ranges::count(offers, *unnamed) == 0) {
            offers.push_back(*unnamed);
        }
    }
    std::erase_if(offers, [&](const std::string& offer) { return !offer.starts_with(word); });
    return offers;
}

} // namespace zrule::cli
