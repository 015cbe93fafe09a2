#include "changes/compare/mapping.hpp"
#include "changes/validate/mapping.hpp"
#include "cli/project/project.hpp"
#include "cli/repl/line.hpp"
#include "languages/edit/folder.hpp"
#include "languages/edit/tokens.hpp"
#include "process/command_words.hpp"
#include "proofs/derive/tactic.hpp"
#include "spec-lang/source/encoding.hpp"
#include "tests/fuzz/subject.hpp"
#include "tests/fuzz/targets.hpp"

namespace zrule::tests::fuzz {
namespace {

// Two versions with the same functions, of which a mapping needs only the names.
class Shapes final : public languages::Versions {
public:
    [[nodiscard]] std::string_view language() const override { return "erlang"; }

    [[nodiscard]] const std::vector<languages::Function>& functions(languages::Age /*age*/) const override {
        return functions_;
    }

    const languages::Tree* definition(languages::Age /*age*/, const std::string& /*label*/) override { return nullptr; }

    languages::Trial replay(const languages::Counterparts& /*pair*/, const std::vector<languages::Tree>& /*arguments*/,
                            process::Seconds /*limit*/) override {
        throw std::logic_error("reading a mapping runs no code");
    }

    std::optional<languages::Trial> test(const languages::Counterparts& /*pair*/,
                                         const languages::TestPlan& /*plan*/) override {
        return std::nullopt;
    }

private:
    std::vector<languages::Function> functions_{{"shapes:area/1", "shapes", "area", 1},
                                                {"shapes:area/2", "shapes", "area", 2},
                                                {"shapes:surface/2", "shapes", "surface", 2},
                                                {"solids:area/2", "solids", "area", 2}};
};

void readAsStateMapping(const std::string& bytes) {
    // Reading a term adds to the specification.
    Subject own;
    const checker::Schema* state = own.specification.findSchema("State");
    mayRefuse(own.sources, [&] {
        lang::Diagnostics diagnostics;
        changes::compare::Mapping(own.specification, state, state)
            .read(own.sources.add("state.map", bytes), diagnostics);
        show(diagnostics, own.sources);
    });
}

void readAsCommand(const std::string& text) {
    try {
        require(!process::splitCommand(text).empty(), "a command has a word");
    } catch (const std::invalid_argument& error) {
        require(*error.what() != '\0', "a refusal has a reason");
    }
}

} // namespace

// The small readers: project files, both kinds of mapping, lines of the REPL, tactics, commands and source tokens.
void feedSettings(const std::string& bytes) {
    static const languages::ScratchFolder folder;
    const std::string path = folder.path() / "zrule.json";
    languages::writeFiles(folder.path(), {{"zrule.json", bytes}});
    const lang::SourceSet sources;
    mayRefuse(sources, [&] { cli::readProjectFile(path, "prove", {"check", "prove", "machine learn"}); });
    mayRefuse(sources, [&] { changes::validate::correspond(Shapes(), changes::validate::readMappingFile(path)); });
    if (bytes.find("==") != std::string::npos) {
        readAsStateMapping(bytes);
    }

    const std::string text = lang::decode(bytes);
    mayRefuse(sources, [&] { std::ignore = cli::Line(text, {}).words(); });
    mayRefuse(sources, [&] { proofs::derive::readChains({text}); });
    readAsCommand(text);
    languages::tokensOf(bytes,
                        {.lineComment = "//", .hasBlockComments = true, .hasDirectives = true, .operators = " -> "});
    languages::tokensOf(bytes, {.lineComment = "%", .quotesNames = true, .characterPrefix = '$', .operators = " =:= "});
}

} // namespace zrule::tests::fuzz
