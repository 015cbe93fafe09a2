#include "languages/c/clang/unit.hpp"

#include "languages/c/compiler.hpp"
#include "languages/codes.hpp"
#include "languages/program/lines.hpp"
#include "spec-lang/source/file.hpp"

#include <algorithm>

namespace zrule::languages::c {
namespace {

namespace fs = std::filesystem;

// Whether the blanks between two tokens hold a line end that no backslash joins to the next line.
bool breaksLine(std::string_view gap) {
    bool isJoined = false;
    for (std::size_t at = 0; at < gap.size(); ++at) {
        const bool endsLine = gap[at] == '\n' || (gap[at] == '\r' && !gap.substr(at + 1).starts_with('\n'));
        if (endsLine && !std::exchange(isJoined, false)) {
            return true;
        }
        isJoined = isJoined || gap[at] == '\\';
    }
    return false;
}

} // namespace

Unit::Unit(const Api& api, const fs::path& path, const ReadOptions& options, SourceFiles& files, FileNumbers& numbers)
    : api_(api), programFiles_(files), numbers_(numbers), index_(api.createIndex(0, 0), api.disposeIndex),
      unit_(nullptr, api.disposeTranslationUnit) {
    // libclang gives no reason why a file cannot be read.
    std::ignore = lang::readFile(fs::path(".") / path, lang::SourceSet::maxSourceBytes);
    std::vector<std::string> arguments = flagsFor(options);
    arguments.insert(arguments.begin(), {"-x", "c", "-w"});
    std::vector<const char*> pointers;
    std::ranges::transform(arguments, std::back_inserter(pointers), &std::string::c_str);
    const std::string name = path.string().starts_with('-') ? "./" + path.string() : path.string();
    CXTranslationUnit parsed = nullptr;
    if (api.parseTranslationUnit2(index_.get(), name.c_str(), pointers.data(), static_cast<int>(pointers.size()),
                                  nullptr, 0, CXTranslationUnit_DetailedPreprocessingRecord,
                                  &parsed) != CXError_Success) {
        throw lang::Failure(
            {.code = &codes::badSource, .message = "libclang cannot parse this file", .place = lang::Place{name}});
    }
    unit_.reset(parsed);
    numberOf(api.getFile(parsed, name.c_str()));
    topLevel_ = childrenOf(api.getTranslationUnitCursor(parsed));
    for (const CXCursor cursor : topLevel_) {
        if (cursor.kind == CXCursor_InclusionDirective) {
            numberOf(api.getIncludedFile(cursor));
        }
    }
}

std::string Unit::take(CXString string) const {
    const char* characters = api_.getCString(string);
    std::string text = characters != nullptr ? characters : "";
    api_.disposeString(string);
    return text;
}

bool Unit::reportErrors(lang::Diagnostics& diagnostics) const {
    const std::size_t earlier = diagnostics.size();
    for (unsigned index = 0; index < api_.getNumDiagnostics(unit_.get()); ++index) {
        CXDiagnostic diagnostic = api_.getDiagnostic(unit_.get(), index);
        if (api_.getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
            lang::Diagnostic& error =
                lang::report(diagnostics, codes::badSource, {}, take(api_.getDiagnosticSpelling(diagnostic)));
            CXFile file = nullptr;
            unsigned offset = 0;
            api_.getFileLocation(api_.getDiagnosticLocation(diagnostic), &file, nullptr, nullptr, &offset);
            std::size_t size = 0;
            if (const char* text = file != nullptr ? api_.getFileContents(unit_.get(), file, &size) : nullptr) {
                const Position position = Lines({text, size}).positionOf(offset);
                error.place = lang::Place{take(api_.getFileName(file)), position.line, position.column};
            }
            if (error.message.ends_with("file not found")) {
                error.suggest("-I DIR names a folder of headers");
            }
        }
        api_.disposeDiagnostic(diagnostic);
    }
    return diagnostics.size() > earlier;
}

Cursors Unit::childrenOf(CXCursor cursor) const {
    Cursors children;
    const auto collect = [](CXCursor child, CXCursor /*parent*/, CXClientData list) {
        static_cast<Cursors*>(list)->push_back(child);
        return CXChildVisit_Continue;
    };
    api_.visitChildren(cursor, collect, &children);
    return children;
}

std::string Unit::nameOf(CXCursor cursor) const {
    return take(api_.getCursorSpelling(cursor));
}

std::string Unit::printed(CXCursor declaration) const {
    return take(api_.getCursorPrettyPrinted(declaration, nullptr));
}

std::string Unit::spellingOf(CXType type) const {
    return take(api_.getTypeSpelling(type));
}

CXSourceLocation Unit::startOf(CXCursor cursor) const {
    return api_.getRangeStart(api_.getCursorExtent(cursor));
}

std::optional<std::uint32_t> Unit::numberOf(CXFile file) {
    const auto [entry, isNew] = known_.try_emplace(file);
    if (!isNew || file == nullptr ||
        api_.Location_isInSystemHeader(api_.getLocationForOffset(unit_.get(), file, 0)) != 0) {
        return entry->second;
    }
    std::size_t size = 0;
    const char* text = api_.getFileContents(unit_.get(), file, &size);
    const fs::path path = take(api_.getFileName(file));
    std::error_code ignored;
    const auto [number, isFirst] = numbers_.try_emplace(fs::weakly_canonical(path, ignored), programFiles_.size());
    if (isFirst) {
        // After a symbolic link, `..` is not the folder that the path shows.
        const bool isPlain = fs::equivalent(path, path.lexically_normal(), ignored);
        programFiles_.push_back({isPlain ? path.lexically_normal() : number->first, {text, text + size}});
    }
    files_[number->second] = {file, {text, size}};
    return entry->second = number->second;
}

std::optional<Range> Unit::writtenAt(CXSourceLocation location) {
    CXFile file = nullptr;
    unsigned offset = 0;
    api_.getFileLocation(location, &file, nullptr, nullptr, &offset);
    const std::optional number = numberOf(file);
    return number ? std::optional(Range{*number, offset, offset}) : std::nullopt;
}

std::optional<Range> Unit::rangeOf(CXSourceRange range) {
    const std::optional start = writtenAt(api_.getRangeStart(range));
    const std::optional end = writtenAt(api_.getRangeEnd(range));
    if (!start || !end || start->file != end->file || start->begin >= end->begin) {
        return std::nullopt;
    }
    return Range{start->file, start->begin, end->begin};
}

std::optional<Range> Unit::extentOf(CXCursor cursor) {
    return rangeOf(api_.getCursorExtent(cursor));
}

template <typename Visit>
void Unit::forEachToken(CXSourceRange range, Visit visit) const {
    CXToken* tokens = nullptr;
    unsigned count = 0;
    api_.tokenize(unit_.get(), range, &tokens, &count);
    std::for_each(tokens, tokens + count, visit);
    api_.disposeTokens(unit_.get(), tokens, count);
}

// A token at the start of a continued line begins, for clang, at the backslash.
std::optional<Range> Unit::rangeOfToken(CXToken token) {
    std::optional range = rangeOf(api_.getTokenExtent(unit_.get(), token));
    while (range) {
        const std::string_view text = files_[range->file].text.substr(range->begin, range->end - range->begin);
        if (!text.starts_with("\\\n") && !text.starts_with("\\\r\n")) {
            break;
        }
        range->begin += text.find('\n') + 1;
    }
    return range;
}

// libclang's own "spelling location" of a token in a macro's body is the macro's call, but its tokeniser goes to the
// true place.
std::optional<Range> Unit::spelledAt(CXSourceLocation location) {
    std::optional<Range> range;
    forEachToken(api_.getRange(location, location), [&](CXToken token) { range = rangeOfToken(token); });
    return range;
}

std::vector<std::string> Unit::wordsIn(CXSourceRange range) const {
    std::vector<std::string> words;
    forEachToken(range, [&](CXToken token) {
        if (api_.getTokenKind(token) != CXToken_Comment) {
            words.push_back(take(api_.getTokenSpelling(unit_.get(), token)));
            if (api_.getTokenKind(token) == CXToken_Punctuation) {
                words.back().erase(0, words.back().find_first_not_of("\\\r\n"));
            }
        }
    });
    return words;
}

std::string Unit::wordAt(CXSourceLocation location) const {
    const std::vector<std::string> words = wordsIn(api_.getRange(location, location));
    return words.empty() ? "" : words.front();
}

const std::vector<Token>& Unit::tokensOf(std::uint32_t number) {
    File& file = files_[number];
    if (file.tokens) {
        return *file.tokens;
    }
    std::vector<Token>& tokens = file.tokens.emplace();
    const auto locationAt = [&](std::size_t offset) {
        return api_.getLocationForOffset(unit_.get(), file.handle, offset);
    };
    std::uint32_t lastEnd = 0;
    bool startsLine = true;
    forEachToken(api_.getRange(locationAt(0), locationAt(file.text.size())), [&](CXToken token) {
        const std::optional range = rangeOfToken(token);
        if (!range) {
            return;
        }
        startsLine = startsLine || breaksLine(file.text.substr(lastEnd, range->begin - lastEnd));
        lastEnd = range->end;
        if (const CXTokenKind kind = api_.getTokenKind(token); kind != CXToken_Comment) {
            tokens.push_back({*range, file.text.substr(range->begin, range->end - range->begin),
                              kind == CXToken_Identifier, std::exchange(startsLine, false)});
        }
    });
    return tokens;
}

std::span<const Token> Unit::tokensFrom(const Range& range) {
    return std::span(tokensOf(range.file)).subspan(tokensBefore(range).size());
}

std::span<const Token> Unit::tokensBefore(const Range& range) {
    const std::vector<Token>& tokens = tokensOf(range.file);
    return {tokens.begin(),
            std::ranges::partition_point(tokens, [&](const Token& token) { return token.range.end <= range.begin; })};
}

std::vector<std::uint32_t> Unit::files() const {
    std::vector<std::uint32_t> numbers;
    numbers.reserve(files_.size());
    for (const auto& [number, file] : files_) {
        numbers.push_back(number);
    }
    return numbers;
}

std::vector<Range> Unit::skippedRanges() {
    std::vector<Range> ranges;
    CXSourceRangeList* skipped = api_.getAllSkippedRanges(unit_.get());
    for (const CXSourceRange& each : std::span(skipped->ranges, skipped->count)) {
        if (const std::optional range = rangeOf(each)) {
            ranges.push_back(*range);
        }
    }
    api_.disposeSourceRangeList(skipped);
    return ranges;
}

} // namespace zrule::languages::c
