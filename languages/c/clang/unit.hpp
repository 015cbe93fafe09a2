#pragma once

#include "languages/c/clang/api.hpp"
#include "languages/language.hpp"

#include <map>
#include <span>

namespace zrule::languages::c {

struct Token {
    Range range;
    std::string_view text;
    bool isIdentifier = false;
    bool startsLine = false;
};

using Cursors = std::vector<CXCursor>;

// The positions in Program::files, by real path, which all units share.
using FileNumbers = std::map<std::filesystem::path, std::uint32_t>;

// One parsed translation unit, with its places as ranges of the program's files. System headers are not among those
// files, so a place in one has no range.
class Unit {
public:
    // Adds the files that it reads to `files`. Throws lang::Failure if libclang cannot read it at all.
    Unit(const Api& api, const std::filesystem::path& path, const ReadOptions& options, SourceFiles& files,
         FileNumbers& numbers);

    [[nodiscard]] const Api& api() const { return api_; }

    [[nodiscard]] const Cursors& topLevel() const { return topLevel_; }

    // False if there is none.
    bool reportErrors(lang::Diagnostics& diagnostics) const;

    [[nodiscard]] Cursors childrenOf(CXCursor cursor) const;
    [[nodiscard]] std::string nameOf(CXCursor cursor) const;
    [[nodiscard]] std::string printed(CXCursor declaration) const; // by clang, so with its macros expanded
    [[nodiscard]] std::string spellingOf(CXType type) const;
    [[nodiscard]] CXSourceLocation startOf(CXCursor cursor) const;

    // The token itself, which may be in the body of a macro. None also for one that `##` made.
    std::optional<Range> spelledAt(CXSourceLocation location);

    // The empty range at which a reader sees it: for a token in the body of a macro, at the macro's name.
    std::optional<Range> writtenAt(CXSourceLocation location);

    std::optional<Range> extentOf(CXCursor cursor);

    // The tokens as they are spelt, in any file, without comments.
    [[nodiscard]] std::vector<std::string> wordsIn(CXSourceRange range) const;
    [[nodiscard]] std::string wordAt(CXSourceLocation location) const;

    // The tokens of a file that end after, or do not end after, the start of the range. Comments are left out.
    std::span<const Token> tokensFrom(const Range& range);
    std::span<const Token> tokensBefore(const Range& range);

    [[nodiscard]] std::vector<std::uint32_t> files() const;

    // What conditional compilation leaves out.
    std::vector<Range> skippedRanges();

private:
    struct File {
        CXFile handle = nullptr;
        std::string_view text;
        std::optional<std::vector<Token>> tokens;
    };

    [[nodiscard]] std::string take(CXString string) const;
    std::optional<std::uint32_t> numberOf(CXFile file);
    std::optional<Range> rangeOf(CXSourceRange range);
    std::optional<Range> rangeOfToken(CXToken token);
    const std::vector<Token>& tokensOf(std::uint32_t file);

    template <typename Visit>
    void forEachToken(CXSourceRange range, Visit visit) const;

    const Api& api_;
    SourceFiles& programFiles_;
    FileNumbers& numbers_;
    std::unique_ptr<void, void (*)(CXIndex)> index_;
    std::unique_ptr<CXTranslationUnitImpl, void (*)(CXTranslationUnit)> unit_;
    Cursors topLevel_;
    std::map<CXFile, std::optional<std::uint32_t>> known_;
    std::map<std::uint32_t, File> files_;
};

inline bool holds(const Range& outer, const Range& inner) {
    return outer.file == inner.file && outer.begin <= inner.begin && inner.begin < outer.end;
}

} // namespace zrule::languages::c
