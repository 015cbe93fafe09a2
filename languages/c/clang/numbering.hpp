#pragma once

#include "languages/c/clang/api.hpp"

#include <unordered_map>

namespace zrule::languages::c {

// Numbers declarations in the order in which they are met.
class Numbering {
public:
    explicit Numbering(const Api& api) : numbers_(0, api.hashCursor, api.equalCursors) {}

    // Its number, and whether it is met for the first time.
    std::pair<std::size_t, bool> numberOf(CXCursor declaration) {
        const auto [entry, isNew] = numbers_.try_emplace(declaration, numbers_.size());
        return {entry->second, isNew};
    }

private:
    std::unordered_map<CXCursor, std::size_t, decltype(Api::hashCursor), decltype(Api::equalCursors)> numbers_;
};

} // namespace zrule::languages::c
