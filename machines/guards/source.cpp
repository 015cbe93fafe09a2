#include "machines/guards/source.hpp"

#include "conformance/emit/source_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace zrule::machines {
namespace {

using conformance::filled;
using Numbers = std::vector<std::int64_t>;

constexpr std::string_view cppTemplate =
#include "cpp_guard.txt.inc"
    ;
constexpr std::string_view javaTemplate =
#include "java_guard.txt.inc"
    ;

// The lines that start with `@` and a list of variants, as in `@armor,shield `, are kept only for those.
std::string linesFor(std::string_view text, std::string_view variant) {
    std::string kept;
    while (!text.empty()) {
        std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
        text.remove_prefix(line.size());
        if (line.starts_with('@')) {
            const std::size_t tagEnd = line.find_first_of(" \n");
            if (line.substr(0, tagEnd).find(variant) == std::string_view::npos) {
                continue;
            }
            line.remove_prefix(line[tagEnd] == ' ' ? tagEnd + 1 : tagEnd);
        }
        kept += line;
    }
    return kept;
}

std::string_view variantOf(const GuardRequest& request) {
    constexpr std::array<std::string_view, 4> variants{"observer", "armor", "homing", "shield"};
    if (request.kind == GuardKind::Enforcer && (request.callsReset || !request.resetWord.empty())) {
        return request.callsReset ? "calling" : "fixed";
    }
    return variants[static_cast<std::size_t>(request.kind)];
}

class TableWriter {
public:
    explicit TableWriter(GuardLanguage language) : isJava_(language == GuardLanguage::Java) {}

    [[nodiscard]] std::string names(const std::vector<std::string>& names) const {
        if (isJava_) {
            return javaLines(names);
        }
        std::string text;
        for (const std::string& name : names) {
            text += fmt::format("\n        {{{}, {}}},", conformance::cppString(name), name.size());
        }
        return text;
    }

    [[nodiscard]] std::string numbers(const Numbers& numbers, std::size_t rowLength) const {
        constexpr std::size_t longestRow = 32;
        std::vector<std::string> rows;
        for (std::span rest(numbers); !rest.empty();) {
            const std::span row = rest.first(std::min({rowLength, longestRow, rest.size()}));
            rows.push_back(fmt::format("{}", fmt::join(row, isJava_ ? " " : ", ")));
            rest = rest.subspan(row.size());
        }
        return isJava_ ? javaLines(rows) : fmt::format("\n        {},", fmt::join(rows, ",\n        "));
    }

private:
    // A method of Java holds 64 KiB of code, and so an array of some thousand items. A constant string holds as much,
    // but takes one item.
    static std::string javaLines(const std::vector<std::string>& lines) {
        constexpr std::size_t longestConstant = 20'000;
        std::string text;
        std::size_t bytes = 0;
        for (const std::string& line : lines) {
            const bool continues = !text.empty() && bytes + line.size() < longestConstant;
            text += continues ? " +" : (text.empty() ? "" : ",");
            text += "\n        " + conformance::javaString(line + '\n');
            bytes = (continues ? bytes : 0) + line.size() + 1;
        }
        return text;
    }

    bool isJava_;
};

Numbers withMinusOneForNone(const std::vector<std::uint32_t>& values) {
    Numbers numbers;
    numbers.reserve(values.size());
    for (const std::uint32_t value : values) {
        numbers.push_back(value == none ? -1 : std::int64_t{value});
    }
    return numbers;
}

} // namespace

std::string guardSource(const Mealy& machine, const GuardRequest& request, const GuardPlan& plan,
                        GuardLanguage language, const std::string& name) {
    Numbers targets;
    Numbers outputs;
    for (const Step& step : machine.steps) {
        targets.push_back(step.target);
        outputs.push_back(step.output);
    }
    Numbers getsHome(machine.size(), 1);
    for (const DeadEnd& deadEnd : plan.deadEnds) {
        getsHome[deadEnd.state] = 0;
    }
    const TableWriter table(language);
    const std::size_t width = machine.inputs.size();
    return filled(linesFor(language == GuardLanguage::Java ? javaTemplate : cppTemplate, variantOf(request)),
                  {{"name", name},
                   {"initial", std::to_string(machine.initial)},
                   {"width", std::to_string(width)},
                   {"states", table.names(machine.stateNames)},
                   {"inputs", table.names(machine.inputs.names())},
                   {"outputs", table.names(machine.outputs.names())},
                   {"accepted", table.numbers({request.isAccepted.begin(), request.isAccepted.end()}, none)},
                   {"targets", table.numbers(targets, width)},
                   {"answers", table.numbers(outputs, width)},
                   {"homeward", table.numbers(withMinusOneForNone(plan.homeward), none)},
                   {"resetWord", table.numbers(withMinusOneForNone(request.resetWord), none)},
                   {"getsHome", table.numbers(getsHome, none)},
                   {"legalising", table.numbers(withMinusOneForNone(plan.legalising), width)}});
}

} // namespace zrule::machines
