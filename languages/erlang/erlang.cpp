#include "languages/erlang/erlang.hpp"

#include "languages/erlang/generate/generator.hpp"
#include "languages/erlang/generate/renderer.hpp"
#include "languages/erlang/read/helper.hpp"
#include "languages/erlang/read/linker.hpp"
#include "languages/erlang/spelling.hpp"
#include "languages/erlang/versions.hpp"

namespace zrule::languages::erlang {
namespace {

class Erlang final : public Language {
public:
    [[nodiscard]] std::string_view name() const override { return "erlang"; }

    [[nodiscard]] bool isUnit(const std::filesystem::path& file) const override { return file.extension() == ".erl"; }

    Program read(const std::vector<std::filesystem::path>& units, const ReadOptions& options,
                 lang::Diagnostics& diagnostics) override {
        Linker linker(units, options, diagnostics);
        for (const std::filesystem::path& path : units) {
            if (std::optional<Unit> unit = helper_.read(path, options, diagnostics)) {
                linker.add(std::move(*unit));
            }
        }
        Program program = std::move(linker).finish();
        program.builtin = helper_.builtin();
        return program;
    }

    std::unique_ptr<Versions> readVersions(VersionSources sources, lang::Diagnostics& diagnostics) override {
        return erlang::readVersions(std::move(sources), diagnostics);
    }

    [[nodiscard]] std::optional<std::string> spell(std::string_view name, Kind kind) const override {
        return kind == Kind::Variable || kind == Kind::Use ? spellVariable(name) : spellAtom(name);
    }

    [[nodiscard]] Lexicon lexicon() const override {
        return {.lineComment = "%",
                .quotesNames = true,
                .characterPrefix = '$',
                .operators = " -> <- <= => := :: ++ -- << >> =< >= == /= =:= =/= || ?= ?? .. ... "};
    }

    Behaviour observe(const std::vector<std::filesystem::path>& units, const ReadOptions& options,
                      process::Seconds limit) override {
        return helper_.observe(units, options, limit);
    }

    [[nodiscard]] std::optional<Rendering> render(const Program& state) const override { return renderState(state); }

    [[nodiscard]] SourceFiles generate(const GeneratorKnobs& knobs) const override { return generateProgram(knobs); }

private:
    Helper helper_;
};

} // namespace

std::unique_ptr<Language> makeLanguage() {
    return std::make_unique<Erlang>();
}

} // namespace zrule::languages::erlang
