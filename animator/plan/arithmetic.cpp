#include "animator/plan/arithmetic.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

struct TermMonomial {
    const Term* coefficient = nullptr;
    const Variable* first = nullptr;
    const Variable* second = nullptr;
};

// As Inequality, before it is compiled.
struct Polynomial {
    std::vector<TermMonomial> monomials;
    const Term* constant = nullptr;
    bool isEquation = false;

    [[nodiscard]] VariableList unknowns() const {
        VariableList found;
        for (const TermMonomial& monomial : monomials) {
            for (const Variable* variable : {monomial.first, monomial.second}) {
                if (variable != nullptr && !has(found, variable)) {
                    found.push_back(variable);
                }
            }
        }
        return found;
    }
};

class PolynomialReader {
public:
    PolynomialReader(Compiler& compiler, const Agenda& agenda)
        : builder_(compiler.builder()), knowledge_(compiler.facts(), agenda.unknowns), conjuncts_(agenda.conjuncts) {}

    // None for a conjunct that is not arithmetic of degree two at most.
    std::vector<Polynomial> read(const Term* conjunct) {
        found_.clear();
        const bool isAboutIntegers = conjunct->operands.size() == 2 && !conjunct->operand(0)->isPredicate() &&
                                     conjunct->operand(0)->type->kind == checker::TypeKind::Integer;
        if (isAboutIntegers && !knowledge_.isReady(conjunct)) {
            readComparison(conjunct->op, conjunct->operand(0), conjunct->operand(1));
        }
        return found_;
    }

private:
    void readComparison(Op op, const Term* left, const Term* right) {
        switch (op) {
        case Op::Equal:
        case Op::LessEqual:
        case Op::Less:
            addDifference(left, right, op);
            break;
        case Op::GreaterEqual:
        case Op::Greater:
            addDifference(right, left, op == Op::Greater ? Op::Less : Op::LessEqual);
            break;
        case Op::Member:
            if (knowledge_.isUnknown(left) && knowledge_.isReady(right)) {
                break;
            }
            if (right->op == Op::Interval) {
                addDifference(right->operand(0), left, Op::LessEqual);
                addDifference(left, right->operand(1), Op::LessEqual);
            } else if (right->op == Op::Naturals || right->op == Op::Naturals1) {
                addDifference(builder_.number(0), left, right->op == Op::Naturals ? Op::LessEqual : Op::Less);
            }
            break;
        default:
            break;
        }
    }

    void addDifference(const Term* left, const Term* right, Op op) {
        Polynomial sum{.constant = builder_.number(op == Op::Less ? 1 : 0), .isEquation = op == Op::Equal};
        if (add(sum, one_, left) && add(sum, minusOne_, right) && !sum.monomials.empty()) {
            found_.push_back(std::move(sum));
        }
    }

    const Term* combine(Op op, const Term* left, const Term* right) {
        if (op == Op::Multiply && left == one_) {
            return right;
        }
        return builder_.expression(op, builder_.integerType(), {left, right});
    }

    void addMonomial(Polynomial& sum, TermMonomial monomial) {
        for (TermMonomial& other : sum.monomials) {
            if (other.first == monomial.first && other.second == monomial.second) {
                other.coefficient = combine(Op::Add, other.coefficient, monomial.coefficient);
                return;
            }
        }
        sum.monomials.push_back(monomial);
    }

    // Only then is its successor defined, so that a bound on that rules out nothing undefined.
    [[nodiscard]] bool isNatural(const Term* term) const {
        return term->op == Op::Variable && std::ranges::any_of(conjuncts_, [&](const Term* conjunct) {
                   return conjunct->op == Op::Member && isVariable(conjunct->operand(0), term->variable) &&
                          conjunct->operand(1)->op == Op::Naturals;
               });
    }

    // Adds the term times a known factor.
    bool add(Polynomial& sum, const Term* factor, const Term* term) {
        if (knowledge_.isReady(term)) {
            sum.constant = combine(Op::Add, sum.constant, combine(Op::Multiply, factor, term));
            return true;
        }
        switch (term->op) {
        case Op::Variable:
            addMonomial(sum, {factor, term->variable});
            return true;
        case Op::Successor:
            return isNatural(term->operand(0)) && add(sum, factor, term->operand(0)) && add(sum, factor, one_);
        case Op::Negate:
            return add(sum, combine(Op::Multiply, factor, minusOne_), term->operand(0));
        case Op::Add:
            return add(sum, factor, term->operand(0)) && add(sum, factor, term->operand(1));
        case Op::Subtract:
            return add(sum, factor, term->operand(0)) &&
                   add(sum, combine(Op::Multiply, factor, minusOne_), term->operand(1));
        case Op::Multiply:
            return addProduct(sum, factor, term->operand(0), term->operand(1));
        default:
            return false;
        }
    }

