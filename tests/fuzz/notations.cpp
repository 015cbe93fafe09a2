#include "checker/convert.hpp"
#include "checker/lint/lint.hpp"
#include "spec-lang/print/lisp_dump.hpp"
#include "tests/fuzz/targets.hpp"

#include <array>

namespace zrule::tests::fuzz {
namespace {

// Gives whether the text follows the grammar.
bool checkAndLint(const std::string& name, const std::string& bytes) {
    lang::SourceSet sources;
    bool isWellFormed = false;
    mayRefuse(sources, [&] {
        const std::vector files{&sources.add(name, bytes)};
        lang::Diagnostics diagnostics;
        checker::Specification specification(sources, files, {.listTypes = true}, diagnostics);
        show(diagnostics, sources);
        isWellFormed = specification.isWellFormed();
        require(isWellFormed || lang::hasErrors(diagnostics), "a refusal has a reason");
        if (isWellFormed) {
            std::ignore = lang::dumpAsLisp(specification.document(), sources);
        }
        if (!lang::hasErrors(diagnostics)) {
            show(checker::lint(specification, files), sources);
        }
    });
    return isWellFormed;
}

// The converter itself reads its result back, and blames zrule if it cannot.
void convertTo(std::optional<lang::Notation> notation, const std::string& name, const std::string& bytes) {
    lang::SourceSet sources;
    mayRefuse(sources, [&] {
        lang::Diagnostics diagnostics;
        checker::convert(sources, {&sources.add(name, bytes)}, {}, notation, diagnostics);
        show(diagnostics, sources);
    });
}

// A conversion reads the toolkit twice more, so only some inputs get one. The length decides.
void feedSpecification(const std::string& name, const std::string& bytes) {
    using lang::Notation;
    constexpr std::array<std::optional<Notation>, 4> notations{std::nullopt, Notation::Latex, Notation::Text,
                                                               Notation::Unicode};
    const std::size_t choice = bytes.size() % (2 * notations.size());
    if (checkAndLint(name, bytes) && choice < notations.size()) {
        convertTo(notations[choice], name, bytes);
    }
}

} // namespace

void feedLatex(const std::string& bytes) {
    feedSpecification("input.tex", bytes);
}

void feedText(const std::string& bytes) {
    feedSpecification("input.zr", bytes);
}

void feedMarkdown(const std::string& bytes) {
    feedSpecification("input.md", bytes);
}

} // namespace zrule::tests::fuzz
