#include "spec-lang/toolkit/toolkit.hpp"

namespace zrule::lang {

std::string_view toolkitText() {
    return
#include "toolkit.zr.inc"
        ;
}

void internToolkitWords(NameTable& names) {
    for (const std::string_view word : {"iter", "X", "Y", "succ", "min", "max", "head", "last", "tail", "front", "rev",
                                        "squash", "count", "items", "first", "second", "Z"}) {
        names.word(word);
    }
}

std::string_view defaultParent(Dialect dialect) {
    return dialect == Dialect::Standard ? "standard_toolkit" : "spivey_toolkit";
}

bool dialectHas(Dialect dialect, Identifier toolkitName) {
    const std::string_view word = toolkitName.word;
    const bool onlyStandard =
        word == "\\arithmos" || word == "\\symdiff" || word == "\\infix" || toolkitName == Identifier{"\\num", "_1"};
    return dialect != Dialect::Spivey || !onlyStandard;
}

bool isBuiltIn(Identifier toolkitName) {
    const std::string_view word = toolkitName.word;
    return toolkitName.decoration.empty() &&
           (word == "\\num" || word == "\\nat" || word == "\\pfun" || word == "\\seq" || word == "\\bag");
}

std::optional<Operator> operatorIn(Dialect dialect, const Operator& op, const NameTable& names) {
    const Identifier name = names[op.name];
    // Outside ISO Z these three are common names for components.
    const bool isPlainWord = name.word == "succ" || name.word == "min" || name.word == "max";
    if (!dialectHas(dialect, name) || (isPlainWord && dialect != Dialect::Standard) ||
        (name.word == "\\#" && dialect == Dialect::Spivey)) {
        return std::nullopt;
    }
    Operator adapted = op;
    if (dialect == Dialect::Spivey && op.category == OperatorCategory::Function) {
        adapted.precedence -= op.precedence % precedencePerPriority;
        adapted.rightAssociative = false;
    }
    return adapted;
}

} // namespace zrule::lang
