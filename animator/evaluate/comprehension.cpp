#include "animator/evaluate/binders.hpp"
#include "animator/evaluate/closed_form.hpp"
#include "animator/evaluate/operands.hpp"
#include "animator/value/symbolic.hpp"
#include "checker/analysis/structure.hpp"

#include <array>
#include <set>

namespace zrule::animator {
namespace {

constexpr std::size_t maxRememberedResults = 1'000'000;
// A search with no end that has found this many members is taken to be that of an infinite set.
constexpr std::size_t maxMembersForSolver = 20;

// A question about one value, as a term in which the slot's variable stands for that value.
template <typename Code>
struct Question {
    Slot* slot = nullptr;
    const Code* code = nullptr;
};

// The ways to ask about one comprehension, each compiled when it is first needed.
class ComprehensionCode {
public:
    ComprehensionCode(Compiler& compiler, const Term* term)
        : compiler_(compiler), term_(term), captured_(compiler.slots(compiler.facts().freeIn(term))),
          result_(term->op == Op::Lambda ? compiler.builder().tuple(term->operands.subspan(1)) : term->body()),
          query_(queryForResult(compiler, term, result_)), resultCode_(compiler.expression(result_)) {}

    [[nodiscard]] const Term* term() const { return term_; }

    [[nodiscard]] const std::vector<Slot*>& captured() const { return captured_; }

    [[nodiscard]] const Query& query() const { return *query_; }

    [[nodiscard]] const Expression& result() const { return *resultCode_; }

    const Question<Predicate>& membership() {
        if (membership_.code == nullptr) {
            checker::Builder& builder = compiler_.builder();
            const Variable* member = compiler_.temporary(result_->type);
            const Term* isResult = builder.predicate(Op::Equal, {result_, builder.reference(member)}, term_->span);
            const Term* exists = builder.binder(Op::Exists, term_->bound, term_->constraint(), isResult, term_->span);
            membership_ = {compiler_.slot(member), compiler_.predicate(exists)};
        }
        return membership_;
    }

    // The set of values that are paired with a key, which is a comprehension too.
    const Question<Expression>& related(Side side) {
        const std::uint32_t near = side == Side::Source ? 0 : 1;
        Question<Expression>& question = related_[near];
        if (question.code == nullptr) {
            checker::Builder& builder = compiler_.builder();
            const Variable* key = compiler_.temporary(part(near)->type);
            const std::array conjuncts{term_->constraint(),
                                       builder.predicate(Op::Equal, {part(near), builder.reference(key)}, term_->span)};
            const Term* others = builder.binder(Op::Comprehension, term_->bound, builder.conjunction(conjuncts),
                                                part(1 - near), term_->span);
            question = {compiler_.slot(key), translateComprehension(compiler_, others)};
        }
        return question;
    }

private:
    const Term* part(std::uint32_t index) {
        return result_->op == Op::Tuple ? result_->operand(index) : compiler_.builder().select(result_, index);
    }

    Compiler& compiler_;
    const Term* term_;
    std::vector<Slot*> captured_;
    const Term* result_;
    std::shared_ptr<const Query> query_;
    const Expression* resultCode_;
    Question<Predicate> membership_;
    std::array<Question<Expression>, 2> related_;
};

// A comprehension with the values that its free variables had.
class ComprehensionSet final : public SymbolicSet {
public:
    ComprehensionSet(Machine& machine, ComprehensionCode& code)
        : SymbolicSet(machine.budget), machine_(machine), code_(code) {
        origin = code.term();
        for (const Slot* slot : code.captured()) {
            environment_.push_back(*slot);
        }
    }

    [[nodiscard]] bool contains(const Value& member) const override {
        const Question<Predicate>& question = code_.membership();
        ScopedSlots scope(code_.captured(), spanOf(environment_));
        scope.bind(question.slot, member);
        const Truth truth = question.code->test(machine_);
        if (!isDefinite(truth)) {
            throw Gap(machine_.gap);
        }
        return truth == Truth::True;
    }

