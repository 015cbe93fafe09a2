#pragma once

#include "machines/model/mealy.hpp"

namespace zrule::machines {

// Words, each to be given after a reset.
class Suite {
public:
    static constexpr std::uint64_t maxSymbols = 100'000'000;

    void add(WordView test) {
        symbols_.insert(symbols_.end(), test.begin(), test.end());
        starts_.push_back(symbols_.size());
    }

    [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }

    [[nodiscard]] std::size_t symbols() const { return symbols_.size(); }

    [[nodiscard]] WordView operator[](std::size_t test) const {
        return WordView(symbols_).subspan(starts_[test], starts_[test + 1] - starts_[test]);
    }

private:
    Word symbols_;
    std::vector<std::size_t> starts_{0};
};

enum class SuiteMethod : std::uint8_t { Spy, HybridAds, W };

// Any machine with at most `extraStates` more states than this minimal one, and the same answer to each test, behaves
// like it. Throws lang::Failure if the suite could have more than Suite::maxSymbols.
Suite completeSuite(const Mealy& machine, SuiteMethod method, std::size_t extraStates);

} // namespace zrule::machines
