#include "proofs/derive/tactic.hpp"

#include "proofs/codes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sstream>

namespace zrule::proofs::derive {
namespace {

constexpr std::array<std::string_view, 7> names{"dnf",        "partitions",  "free-types", "sets",
                                                "boundaries", "quantifiers", "mutants"};

std::vector<std::string> split(const std::string& text, char separator) {
    std::vector<std::string> words;
    std::istringstream stream(text + separator);
    for (std::string word; std::getline(stream, word, separator);) {
        words.push_back(word);
    }
    return words;
}

Step readStep(const std::string& text) {
    const std::size_t colon = text.find(':');
    const auto position = static_cast<std::size_t>(std::ranges::find(names, text.substr(0, colon)) - names.begin());
    if (position == names.size()) {
        throw lang::Failure(codes::badProofOption, {},
                            fmt::format("there is no tactic `{}`; there are branches, {}", text.substr(0, colon),
                                        fmt::join(names, ", ")));
    }
    return {static_cast<Tactic>(position), colon == std::string::npos ? "" : text.substr(colon + 1)};
}

Chain readChain(const std::string& text) {
    Chain chain;
    for (const std::string& step : split(text, '+')) {
        if (step != "branches") {
            chain.push_back(readStep(step));
        }
    }
    if (chain.size() > 1 && std::ranges::count(chain, Tactic::Mutants, &Step::tactic) > 0) {
        throw lang::Failure(codes::badProofOption, {}, "`mutants` splits no class, so it cannot be joined with `+`");
    }
    return chain;
}

} // namespace

std::string_view nameOf(Tactic tactic) {
    return names.at(static_cast<std::size_t>(tactic));
}

std::vector<Chain> defaultChains() {
    std::vector<Chain> chains;
    for (const Tactic tactic : {Tactic::Dnf, Tactic::FreeTypes, Tactic::Sets, Tactic::Boundaries, Tactic::Quantifiers,
                                Tactic::Partitions, Tactic::Mutants}) {
        chains.push_back({{tactic}});
    }
    return chains;
}

std::vector<Chain> readChains(const std::vector<std::string>& arguments) {
    std::vector<Chain> chains;
    for (const std::string& argument : arguments) {
        std::ranges::transform(split(argument, ','), std::back_inserter(chains), readChain);
    }
    return arguments.empty() ? defaultChains() : chains;
}

} // namespace zrule::proofs::derive
