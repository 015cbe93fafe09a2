#pragma once

#include <cstdint>
#include <random>
#include <string_view>
#include <vector>

namespace zrule::languages {

// Random choices that are the same with every standard library, which those of its distributions are not.
class Random {
public:
    // Each purpose has a stream of its own, so that one's choices do not shift another's.
    Random(std::uint64_t seed, std::string_view purpose) {
        std::vector<std::uint32_t> words{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U)};
        for (const char character : purpose) {
            words.push_back(static_cast<unsigned char>(character));
        }
        std::seed_seq sequence(words.begin(), words.end());
        engine_.seed(sequence);
    }

    // The bound must not be 0.
    std::size_t below(std::size_t bound) { return engine_() % bound; }

    std::int64_t between(std::int64_t least, std::int64_t most) {
        return least + static_cast<std::int64_t>(below(static_cast<std::size_t>(most - least + 1)));
    }

    bool oneIn(std::size_t chances) { return below(chances) == 0; }

    // There must be an item.
    auto& among(auto& items) { return items[below(items.size())]; }

    void shuffle(auto& items) {
        for (std::size_t left = items.size(); left > 1; --left) {
            std::swap(items[left - 1], items[below(left)]);
        }
    }

private:
    std::mt19937_64 engine_;
};

} // namespace zrule::languages
