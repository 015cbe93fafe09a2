#include "spec-lang/markup/symbols.hpp"

#include <algorithm>
#include <array>

namespace zrule::lang {
namespace {

// The short names of the kinds stay in here.
namespace spellings {

using enum TokenKind;

// Where two symbols share a spelling, a lexer yields the first.
constexpr auto table = std::to_array<Symbol>({
    // Punctuation.
    {";", ";", ";", Semicolon},
    {",", ",", ",", Comma},
    {":", ":", ":", Colon},
    {"|", "|", "|", Bar},
    {"@", "@", "⦁", Spot},
    {".", ".", ".", Dot},
    {"/", "/", "/", Slash},
    {"\\_", "_", "_", Underscore},
    {"\\listarg", ",,", ",,", ListPlace, false},
    {"==", "==", "==", DefinedAs},
    {"\\defs", "", "", SchemaDefinedAs},
    {"::=", "::=", "::=", FreeTypeDefinedAs},
    {"&", "&", "&", Ampersand},
    {"\\where", "where", "where", Where},
    {"\\bind", "", "", Bind},
    {"\\vdash", "entails", "⊢", Turnstile},
    {"\\vdash?", "", "", Conjecture, false},

    // Brackets.
    {"(", "(", "(", OpenParen},
    {")", ")", ")", CloseParen},
    {"[", "[", "[", OpenBracket},
    {"]", "]", "]", CloseBracket},
    {"\\{", "{", "{", OpenSet},
    {"\\}", "}", "}", CloseSet},
    {"\\langle", "<<", "⟨", OpenSequence},
    {"\\rangle", ">>", "⟩", CloseSequence},
    {"\\lbag", "{:", "⟦", OpenBag},
    {"\\rbag", ":}", "⟧", CloseBag},
    {"\\lblot", "{|", "⦉", OpenBinding, false},
    {"\\rblot", "|}", "⦊", CloseBinding, false},
    {"\\ldata", "<<", "⟪", OpenData},
    {"\\rdata", ">>", "⟫", CloseData},
    {"\\bsup", "", "", OpenSuperscript},
    {"\\esup", "", "", CloseSuperscript},
    {"{", "{", "{", OpenGroup},
    {"}", "}", "}", CloseGroup},

    // Logic and binders.
    {"true", "true", "true", True},
    {"false", "false", "false", False},
    {"\\lnot", "not", "¬", Not},
    {"\\land", "and", "∧", And},
    {"\\lor", "or", "∨", Or},
    {"\\implies", "=>", "⇒", Implies},
    {"\\iff", "<=>", "⇔", Iff},
    {"\\forall", "forall", "∀", Forall},
    {"\\exists", "exists", "∃", Exists},
    {"\\exists_1", "exists1", "∃₁", ExistsOne},
    {"\\lambda", "lambda", "λ", Lambda},
    {"\\mu", "mu", "μ", Mu},
    {"\\LET", "let", "let", Let},
    {"\\IF", "if", "if", If},
    {"\\THEN", "then", "then", Then},
    {"\\ELSE", "else", "else", Else},
    {"=", "=", "=", Equal},
    {"\\in", "in", "∈", In},
    {"\\inrel", "inrel", "inrel", InRelation},
    {"\\power", "power", "ℙ", Power},
    {"\\cross", "cross", "×", Cross},

    // Schemas.
    {"\\theta", "theta", "θ", Theta},
    {"\\Delta", "Delta", "Δ", Greek},
    {"\\Xi", "Xi", "Ξ", Greek},
    {"\\hide", "hide", "⧹", Hide},
    {"\\project", "project", "⨡", Project},
    {"\\semi", "semi", "⨟", Compose},
    {"\\pipe", "pipe", "⨠", Pipe},
    {"\\pre", "pre", "pre", Precondition},
    {"", "unchanged", "unchanged", Unchanged},

    // Sections and templates, which text writes with words that are keywords only there.
    {"\\SECTION", "", "", Section, false},
    {"\\parents", "", "", Parents, false},
    {"\\function", "", "", Function, false},
    {"\\generic", "", "", Generic, false},
    {"\\relation", "", "", Relation, false},
    {"\\leftassoc", "", "", LeftAssociative, false},
    {"\\rightassoc", "", "", RightAssociative, false},

    // Sets.
    {"\\neq", "/=", "≠"},
    {"\\notin", "notin", "∉"},
    {"\\emptyset", "emptyset", "∅"},
    {"\\subseteq", "subseteq", "⊆"},
    {"\\subset", "subset", "⊂"},
    {"\\power_1", "power1", "ℙ₁"},
    {"\\finset", "finset", "𝔽"},
    {"\\finset_1", "finset1", "𝔽₁"},
    {"\\cup", "union", "∪"},
    {"\\cap", "inter", "∩"},
    {"\\setminus", "setminus", "∖"},
    {"\\symdiff", "symdiff", "⊖", Word, false},
    {"\\bigcup", "bigunion", "⋃"},
    {"\\bigcap", "biginter", "⋂"},

    // Relations.
    {"\\rel", "<->", "↔"},
    {"\\mapsto", "|->", "↦"},
    {"\\dom", "dom", "dom"},
    {"\\ran", "ran", "ran"},
    {"\\id", "id", "id"},
    {"\\comp", "comp", "⨾"},
    {"\\circ", "circ", "∘"},
    {"\\dres", "<|", "◁"},
    {"\\rres", "|>", "▷"},
    {"\\ndres", "<<|", "⩤"},
    {"\\nrres", "|>>", "⩥"},
    {"\\inv", "~", "∼"},
    {"\\limg", "(|", "⦇"},
    {"\\rimg", "|)", "⦈"},
    {"\\oplus", "(+)", "⊕"},
    {"\\plus", "^+", "⁺"},
    {"\\star", "^*", "^*"},

    // Functions.
    {"\\pfun", "-+>", "⇸"},
    {"\\fun", "->", "→"},
    {"\\pinj", ">+>", "⤔"},
    {"\\inj", ">->", "↣"},
    {"\\psurj", "-+>>", "⤀"},
    {"\\surj", "->>", "↠"},
    {"\\bij", ">->>", "⤖"},
    {"\\ffun", "-++>", "⇻"},
    {"\\finj", ">++>", "⤕"},
    {"\\disjoint", "disjoint", "disjoint"},
    {"\\partition", "partition", "partition"},

    // Numbers.
    {"\\arithmos", "arithmos", "𝔸", Word, false},
    {"\\num", "int", "ℤ"},
    {"\\num_1", "int1", "ℤ₁", Word, false},
    {"\\nat", "nat", "ℕ"},
    {"\\nat_1", "nat1", "ℕ₁"},
    {"+", "+", "+"},
    {"-", "-", "-"},
    {"*", "*", "*"},
    {"\\div", "div", "div"},
    {"\\mod", "mod", "mod"},
    {"<", "<", "<"},
    {"\\leq", "<=", "≤"},
    {">", ">", ">"},
    {"\\geq", ">=", "≥"},
    {"\\upto", "..", ".."},
    {"\\#", "#", "#"},

    // Sequences.
    {"\\seq", "seq", "seq"},
    {"\\seq_1", "seq1", "seq₁"},
    {"\\iseq", "iseq", "iseq"},
    {"\\cat", "^", "⁀"},
    {"\\dcat", "dcat", "⁀/"},
    {"\\filter", "filter", "↾"},
    {"\\extract", "extract", "↿"},
    {"\\prefix", "prefix", "prefix"},
    {"\\suffix", "suffix", "suffix"},
    {"\\infix", "infix", "infix", Word, false},
    {"\\inseq", "inseq", "inseq"},

    // Bags.
    {"\\bag", "bag", "bag"},
    {"\\inbag", "inbag", "⋿"},
    {"\\subbageq", "subbag", "⊑"},
    {"\\bcount", "bcount", "♯"},
    {"\\uplus", "bagplus", "⊎"},
    {"\\uminus", "bagminus", "⩁"},
    {"\\otimes", "bagscale", "⊗"},
});

} // namespace spellings

std::string_view spell(const Symbol& symbol, Notation notation) {
    if (notation == Notation::Latex) {
        return symbol.latex;
    }
    return notation == Notation::Text ? symbol.ascii : symbol.unicode;
}

} // namespace

std::span<const Symbol> symbols() {
    return spellings::table;
}

const Symbol* findSymbol(std::string_view latex) {
    static constexpr auto sorted = [] {
        auto copy = spellings::table;
        std::ranges::sort(copy, {}, &Symbol::latex);
        return copy;
    }();
    const auto* found = std::ranges::lower_bound(sorted, latex, {}, &Symbol::latex);
    return found != sorted.end() && found->latex == latex && !latex.empty() ? found : nullptr;
}

std::string_view spellToken(TokenKind kind, Notation notation) {
    const auto* found = std::ranges::find(spellings::table, kind, &Symbol::kind);
    return found == spellings::table.end() ? std::string_view() : spell(*found, notation);
}

std::string_view spellSymbol(std::string_view latex, Notation notation) {
    const Symbol* symbol = findSymbol(latex);
    return symbol == nullptr ? latex : spell(*symbol, notation);
}

std::span<const std::string_view> paragraphKeywords() {
    static constexpr auto keywords = std::to_array<std::string_view>(
        {"section", "schema", "axdef", "gendef", "end", "theorem", "operator", "require", "allow", "pragma"});
    return keywords;
}

} // namespace zrule::lang
