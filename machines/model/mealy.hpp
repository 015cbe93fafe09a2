#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace zrule::machines {

using State = std::uint32_t;
using Input = std::uint32_t;
using Output = std::uint32_t;
using Word = std::vector<Input>;
using WordView = std::span<const Input>;
using Answer = std::vector<Output>; // an output for each input of a word

// In place of a state, a symbol or any other index.
inline constexpr std::uint32_t none = std::numeric_limits<std::uint32_t>::max();

// Distinct names, numbered in the order in which they were first added.
class Alphabet {
public:
    std::uint32_t add(std::string_view name);

    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(names_.size()); }

    [[nodiscard]] const std::string& operator[](std::uint32_t symbol) const { return names_[symbol]; }

    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    [[nodiscard]] std::vector<std::string> namesOf(std::span<const std::uint32_t> symbols) const;

private:
    struct Hash : std::hash<std::string_view> {
        using is_transparent = void;
    };

    std::vector<std::string> names_;
    std::unordered_map<std::string, std::uint32_t, Hash, std::equal_to<>> numbers_;
};

struct Step {
    State target = none;
    Output output = none;

    friend auto operator<=>(const Step&, const Step&) = default;
};

// Invariant: there are a state and an input, and each state has one step for each input. No symbol holds a line end.
struct Mealy {
    Alphabet inputs;
    Alphabet outputs;
    std::vector<std::string> stateNames;
    State initial = 0;
    std::vector<Step> steps; // by `transition`

    [[nodiscard]] State size() const { return static_cast<State>(stateNames.size()); }

    [[nodiscard]] std::size_t transition(State state, Input input) const {
        return std::size_t{state} * inputs.size() + input;
    }

    [[nodiscard]] const Step& step(State state, Input input) const { return steps[transition(state, input)]; }

    [[nodiscard]] State after(State state, WordView word) const;
    [[nodiscard]] Answer answer(State state, WordView word) const;
};

// A machine that starts in its first state, with states called s0, s1 and so on.
Mealy numberedMachine(Alphabet inputs, Alphabet outputs, std::vector<Step> steps);

Word joined(WordView first, WordView second);
Word joined(WordView word, Input last);

// Symbols on one line, with blanks between them. One that is empty or holds a blank or a quote is in quotes.
std::string spelled(std::span<const std::string> symbols);
std::string spelled(std::string_view symbol);

} // namespace zrule::machines
