#include "cli/commands/fmt.hpp"

#include "checker/convert.hpp"
#include "cli/codes.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"
#include "spec-lang/read/reader.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/core.h>

#include <filesystem>

namespace zrule::cli {
namespace {

// The text with the line ends and byte-order mark that the file has. Another encoding may be one that the document's
// preamble declares, so such a file is left alone.
std::string savedLike(const lang::Source& file, std::string_view text) {
    constexpr std::string_view mark = "\xEF\xBB\xBF";
    const std::string bytes = lang::readFile(file.name, lang::SourceSet::maxSourceBytes);
    const auto withoutLineEnds = [](std::string_view whole) {
        std::string rest(whole);
        std::erase_if(rest, [](char character) { return character == '\r' || character == '\n'; });
        return rest;
    };
    std::string saved(bytes.starts_with(mark) ? mark : "");
    if (withoutLineEnds(bytes) != saved + withoutLineEnds(file.text)) {
        throw lang::Failure({.code = &codes::usage,
                             .message = "this file is not UTF-8, and --write would change its encoding",
                             .help = "save it as UTF-8 first, or leave out --write",
                             .place = lang::Place{file.name}});
    }
    const std::string_view lineEnd = bytes.find("\r\n") == std::string::npos ? "\n" : "\r\n";
    for (const char& character : text) {
        saved += character == '\n' ? lineEnd : std::string_view(&character, 1);
    }
    return saved;
}

class FmtCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"fmt",
                "Format a specification, or convert it to another notation",
                "zrule fmt specs/rename.tex --to text",
                {"text", "json", "sarif", "github"}};
    }

    Options options() override {
        Options all = input_.options();
        all.front().help = "The files, each formatted on its own; - is standard input";
        append(all, {
                        {"--to",
                         &notation_,
                         "The notation to write, by default the file's own",
                         "NOTATION",
                         {"text", "unicode", "latex"}},
                        {"--check", &checks_, "Print nothing, and fail if a file is not formatted"},
                        {"--write", &writes_,
                         "Replace the file; a conversion to or from LaTeX goes to a new file beside it"},
                    });
        return all;
    }

    Exit run(Session& session) override {
        if (!input_.hasFiles() || (checks_ && writes_)) {
            throw lang::Failure(codes::usage, {},
                                input_.hasFiles() ? "--check and --write exclude each other" : "no file was given");
        }
        if (writes_ && std::ranges::count(input_.files(), "-") > 0) {
            throw lang::Failure(codes::usage, {}, "--write cannot replace standard input");
        }
        std::string printed;
        const std::vector<const lang::Source*> files = input_.readFiles(session);
        for (std::size_t index = 0; index < files.size(); ++index) {
            lang::Diagnostics diagnostics;
            // Earlier files may declare the operators that this one uses.
            const std::vector<const lang::Source*> context(files.begin(),
                                                           files.begin() + static_cast<std::ptrdiff_t>(index) + 1);
            const auto formatted =
                checker::convert(session.sources(), context, input_.checkOptions({}), target(), diagnostics);
            session.report(diagnostics);
            if (formatted && checks_) {
                reportDifference(session, *files[index], *formatted);
            } else if (formatted && writes_) {
                write(*files[index], *formatted);
            } else if (formatted) {
                printed += *formatted;
            }
        }
        if (!checks_ && !writes_) {
            session.printListing("text", printed);
        }
        return Exit::Holds;
    }

private:
    [[nodiscard]] std::optional<lang::Notation> target() const {
        if (notation_.empty()) {
            return std::nullopt;
        }
        return notation_ == "latex"  ? lang::Notation::Latex
               : notation_ == "text" ? lang::Notation::Text
                                     : lang::Notation::Unicode;
    }

    static void reportDifference(Session& session, const lang::Source& file, const std::string& formatted) {
        if (formatted == file.text) {
            return;
        }
        const auto offset =
            static_cast<std::size_t>(std::ranges::mismatch(file.text, formatted).in1 - file.text.begin());
        const std::size_t lineStart = offset == 0 ? 0 : formatted.rfind('\n', offset - 1) + 1;
        const std::uint32_t position = file.start + static_cast<std::uint32_t>(offset);
        lang::Diagnostic diagnostic{.code = &codes::notFormatted,
                                    .span = {position, position},
                                    .message = "this file is not formatted from here on"};
        session.report(
            diagnostic.with("wanted", formatted.substr(lineStart, formatted.find('\n', lineStart) - lineStart))
                .suggest("run `zrule fmt --write`"));
    }

    void write(const lang::Source& file, const std::string& formatted) const {
        const bool wasLatex = lang::markupOf(file) == lang::Markup::Latex;
        if (notation_.empty() || wasLatex == (notation_ == "latex")) {
            if (formatted != file.text) {
                lang::replaceFile(file.name, savedLike(file, formatted));
            }
            return;
        }
        const std::string path = std::filesystem::path(file.name).replace_extension(wasLatex ? ".zr" : ".tex").string();
        if (std::error_code ignored; std::filesystem::exists(path, ignored)) {
            throw lang::Failure({.code = &codes::usage,
                                 .message = fmt::format("the conversion of `{}` would replace this file", file.name),
                                 .help = "remove it first, or leave out --write and send the output where you want it",
                                 .place = lang::Place{path}});
        }
        lang::replaceFile(path, formatted);
    }

    SpecificationInput input_;
    std::string notation_;
    bool checks_ = false;
    bool writes_ = false;
};

} // namespace

std::unique_ptr<Command> makeFmtCommand() {
    return std::make_unique<FmtCommand>();
}

} // namespace zrule::cli
