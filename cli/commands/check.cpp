#include "cli/commands/check.hpp"

#include "checker/lint/lint.hpp"
#include "cli/codes.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"
#include "cli/warning_policy.hpp"
#include "spec-lang/format/box_writer.hpp"
#include "spec-lang/print/lisp_dump.hpp"

#include <filesystem>
#include <unistd.h>

namespace zrule::cli {
namespace {

// The paragraphs as they were understood, in the text notation.
std::string echo(const lang::Document& document, const lang::SourceSet& sources) {
    const lang::DocumentFile noComments;
    lang::Trivia trivia(noComments, sources, lang::Notation::Text);
    lang::BoxWriter writer(document, sources, trivia, {});
    std::string text;
    for (const lang::Paragraph& paragraph : document.paragraphs) {
        if (!document.sections[paragraph.section].isToolkit && paragraph.kind != lang::ParagraphKind::Markup) {
            text += writer.write({&paragraph, 1}) + "\n\n";
        }
    }
    return text;
}

class CheckCommand final : public Command {
public:
    [[nodiscard]] CommandDescription describe() const override {
        return {"check",
                "Check the syntax and types of a specification",
                "zrule check --lint specs/rename.tex",
                {"text", "json", "sarif", "github", "fuzz"}};
    }

    Options options() override {
        Options all = input_.options();
        append(all,
               {
                   {"--lint", &lints_, "Also warn about what is well typed but likely a slip"},
                   {"-a,--no-abbreviations", &expandsAbbreviations_, "Show types without abbreviations such as seq X"},

                   {"-l,--lisp", &dumpsLisp_, "Print the syntax tree as S-expressions"},
                   {"-p,--prelude", &prelude_, "Read this file in place of the toolkit", "FILE"},
                   {"-q,--quantify", &checking_.implicitQuantifiers,
                    "Take undeclared names in a box's predicates as universally quantified"},
                   {"-s,--syntax-only", &checking_.syntaxOnly, "Check the syntax, but not the types"},
                   {"-t,--types", &checking_.listTypes, "List the global names with their types"},
                   {"-v,--echo", &echoes_, "Print each paragraph as it was understood"},
               });
        append(all, warnings_.options());
        return all;
    }

    Exit run(Session& session) override {
        if (lints_ && (checking_.implicitQuantifiers || checking_.syntaxOnly || !prelude_.empty())) {
            throw lang::Failure(codes::usage, {},
                                "--lint needs the meaning of every name, so it cannot go with -p, -q or -s");
        }
        chooseFiles(session);
        checking_.buildCore = lints_;
        checking_.keepAbbreviations = !expandsAbbreviations_;
        checking_.prelude = prelude_.empty() ? nullptr : &session.sources().read(prelude_);
        const std::vector<const lang::Source*> files = input_.readFiles(session);
        lang::Diagnostics diagnostics;
        auto specification = std::make_unique<checker::Specification>(session.sources(), files,
                                                                      input_.checkOptions(checking_), diagnostics);
        const bool isWellTyped = !lang::hasErrors(diagnostics);
        if (lints_ && isWellTyped) {
            std::ranges::move(checker::lint(*specification, files), std::back_inserter(diagnostics));
        }
        warnings_.apply(diagnostics, session.sources());
        printListings(session, *specification);
        session.report(diagnostics);
        return Exit::Holds;
    }

private:
    void chooseFiles(const Session& session) {
        std::vector<std::string>& files = input_.files();
        const bool likeFuzz = session.format() == "fuzz";
        if (files.empty() && !likeFuzz && ::isatty(STDIN_FILENO) != 0) {
            SpecificationInput::failForNoFiles();
        }
        if (files.empty()) {
            files.emplace_back("-");
        }
        // As in TeX, the extension may be left out.
        for (std::string& file : files) {
            std::error_code ignored;
            const bool isBare =
                file != "-" && !std::filesystem::path(file).has_extension() && !std::filesystem::exists(file, ignored);
            file += isBare && std::filesystem::exists(file + ".tex", ignored) ? ".tex" : "";
        }
    }

    void printListings(Session& session, const checker::Specification& specification) const {
        // A tree with a syntax error in it has holes.
        if (echoes_ && specification.isWellFormed()) {
            session.printListing("echo", echo(specification.document(), session.sources()));
        }
        if (dumpsLisp_ && specification.isWellFormed()) {
            session.printListing("lisp", lang::dumpAsLisp(specification.document(), session.sources()));
        }
        if (checking_.listTypes) {
            session.printListing("types", specification.typeListing());
        }
    }

    SpecificationInput input_;
    checker::CheckOptions checking_;
    std::string prelude_;
    WarningPolicy warnings_;
    bool expandsAbbreviations_ = false;
    bool dumpsLisp_ = false;
    bool echoes_ = false;
    bool lints_ = false;
};

} // namespace

std::unique_ptr<Command> makeCheckCommand() {
    return std::make_unique<CheckCommand>();
}

} // namespace zrule::cli
