#include "machines/formats/formats.hpp"

#include "machines/codes.hpp"
#include "machines/formats/dialects.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>

namespace zrule::machines {
namespace {

Format formatOf(const lang::Source& source) {
    Scanner scanner(source);
    const std::string first = boost::to_lower_copy(std::string(scanner.word()));
    if (first == "digraph" || first == "strict") {
        return Format::Dot;
    }
    if (first == "des") {
        return Format::Aut;
    }
    if (first == "model" || (first.empty() && scanner.take("($"))) {
        return Format::Tml;
    }
    if (first == "graph") {
        return scanner.sees('[') ? Format::Gml : Format::Dot;
    }
    if (const std::optional named = formatNamed(source.name.substr(source.name.rfind('.') + 1));
        named && !source.text.empty()) {
        return *named;
    }
    if (first == "creator" || first == "version" || first == "comment") {
        return Format::Gml;
    }
    throw lang::Failure(
        {.code = &codes::badMachine,
         .message = source.text.empty() ? "this file is empty" : "this is no machine in DOT, .aut, .gml or .tml",
         .help = "those start with `digraph`, `des`, `graph [` and `model`",
         .place = lang::Place{source.name}});
}

} // namespace

std::vector<std::string> formatNames() {
    return {"dot", "aut", "gml", "tml"};
}

std::optional<Format> formatNamed(std::string name) {
    boost::to_lower(name);
    const std::vector<std::string> names = formatNames();
    const auto found = std::ranges::find(names, name == "gv" ? "dot" : name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<Format>(found - names.begin()));
}

Mealy readMachine(const lang::Source& source, const ReadingOptions& options, lang::Diagnostics& warnings) {
    constexpr std::array readers{readDot, readAut, readGml, readTml};
    refuseNul(source);
    Scanner scanner(source);
    return assemble(readers[static_cast<std::size_t>(formatOf(source))](scanner), source, options, warnings);
}

std::string writeMachine(const Mealy& machine, Format format, std::string_view name) {
    switch (format) {
    case Format::Aut:
        return writeAut(machine);
    case Format::Gml:
        return writeGml(machine, name);
    case Format::Tml:
        return writeTml(machine, name);
    default:
        return writeDot(machine, name);
    }
}

} // namespace zrule::machines