    // The only way to know is to try to list it, which stops as soon as a variable proves to have no end.
    [[nodiscard]] Extent extent() const override {
        if (!hasTriedListing_) {
            hasTriedListing_ = true;
            Horizon horizon(budget(), 0);
            std::optional<Gap> gap;
            const Value members = collect(horizon, gap);
            if (!horizon.isCut()) {
                listing = gap ? Value() : members;
                flaw_ = std::move(gap);
            }
        }
        if (flaw_ && flaw_->truth == Truth::Undefined) {
            throw Gap(*flaw_);
        }
        return listing ? Extent::Finite : Extent::Unsure;
    }

    // The visitor runs only after the query has ended, since it may read slots that the query binds.
    bool forEach(Horizon& horizon, Visitor visit) const override {
        Horizon own = horizon.at(horizon.depth());
        std::optional<Gap> gap;
        const Value members = collect(own, gap);
        if (own.isCut()) {
            horizon.cut();
        } else if (!gap) {
            listing = members;
        }
        // What has been paid for is visited even if the horizon is overdue.
        for (const Value& member : members.members()) {
            if (!visit(member) || !horizon.proceed()) {
                return false;
            }
        }
        if (gap) {
            throw Gap(*gap);
        }
        return true;
    }

    [[nodiscard]] Value listWithSolver() const override {
        if (machine_.solver == nullptr || std::ranges::count(machine_.beyondSolver, &code_.query()) > 0) {
            return {};
        }
        const ScopedSlots scope(code_.captured(), spanOf(environment_));
        std::set<Value> members;
        const Truth hasMore = code_.query().run(machine_, [&] {
            const Value member = code_.result().evaluate(machine_);
            if (member) {
                members.insert(settled(member));
            }
            return member && members.size() <= maxMembersForSolver;
        });
        return hasMore == Truth::False ? Value::sortedSet({members.begin(), members.end()}) : Value();
    }

    [[nodiscard]] Value related(const Value& key, Side side) const override {
        if (code_.term()->op != Op::Lambda || side == Side::Target || key.isSymbolic()) {
            return ask(key, side);
        }
        // Remembering results keeps a recursive definition from taking exponential time.
        if (const auto found = results_.find(key); found != results_.end()) {
            return found->second;
        }
        Value results = settled(ask(key, side));
        if (results_.size() == maxRememberedResults) {
            results_.clear();
        }
        results_.emplace(key, results);
        return results;
    }

private:
    [[nodiscard]] Value ask(const Value& key, Side side) const {
        const Question<Expression>& question = code_.related(side);
        ScopedSlots scope(code_.captured(), spanOf(environment_));
        scope.bind(question.slot, key);
        return machine_.orThrow(question.code->evaluate(machine_));
    }

    // The members that are certain within the horizon.
    Value collect(Horizon& horizon, std::optional<Gap>& gap) const {
        if (flaw_ && flaw_->truth == Truth::Unknown) {
            throw Gap(*flaw_);
        }
        const ScopedSlots scope(code_.captured(), spanOf(environment_));
        Listing members;
        code_.query().pass(machine_, horizon, gap, [&] {
            const Value member = code_.result().evaluate(machine_);
            if (member) {
                members.add(settled(member));
            } else {
                keepGraver(gap, machine_.gap);
            }
            return true;
        });
        return gap && gap->truth == Truth::Unknown ? emptySet() : members.finish();
    }

    Machine& machine_;
    ComprehensionCode& code_;
    OperandValues environment_;
    mutable bool hasTriedListing_ = false;
    mutable std::optional<Gap> flaw_; // why a finite set could not be listed
    mutable std::unordered_map<Value, Value, HashValue> results_;
};

} // namespace

const Expression* translateComprehension(Compiler& compiler, const Term* term) {
    return compiler.makeExpression([code = std::make_shared<ComprehensionCode>(compiler, term),
                                    closedForm = ClosedForm(compiler, term)](Machine& machine) {
        const Value exact = closedForm.find(machine);
        return exact ? exact : Value::adopt(new ComprehensionSet(machine, *code));
    });
}

} // namespace zrule::animator