    bool addProduct(Polynomial& sum, const Term* factor, const Term* left, const Term* right) {
        if (knowledge_.isReady(right)) {
            std::swap(left, right);
        }
        if (knowledge_.isReady(left)) {
            return add(sum, combine(Op::Multiply, factor, left), right);
        }
        if (!knowledge_.isUnknown(left) || !knowledge_.isUnknown(right)) {
            return false;
        }
        addMonomial(sum, {factor, left->variable, right->variable});
        return true;
    }

    checker::Builder& builder_;
    Knowledge knowledge_;
    const TermList& conjuncts_;
    const Term* one_ = builder_.number(1);
    const Term* minusOne_ = builder_.number(-1);
    std::vector<Polynomial> found_;
};

std::vector<Polynomial> polynomialsOf(Compiler& compiler, const Agenda& agenda) {
    PolynomialReader reader(compiler, agenda);
    std::vector<Polynomial> all;
    for (const Term* conjunct : agenda.conjuncts) {
        std::ranges::move(reader.read(conjunct), std::back_inserter(all));
    }
    return all;
}

} // namespace

std::optional<Bounds> planBounds(Compiler& compiler, const Agenda& agenda, const Variable* unknown,
                                 bool hasFewCandidates) {
    std::vector<Polynomial> polynomials = polynomialsOf(compiler, agenda);
    if (hasFewCandidates) {
        std::erase_if(polynomials, [&](const Polynomial& polynomial) {
            const VariableList unknowns = polynomial.unknowns();
            return !has(unknowns, unknown) || (unknowns.size() > 1 && !polynomial.isEquation);
        });
    }
    if (polynomials.empty()) {
        return std::nullopt;
    }
    VariableList numbered = {unknown};
    const auto numberOf = [&](const Variable* variable) {
        if (!has(numbered, variable)) {
            numbered.push_back(variable);
        }
        return static_cast<std::size_t>(std::ranges::find(numbered, variable) - numbered.begin());
    };
    Bounds bounds;
    for (const Polynomial& polynomial : polynomials) {
        Inequality inequality{.constant = compiler.expression(polynomial.constant),
                              .isEquation = polynomial.isEquation};
        for (const TermMonomial& monomial : polynomial.monomials) {
            inequality.monomials.push_back(
                {compiler.expression(monomial.coefficient), numberOf(monomial.first),
                 monomial.second != nullptr ? std::optional(numberOf(monomial.second)) : std::nullopt});
        }
        bounds.inequalities.push_back(std::move(inequality));
    }
    bounds.sets.resize(numbered.size());
    const Knowledge knowledge(compiler.facts(), agenda.unknowns);
    for (const Term* conjunct : agenda.conjuncts) {
        if (conjunct->op == Op::Member && conjunct->operand(0)->op == Op::Variable &&
            has(numbered, conjunct->operand(0)->variable) && knowledge.isReady(conjunct->operand(1))) {
            bounds.sets[numberOf(conjunct->operand(0)->variable)].push_back(compiler.expression(conjunct->operand(1)));
        }
    }
    return bounds;
}

bool hasDirectBound(Compiler& compiler, const Agenda& agenda, const Variable* unknown) {
    return std::ranges::any_of(polynomialsOf(compiler, agenda), [&](const Polynomial& polynomial) {
        return polynomial.unknowns() == VariableList{unknown};
    });
}

bool isSolvableFor(Compiler& compiler, const Agenda& agenda, const Term* conjunct, const Variable* unknown) {
    if (conjunct->op != Op::Equal) {
        return false;
    }
    const std::vector<Polynomial> read = PolynomialReader(compiler, agenda).read(conjunct);
    return !read.empty() && read.front().monomials.size() == 1 && read.front().monomials.front().first == unknown &&
           read.front().monomials.front().second == nullptr;
}

} // namespace zrule::animator
