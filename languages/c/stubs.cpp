#include "languages/c/stubs.hpp"

#include "languages/c/c.hpp"
#include "languages/codes.hpp"
#include "languages/edit/folder.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace zrule::languages::c {
namespace {

namespace fs = std::filesystem;

bool isInName(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

std::size_t afterBrackets(std::string_view text, std::size_t opening) {
    std::size_t at = opening;
    for (std::size_t depth = 0; at < text.size(); ++at) {
        depth += text[at] == '(' ? 1 : 0;
        if (text[at] == ')' && --depth == 0) {
            break;
        }
    }
    return at + 1;
}

// C writes a name in the middle of its type: after the stars, and before the brackets of arrays and parameters.
std::string declaration(const std::string& type, const std::string& name) {
    std::size_t at = type.find_first_of("()[");
    while (at != std::string::npos && type[at] == '(') {
        const std::string_view before = std::string_view(type).substr(0, type.find_last_not_of(' ', at - 1) + 1);
        if (before.ends_with("_Atomic") || before.ends_with("typeof") || before.ends_with("__attribute__") ||
            before.ends_with("_BitInt")) {
            at = afterBrackets(type, at);
        } else if (type[at + 1] == '*') {
            ++at;
        } else {
            break;
        }
        at = type.find_first_of("()[", at);
    }
    const std::string front = type.substr(0, at);
    const bool needsBlank = isInName(front.back()) || front.back() == ')';
    return front + (needsBlank ? " " : "") + name + type.substr(front.size());
}

std::string definitionOf(const Prototype& function) {
    std::vector<std::string> parameters;
    std::string body;
    for (const Prototype::Parameter& parameter : function.parameters) {
        std::string name = parameter.name.empty() ? fmt::format("unnamed{}", parameters.size() + 1) : parameter.name;
        while (parameter.name.empty() &&
               std::ranges::count(function.parameters, name, &Prototype::Parameter::name) > 0) {
            name += '_';
        }
        parameters.push_back(declaration(parameter.type, name));
        body += fmt::format("    (void){};\n", name);
    }
    if (function.isVariadic || parameters.empty()) {
        parameters.emplace_back(parameters.empty() ? "void" : "...");
    }
    if (function.result == Prototype::Result::Scalar) {
        body += "    return 0;\n";
    } else if (function.result == Prototype::Result::Record) {
        body +=
            fmt::format("    static {};\n    return zero_result;\n", declaration(function.resultType, "zero_result"));
    } else if (function.result == Prototype::Result::NeverReturns) {
        body += "    abort();\n";
    }
    const std::string head = fmt::format("{}({})", function.isAlsoMacro ? "(" + function.name + ")" : function.name,
                                         fmt::join(parameters, ", "));
    return fmt::format("\n{} {{\n{}}}\n", declaration(function.resultType, head), body);
}

// C has no escapes in the name of a header.
std::string includeLine(const fs::path& header) {
    if (header.string().find_first_of("\"\n\r") != std::string::npos || header.string().ends_with('\\')) {
        throw lang::Failure({.code = &codes::badName,
                             .message = "C cannot include a file with this name",
                             .place = lang::Place{header}});
    }
    return fmt::format("#include \"{}\"\n", header.string());
}

// The path as it was given, unless a symbolic link makes `..` lead elsewhere.
fs::path pathFrom(const fs::path& folder, const fs::path& header) {
    const fs::path start = fs::absolute(folder / ".").lexically_normal();
    const fs::path plain =
        header.is_absolute() ? header : fs::absolute(header).lexically_normal().lexically_proximate(start);
    std::error_code ignored;
    return fs::equivalent(folder / plain, header, ignored) ? plain : fs::proximate(header, start);
}

std::vector<Prototype> prototypesIn([[maybe_unused]] const std::vector<fs::path>& headers,
                                    [[maybe_unused]] const ReadOptions& options,
                                    [[maybe_unused]] lang::Diagnostics& diagnostics) {
#ifdef LIBCLANG_PATH
    std::string includes;
    for (const fs::path& header : headers) {
        // libclang gives no reason why a file cannot be read.
        std::ignore = lang::readFile(header == "-" ? "./-" : header, lang::SourceSet::maxSourceBytes);
        includes += includeLine(fs::absolute(header));
    }
    const ScratchFolder folder;
    folder.hold({{"headers.c", includes}});
    return readPrototypes(folder.path() / "headers.c", headers, options, diagnostics);
#else
    failForLackOfLibclang();
#endif
}

} // namespace

Stubs stubsFor(const std::vector<fs::path>& headers, const std::set<std::string>& excepted, const fs::path& folder,
               const ReadOptions& options, lang::Diagnostics& diagnostics) {
    std::vector<Prototype> functions = prototypesIn(headers, options, diagnostics);
    for (const std::string& name : excepted) {
        if (!lang::hasErrors(diagnostics) && std::ranges::count(functions, name, &Prototype::name) == 0) {
            throw lang::Failure(codes::badName, {},
                                fmt::format("the headers declare no function `{}` that needs a stub", name));
        }
    }
    std::erase_if(functions, [&](const Prototype& function) { return excepted.contains(function.name); });

    Stubs stubs{.source = "/* Written by zrule. Each function does nothing, and returns zero. */\n\n"};
    for (const fs::path& header : headers) {
        stubs.source += includeLine(pathFrom(folder, header));
    }
    if (std::ranges::count(functions, Prototype::Result::NeverReturns, &Prototype::result) > 0) {
        stubs.source += "\n#include <stdlib.h>\n";
    }
    for (const Prototype& function : functions) {
        stubs.functions.push_back(function.name);
        stubs.source += definitionOf(function);
    }
    return stubs;
}

} // namespace zrule::languages::c
