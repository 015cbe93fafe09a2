#include "languages/c/c.hpp"

#include "languages/c/clang/reader.hpp"
#include "languages/c/compiler.hpp"
#include "languages/c/generate.hpp"
#include "languages/c/names.hpp"
#include "languages/c/render.hpp"
#include "languages/c/versions.hpp"
#include "languages/codes.hpp"

namespace zrule::languages::c {
namespace {

class C final : public Language {
public:
    [[nodiscard]] std::string_view name() const override { return "c"; }

    [[nodiscard]] bool isUnit(const std::filesystem::path& file) const override { return file.extension() == ".c"; }

    Program read([[maybe_unused]] const std::vector<std::filesystem::path>& units,
                 [[maybe_unused]] const ReadOptions& options,
                 [[maybe_unused]] lang::Diagnostics& diagnostics) override {
#ifdef LIBCLANG_PATH
        return readProgram(units, options, diagnostics);
#else
        failForLackOfLibclang();
#endif
    }

    std::unique_ptr<Versions> readVersions(VersionSources sources, lang::Diagnostics& diagnostics) override {
        return c::readVersions(std::move(sources), diagnostics);
    }

    [[nodiscard]] std::optional<std::string> spell(std::string_view name, Kind /*kind*/) const override {
        return isIdentifier(name) ? std::optional(std::string(name)) : std::nullopt;
    }

    [[nodiscard]] Lexicon lexicon() const override {
        return {.lineComment = "//",
                .hasBlockComments = true,
                .hasDirectives = true,
                .operators = " -> ++ -- << >> <= >= == != && || += -= *= /= %= &= ^= |= <<= >>= ## ... "};
    }

    Behaviour observe(const std::vector<std::filesystem::path>& units, const ReadOptions& options,
                      process::Seconds limit) override {
        return compileAndRun(units, options, limit);
    }

    [[nodiscard]] SourceFiles projectFiles(const ReadOptions& options) const override {
        std::string flags = "-xc\n";
        for (const std::string& flag : flagsFor(options)) {
            flags += flag + '\n';
        }
        return {{"compile_flags.txt", flags}};
    }

    [[nodiscard]] std::optional<Rendering> render(const Program& state) const override { return renderState(state); }

    [[nodiscard]] SourceFiles generate(const GeneratorKnobs& knobs) const override { return generateProgram(knobs); }
};

} // namespace

void failForLackOfLibclang() {
    throw lang::Failure({.code = &codes::missingTool,
                         .message = "reading C needs libclang, and this zrule was built without its headers",
                         .help = "install them (Debian: libclang-dev), and build zrule again"});
}

std::unique_ptr<Language> makeLanguage() {
    return std::make_unique<C>();
}

} // namespace zrule::languages::c
