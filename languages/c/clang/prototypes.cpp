#include "languages/c/clang/unit.hpp"
#include "languages/c/stubs.hpp"

namespace zrule::languages::c {
namespace {

namespace fs = std::filesystem;

Prototype::Result resultOf(const Unit& unit, CXCursor function) {
    const Api& api = unit.api();
    // GNU's attribute is at the end of the type, and C's keyword is only in the declaration.
    const std::string printed = unit.printed(function);
    if (unit.spellingOf(api.getCanonicalType(api.getCursorType(function))).ends_with("__attribute__((noreturn))") ||
        printed.find("_Noreturn") != std::string::npos || printed.find("[[noreturn]]") != std::string::npos) {
        return Prototype::Result::NeverReturns;
    }
    const CXTypeKind kind = api.getCanonicalType(api.getCursorResultType(function)).kind;
    if (kind == CXType_Void) {
        return Prototype::Result::Nothing;
    }
    return kind == CXType_Record || kind == CXType_Vector ? Prototype::Result::Record : Prototype::Result::Scalar;
}

Prototype prototypeOf(const Unit& unit, CXCursor function) {
    const Api& api = unit.api();
    Prototype prototype{.name = unit.nameOf(function),
                        .resultType = unit.spellingOf(api.getCursorResultType(function)),
                        .result = resultOf(unit, function),
                        .isVariadic = api.Cursor_isVariadic(function) != 0};
    for (int index = 0; index < api.Cursor_getNumArguments(function); ++index) {
        const CXCursor parameter = api.Cursor_getArgument(function, index);
        prototype.parameters.push_back({unit.spellingOf(api.getCursorType(parameter)), unit.nameOf(parameter)});
    }
    return prototype;
}

} // namespace

std::vector<Prototype> readPrototypes(const fs::path& path, const std::vector<fs::path>& headers,
                                      const ReadOptions& options, lang::Diagnostics& diagnostics) {
    const Api api;
    SourceFiles files;
    FileNumbers numbers;
    Unit unit(api, path, options, files, numbers);
    if (unit.reportErrors(diagnostics)) {
        return {};
    }
    std::set<std::uint32_t> given;
    for (const fs::path& header : headers) {
        if (const auto number = numbers.find(fs::weakly_canonical(header)); number != numbers.end()) {
            given.insert(number->second);
        }
    }
    std::set<std::string> macros;
    std::set<std::string> defined;
    for (const CXCursor cursor : unit.topLevel()) {
        if (cursor.kind == CXCursor_MacroDefinition) {
            macros.insert(unit.nameOf(cursor));
        } else if (cursor.kind == CXCursor_FunctionDecl && api.isCursorDefinition(cursor) != 0) {
            defined.insert(unit.nameOf(cursor));
        }
    }
    std::vector<Prototype> prototypes;
    for (const CXCursor cursor : unit.topLevel()) {
        if (cursor.kind != CXCursor_FunctionDecl || api.getCursorLinkage(cursor) != CXLinkage_External) {
            continue;
        }
        const std::optional place = unit.writtenAt(api.getCursorLocation(cursor));
        if (place && given.contains(place->file) && defined.insert(unit.nameOf(cursor)).second) {
            prototypes.push_back(prototypeOf(unit, cursor));
            prototypes.back().isAlsoMacro = macros.contains(prototypes.back().name);
        }
    }
    return prototypes;
}

} // namespace zrule::languages::c
