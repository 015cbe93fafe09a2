#pragma once

#include "animator/evaluate/compiler.hpp"

#include <optional>
#include <vector>

namespace zrule::animator {

// Some comprehensions need no search, and so are exact even where they are infinite: a set of integers that only names
// bounds, such as \{ x : \num | x < 0 \}, and a function that has one value throughout.
class ClosedForm {
public:
    // Of an Op::Comprehension or an Op::Lambda.
    ClosedForm(Compiler& compiler, const Term* term);

    // No value unless the term has such a form, and the sets that it names allow it.
    [[nodiscard]] Value find(Machine& machine) const;

private:
    // `x op limit`, for the x of a comprehension.
    struct Restriction {
        Op op = Op::Member;
        const Expression* limit = nullptr;
    };

    // \lambda x : domain @ result, where the result does not mention x.
    struct ConstantLambda {
        const Expression* domain = nullptr;
        const Expression* result = nullptr;
    };

    static std::vector<Restriction> restrictionsOf(Compiler& compiler, const Term* term);
    static std::optional<ConstantLambda> asConstantLambda(Compiler& compiler, const Term* term);
    [[nodiscard]] Value intersectRanges(Machine& machine) const;
    [[nodiscard]] Value constantFunction(Machine& machine) const;

    std::vector<Restriction> restrictions_;
    std::optional<ConstantLambda> lambda_;
};

} // namespace zrule::animator
