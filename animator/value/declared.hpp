#pragma once

#include "checker/core/definitions.hpp"

#include <memory>

namespace zrule::animator {

// How a value is meant, beyond its type: what its declaration says, with abbreviations unfolded.
class Declared {
public:
    // `set` is the set in the declaration; if it is null or says nothing, the type decides.
    Declared(const checker::Type* type, const checker::Term* set) : Declared(type, set, nullptr) {}

    [[nodiscard]] const checker::Type* type() const { return type_; }

    // The set in the declaration, with abbreviations unfolded. Null if the type, or each part of a pair, decides.
    [[nodiscard]] const checker::Term* set() const { return isPairOfSet_ ? nullptr : set_; }

    [[nodiscard]] bool isSequence() const;
    [[nodiscard]] bool isFunction() const;

    // Of a set.
    [[nodiscard]] const Declared& member() const;
    // Of a tuple or a binding.
    [[nodiscard]] const Declared& part(std::size_t index) const;
    // Of a member of a free type.
    [[nodiscard]] const Declared& argument(std::uint32_t branch) const;

private:
    // The actual parameters of the generic abbreviation within which a term stands.
    struct Scope {
        const checker::Term* reference = nullptr;
        std::shared_ptr<const Scope> outer;
    };

    Declared(const checker::Type* type, const checker::Term* set, std::shared_ptr<const Scope> scope);

    bool unfoldOnce();
    [[nodiscard]] Declared makeMember() const;
    [[nodiscard]] Declared makePart(std::size_t index) const;

    // Each is worked out once, since a snapshot asks for it at each of its values.
    template <typename Make>
    const Declared& child(std::size_t index, Make make) const;

    const checker::Type* type_;
    const checker::Term* set_;
    std::shared_ptr<const Scope> scope_;
    mutable std::vector<std::shared_ptr<const Declared>> children_;
    bool isPairOfSet_ = false; // the value is one pair of a member of `set_`, which is a set of relations
};

} // namespace zrule::animator
