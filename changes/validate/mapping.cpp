#include "changes/validate/mapping.hpp"

#include "changes/validate/codes.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"
#include "spec-lang/source/encoding.hpp"
#include "spec-lang/source/file.hpp"
#include "spec-lang/source/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <set>
#include <sstream>

namespace zrule::changes::validate {
namespace {

constexpr std::string_view blanks = " \t\r";

// Each piece of an entry is a view of its text, which gives the column.
class EntryReader {
public:
    EntryReader(const Versions& versions, const MappingEntry& entry) : versions_(versions), entry_(entry) {}

    [[nodiscard]] Counterparts read() const {
        const std::vector<std::string_view> sides = split(entry_.text, '=');
        if (sides.size() != 2) {
            fail(entry_.text, "expected one `=`, between the old function and the new",
                 "write `old=new`, `old/2=new/2` or `old(a, b)=new(b, a)`");
        }
        const OldAndNew<Heading> headings{headingOf(sides[0]), headingOf(sides[1])};
        if (headings.before.parameters.has_value() != headings.after.parameters.has_value()) {
            fail(sides[1], "parameters must be listed on both sides, or on neither");
        }
        Counterparts pair;
        pair.functions.before = find(Age::Old, headings.before, nullptr);
        pair.functions.after = find(Age::New, headings.after, pair.functions.before);
        if (pair.functions.before->arity != pair.functions.after->arity) {
            fail(sides[1], fmt::format("`{}` and `{}` take different numbers of arguments",
                                       pair.functions.before->label, pair.functions.after->label));
        }
        if (headings.before.parameters) {
            pair.order = orderOf(*headings.before.parameters, *headings.after.parameters);
        }
        return pair;
    }

    [[noreturn]] void fail(std::string_view piece, std::string message, std::string help = {}) const {
        lang::Place place = entry_.place;
        place.column += static_cast<std::size_t>(piece.data() - entry_.text.data());
        throw lang::Failure({.code = &codes::badFunctionMapping,
                             .message = std::move(message),
                             .details = {{"entry", entry_.text}},
                             .help = std::move(help),
                             .place = place});
    }

private:
    using Pieces = std::vector<std::string_view>;

    struct Heading {
        std::string_view name;
        std::optional<Pieces> parameters;
    };

    static Pieces split(std::string_view text, char separator) {
        Pieces pieces = lang::splitAt(text, {&separator, 1});
        std::ranges::transform(pieces, pieces.begin(), lang::trimmed);
        return pieces;
    }

    [[nodiscard]] Heading headingOf(std::string_view side) const {
        const std::size_t open = side.find('(');
        if (open == std::string_view::npos) {
            return {side};
        }
        if (!side.ends_with(')')) {
            fail(side.substr(side.size()), "expected `)`");
        }
        const std::string_view inside = lang::trimmed(side.substr(open + 1, side.size() - open - 2));
        const Pieces parameters = inside.empty() ? Pieces{} : split(inside, ',');
        std::set<std::string_view> seen;
        for (const std::string_view parameter : parameters) {
            if (parameter.empty() || !seen.insert(parameter).second) {
                fail(parameter, "each parameter needs a name of its own");
            }
        }
        return {lang::trimmed(side.substr(0, open)), parameters};
    }

    // Among several of one name, the new function is the one with the old one's arity and module.
    [[nodiscard]] const Function* find(Age age, const Heading& heading, const Function* old) const {
        std::vector<const Function*> found;
        std::vector<std::string> names;
        for (const Function& function : versions_.functions(age)) {
            names.push_back(function.name);
            if (isCalled(function, heading.name) &&
                (!heading.parameters || heading.parameters->size() == function.arity)) {
                found.push_back(&function);
            }
        }
        const auto prefer = [&](const auto& fits) {
            if (old != nullptr && std::ranges::any_of(found, fits)) {
                std::erase_if(found, std::not_fn(fits));
            }
        };
        prefer([&](const Function* each) { return each->arity == old->arity; });
        prefer([&](const Function* each) { return each->module == old->module; });
        if (found.empty()) {
            const auto closest = lang::closestSpelling(heading.name, names);
            fail(heading.name,
                 fmt::format("the {} version has no function `{}`{}", wordFor(age), heading.name,
                             heading.parameters ? fmt::format(" of arity {}", heading.parameters->size()) : ""),
                 closest && *closest != heading.name ? fmt::format("did you mean `{}`?", *closest) : "");
        }
        if (found.size() > 1) {
            fail(heading.name, fmt::format("`{}` may be `{}` or `{}`", heading.name, found[0]->label, found[1]->label));
        }
        return found.front();
    }

    [[nodiscard]] std::vector<std::size_t> orderOf(const Pieces& before, const Pieces& after) const {
        std::vector<std::size_t> order;
        for (const std::string_view parameter : after) {
            const auto found = std::ranges::find(before, parameter);
            if (found == before.end()) {
                fail(parameter, fmt::format("`{}` is no parameter on the left", parameter));
            }
            order.push_back(static_cast<std::size_t>(found - before.begin()));
        }
        return order;
    }

    const Versions& versions_;
    const MappingEntry& entry_;
};

} // namespace

std::vector<MappingEntry> readMappingFile(const std::string& path) {
    std::istringstream lines(lang::decode(lang::readFile(path, lang::SourceSet::maxSourceBytes)));
    std::vector<MappingEntry> entries;
    std::size_t number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        if (const std::size_t start = line.find_first_not_of(blanks); start < line.size() && line[start] != '#') {
            entries.push_back({line, {path, number, 1}});
        }
    }
    return entries;
}

bool isCalled(const Function& function, std::string_view text) {
    const std::string arity = "/" + std::to_string(function.arity);
    const std::string module = function.module + ":";
    std::string_view name = text;
    name.remove_suffix(name.ends_with(arity) ? arity.size() : 0);
    name.remove_prefix(name.starts_with(module) ? module.size() : 0);
    return text == function.label || name == function.name;
}

Correspondence correspond(const Versions& versions, const std::vector<MappingEntry>& mapping) {
    std::map<const Function*, Counterparts> mapped;
    std::set<const Function*> taken;
    for (const MappingEntry& entry : mapping) {
        const EntryReader reader(versions, entry);
        const Counterparts pair = reader.read();
        for (const Age age : languages::bothAges) {
            if (!taken.insert(pair.functions[age]).second) {
                reader.fail(entry.text, fmt::format("an earlier entry has `{}` too", pair.functions[age]->label));
            }
        }
        mapped[pair.functions.before] = pair;
    }
    std::map<std::string_view, const Function*> unclaimed;
    for (const Function& function : versions.functions(Age::New)) {
        if (!taken.contains(&function)) {
            unclaimed[function.label] = &function;
        }
    }
    Correspondence correspondence;
    for (const Function& function : versions.functions(Age::Old)) {
        Counterparts pair;
        if (mapped.contains(&function)) {
            pair = mapped.at(&function);
        } else if (const auto same = unclaimed.find(function.label);
                   same != unclaimed.end() && same->second->arity == function.arity) {
            pair.functions = {&function, same->second};
            taken.insert(same->second);
        } else {
            correspondence.single.before.push_back(&function);
            continue;
        }
        if (pair.order.empty()) {
            pair.order.resize(function.arity);
            std::iota(pair.order.begin(), pair.order.end(), 0);
        }
        correspondence.pairs.push_back(std::move(pair));
    }
    for (const Function& function : versions.functions(Age::New)) {
        if (!taken.contains(&function)) {
            correspondence.single.after.push_back(&function);
        }
    }
    return correspondence;
}

} // namespace zrule::changes::validate
