#pragma once

#include "animator/value/budget.hpp"
#include "animator/value/value.hpp"
#include "checker/core/definitions.hpp"

#include <memory>

namespace zrule::animator {

// The names of the elements of given sets. Each set numbers its own from 0, in the order in which they are first named,
// so that the keys of a large function lie densely. Elements are only ever added.
class Elements {
public:
    Elements();
    ~Elements();
    Elements(const Elements&) = delete;
    Elements& operator=(const Elements&) = delete;

    // The element with this name, which is added if it is new.
    Value element(const checker::GivenSet* set, std::string_view name);

    // Adds an element with a name that none has yet, such as NODE1.
    Value fresh(const checker::GivenSet* set);

    // Valid until the next element is added.
    [[nodiscard]] std::string_view name(const checker::GivenSet* set, const Value& element) const;

    // Value::element(0) up to Value::element(count - 1) have names.
    [[nodiscard]] std::uint32_t count(const checker::GivenSet* set) const;

    // For each element's number, its position in the order of the names' bytes. Valid until an element is added.
    [[nodiscard]] std::span<const std::uint32_t> ranks(const checker::GivenSet* set) const;

    // For the infinite sets in a snapshot, which exist before any animator does and may outlast it.
    [[nodiscard]] Budget& budget() const { return budget_; }

private:
    struct Table;

    [[nodiscard]] Table& tableOf(const checker::GivenSet* set) const;

    mutable std::vector<std::unique_ptr<Table>> tables_;
    mutable Budget budget_;
};

} // namespace zrule::animator
