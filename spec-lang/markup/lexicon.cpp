#include "spec-lang/markup/lexicon.hpp"

#include "spec-lang/markup/symbols.hpp"

#include <array>
#include <cctype>

namespace zrule::lang {
namespace {

struct Alias {
    std::string_view spelling;
    std::string_view target;
};

constexpr auto standardAliases =
    std::to_array<Alias>({{"\\varg", "\\_"}, {"..", "\\upto"}, {"\\negate", negationWord}});

constexpr auto fuzzToolkitAliases = std::to_array<Alias>({
    {"\\all", "\\forall"},
    {"\\bbar", "|"},
    {"\\cbar", "|"},
    {"\\cmp", "\\comp"},
    {"\\cnj", "\\land"},
    {"\\ddef", "::="},
    {"\\defs", "=="},
    {"\\diff", "\\setminus"},
    {"\\dot", "@"},
    {"\\dsub", "\\ndres"},
    {"\\duni", "\\bigcup"},
    {"\\exi", "\\exists"},
    {"\\exione", "\\exists_1"},
    {"\\false", "false"},
    {"\\fcmp", "\\comp"},
    {"\\finite", "\\finset"},
    {"\\first", "first"},
    {"\\fovr", "\\oplus"},
    {"\\front", "front"},
    {"\\fset", "\\finset"},
    {"\\geqslant", "\\geq"},
    {"\\head", "head"},
    {"\\imp", "\\implies"},
    {"\\int", "\\cap"},
    {"\\integer", "\\num"},
    {"\\inter", "\\cap"},
    {"\\lang", "\\ldata"},
    {"\\last", "last"},
    {"\\leqslant", "\\leq"},
    {"\\lseq", "\\langle"},
    {"\\map", "\\mapsto"},
    {"\\max", "max"},
    {"\\mem", "\\in"},
    {"\\min", "min"},
    {"\\negative", "\\negate"},
    {"\\nem", "\\notin"},
    {"\\nmem", "\\notin"},
    {"\\partitions", "\\partition"},
    {"\\prod", "\\cross"},
    {"\\pset", "\\power"},
    {"\\psetone", "\\power_1"},
    {"\\psubs", "\\subset"},
    {"\\rang", "\\rdata"},
    {"\\rseq", "\\rangle"},
    {"\\rsub", "\\nrres"},
    {"\\second", "second"},
    {"\\ST", "\\where"},
    {"\\subs", "\\subseteq"},
    {"\\tail", "tail"},
    {"\\tcl", "\\plus"},
    {"\\tfun", "\\fun"},
    {"\\tinj", "\\inj"},
    {"\\true", "true"},
    {"\\uni", "\\cup"},
    {"\\union", "\\cup"},
    {"\\zall", "\\forall"},
    {"\\zand", "\\land"},
    {"\\zbar", "|"},
    {"\\zcmp", "\\semi"},
    {"\\zelse", "\\ELSE"},
    {"\\zeq", "\\iff"},
    {"\\zexi", "\\exists"},
    {"\\zfor", "/"},
    {"\\zhide", "\\hide"},
    {"\\zif", "\\IF"},
    {"\\ziff", "\\iff"},
    {"\\zimp", "\\implies"},
    {"\\zlet", "\\LET"},
    {"\\znot", "\\lnot"},
    {"\\zor", "\\lor"},
    {"\\zproject", "\\project"},
    {"\\zthen", "\\THEN"},
    {"\\emptyseq", "\\emptyset"},
});

// Characters that look like a symbol's Unicode spelling, or that other tools use for it.
constexpr auto unicodeAliases = std::to_array<Alias>({{"•", "⦁"},
                                                      {"∙", "⦁"},
                                                      {"−", "-"},
                                                      {"∆", "Δ"},
                                                      {"µ", "μ"},
                                                      {"≙", "=="},
                                                      {"≔", "=="},
                                                      {"‥", ".."},
                                                      {"〈", "⟨"},
                                                      {"〉", "⟩"},
                                                      {"∣", "|"},
                                                      {"⟹", "⇒"},
                                                      {"⟺", "⇔"},
                                                      {"⩽", "≤"},
                                                      {"⩾", "≥"}});

bool isAsciiSpelling(std::string_view spelling) {
    return static_cast<unsigned char>(spelling.front()) < 0x80;
}

} // namespace

Lexeme Lexicon::lexemeOf(std::string_view latex, TokenKind kind) {
    if (kind != TokenKind::Word && kind != TokenKind::Greek) {
        return {kind, {}};
    }
    // \power is a keyword, so its variant is a word of its own.
    if (latex.ends_with("_1") && latex != "\\power_1") {
        return {kind, names_->intern({latex.substr(0, latex.size() - 2), "_1"})};
    }
    return {kind, names_->word(latex)};
}

void Lexicon::alias(std::string_view spelling, std::string_view target) {
    define(spelling, read(target));
}

Lexicon Lexicon::forLatex(NameTable& names, Dialect dialect) {
    Lexicon lexicon(names);
    const bool spivey = dialect == Dialect::Spivey;
    for (const Symbol& symbol : symbols()) {
        if (symbol.latex.empty() || (spivey && !symbol.inSpivey)) {
            continue;
        }
        const Lexeme lexeme = lexicon.lexemeOf(symbol.latex, symbol.kind);
        lexicon.define(symbol.latex, lexeme);
        if (!spivey && !symbol.unicode.empty() && !isAsciiSpelling(symbol.unicode)) {
            lexicon.define(symbol.unicode, lexeme);
        }
    }
    lexicon.alias("\\mid", "|");
    lexicon.alias("\\spot", "@");
    lexicon.define("\\also", {TokenKind::Newline});
    lexicon.define("\\quad", {TokenKind::Ignored});
    lexicon.define("\\qquad", {TokenKind::Ignored});
    if (!spivey) {
        for (const Alias& entry : standardAliases) {
            lexicon.alias(entry.spelling, entry.target);
        }
        for (const std::string_view command : {"\\Also", "\\ALSO", "\\zBreak", "\\ZBREAK", "\\znewpage"}) {
            lexicon.define(command, {TokenKind::Newline});
        }
    }
    if (dialect == Dialect::Standard) {
        // In ISO Z these commands only spell words. Those that authors use as names, such as `id`, are left to them.
        for (const std::string_view command : {"\\dom", "\\ran", "\\seq", "\\iseq", "\\div", "\\mod", "\\#"}) {
            lexicon.alias(command.substr(1), command);
        }
    }
    return lexicon;
}

Lexicon Lexicon::forText(NameTable& names) {
    Lexicon lexicon(names);
    for (const Symbol& symbol : symbols()) {
        for (const std::string_view spelling : {symbol.ascii, symbol.unicode}) {
            if (!spelling.empty() && lexicon.find(spelling) == nullptr) {
                lexicon.define(spelling, lexicon.lexemeOf(symbol.latex, symbol.kind));
            }
        }
    }
    for (const Alias& entry : unicodeAliases) {
        lexicon.alias(entry.spelling, entry.target);
    }
    return lexicon;
}

void Lexicon::addFuzzToolkitMarkup() {
    for (const Alias& entry : fuzzToolkitAliases) {
        alias(entry.spelling, entry.target);
    }
}

Lexeme Lexicon::read(std::string_view spelling) {
    if (const Lexeme* known = find(spelling)) {
        return *known;
    }
    const Lexeme word{TokenKind::Word, names_->word(spelling)};
    lexemes_.emplace((*names_)[word.name].word, word);
    return word;
}

void Lexicon::define(std::string_view spelling, Lexeme lexeme) {
    lexemes_.insert_or_assign(spelling, lexeme);
    if (std::isalpha(static_cast<unsigned char>(spelling.front())) == 0) {
        longestSymbol_ = std::max(longestSymbol_, spelling.size());
    }
}

} // namespace zrule::lang
