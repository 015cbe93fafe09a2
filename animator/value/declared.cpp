#include "animator/value/declared.hpp"

#include "animator/value/order.hpp"
#include "animator/value/spaces.hpp"
#include "checker/analysis/structure.hpp"

#include <algorithm>

namespace zrule::animator {
namespace {

using checker::Op;
using checker::Term;

SpaceTraits traitsOfSet(const Term* set) {
    return set != nullptr ? traitsOf(set->op).value_or(SpaceTraits{}) : SpaceTraits{};
}

// The declaration of a component, in a schema that is used as a set.
const Term* componentSet(const Term* predicate, const checker::Variable* component) {
    const Term* found = checker::declaredSet(predicate, component);
    checker::forEachSubterm(predicate, [&](const Term* term) {
        if (found == nullptr && term->op == Op::SchemaRef) {
            const checker::Terms values = term->operands.subspan(term->schema->formals.size());
            const auto value = std::ranges::find(values, component, &Term::variable);
            if (value != values.end()) {
                found = componentSet(term->schema->predicate, term->schema->components[value - values.begin()]);
            }
        }
        return found == nullptr && term->op == Op::And;
    });
    return found;
}

} // namespace

Declared::Declared(const checker::Type* type, const Term* set, std::shared_ptr<const Scope> scope)
    : type_(type), set_(set), scope_(std::move(scope)) {
    while (set_ != nullptr && unfoldOnce()) {
    }
}

bool Declared::unfoldOnce() {
    if (set_->op == Op::Constant && set_->constant->definition != nullptr) {
        scope_ = std::make_shared<Scope>(Scope{.reference = set_, .outer = scope_});
        set_ = set_->constant->definition;
        return true;
    }
    if (set_->op != Op::Variable || scope_ == nullptr) {
        return false;
    }
    const checker::Variables formals = scope_->reference->constant->formals;
    const auto formal = std::ranges::find(formals, set_->variable);
    if (formal == formals.end()) {
        return false;
    }
    set_ = scope_->reference->operand(formal - formals.begin());
    scope_ = scope_->outer;
    return true;
}

bool Declared::isSequence() const {
    return !isPairOfSet_ && traitsOfSet(set_).sequence;
}

bool Declared::isFunction() const {
    return !isPairOfSet_ && traitsOfSet(set_).function;
}

template <typename Make>
const Declared& Declared::child(std::size_t index, Make make) const {
    children_.resize(std::max(children_.size(), index + 1));
    if (!children_[index]) {
        children_[index] = std::make_shared<Declared>(make());
    }
    return *children_[index];
}

const Declared& Declared::member() const {
    return child(0, [&] { return makeMember(); });
}

const Declared& Declared::part(std::size_t index) const {
    return child(index, [&] { return makePart(index); });
}

Declared Declared::makeMember() const {
    if (set_ == nullptr || !traitsOf(set_->op)) {
        return {type_->member(), nullptr};
    }
    if (!isFunction() && set_->op != Op::Relations) {
        return {type_->member(), set_->operand(0), scope_};
    }
    Declared pair(type_->member(), set_, scope_);
    pair.isPairOfSet_ = true;
    return pair;
}

Declared Declared::makePart(std::size_t index) const {
    const Term* set = nullptr;
    if (isPairOfSet_ && set_->operands.size() == 1) {
        const std::size_t described = set_->op == Op::Bags ? 0 : 1;
        set = index == described ? set_->operand(0) : nullptr;
    } else if (isPairOfSet_ || (set_ != nullptr && set_->op == Op::Product)) {
        set = set_->operand(index);
    } else if (set_ != nullptr && set_->op == Op::Comprehension && set_->body()->op == Op::Binding) {
        if (const checker::Variable* component = set_->body()->operand(index)->variable) {
            set = componentSet(set_->constraint(), component);
        }
    }
    return {type_->parts[index], set, scope_};
}

const Declared& Declared::argument(std::uint32_t branch) const {
    return child(branch, [&] { return Declared(argumentType(type_, branch), type_->given->branches[branch]->domain); });
}

} // namespace zrule::animator
