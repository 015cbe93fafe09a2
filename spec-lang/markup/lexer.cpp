#include "spec-lang/markup/lexer.hpp"

#include "spec-lang/diagnostics/codes.hpp"

#include <fmt/core.h>

namespace zrule::lang {

Name addStrokes(NameTable& names, Name name, std::string_view strokes, Span span) {
    if (names[name].decoration.size() + strokes.size() > maxStrokes) {
        throw Failure(codes::inputLimit, span,
                      fmt::format("this decoration is longer than the limit of {} characters", maxStrokes));
    }
    return names.decorate(name, strokes);
}

void joinGreek(NameTable& names, Token& greek, Name schema, Span span) {
    const std::string word = fmt::format("{} {}", names[greek.name].word, names[schema].word);
    greek = {TokenKind::Word, names.intern({word, names[schema].decoration}), cover(greek.span, span)};
}

} // namespace zrule::lang
