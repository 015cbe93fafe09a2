#include "machines/model/mealy.hpp"

#include "animator/snapshot/json_document.hpp"

#include <algorithm>

namespace zrule::machines {

std::uint32_t Alphabet::add(std::string_view name) {
    if (const std::optional known = find(name)) {
        return *known;
    }
    numbers_.emplace(name, size());
    names_.emplace_back(name);
    return size() - 1;
}

std::optional<std::uint32_t> Alphabet::find(std::string_view name) const {
    const auto found = numbers_.find(name);
    return found == numbers_.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Alphabet::namesOf(std::span<const std::uint32_t> symbols) const {
    std::vector<std::string> names;
    names.reserve(symbols.size());
    for (const std::uint32_t symbol : symbols) {
        names.push_back(names_[symbol]);
    }
    return names;
}

State Mealy::after(State state, WordView word) const {
    for (const Input input : word) {
        state = step(state, input).target;
    }
    return state;
}

Answer Mealy::answer(State state, WordView word) const {
    Answer answer;
    answer.reserve(word.size());
    for (const Input input : word) {
        answer.push_back(step(state, input).output);
        state = step(state, input).target;
    }
    return answer;
}

Mealy numberedMachine(Alphabet inputs, Alphabet outputs, std::vector<Step> steps) {
    Mealy machine{.inputs = std::move(inputs), .outputs = std::move(outputs), .steps = std::move(steps)};
    for (std::size_t state = 0; state < machine.steps.size() / machine.inputs.size(); ++state) {
        machine.stateNames.push_back("s" + std::to_string(state));
    }
    return machine;
}

Word joined(WordView first, WordView second) {
    Word word;
    word.reserve(first.size() + second.size());
    word.insert(word.end(), first.begin(), first.end());
    word.insert(word.end(), second.begin(), second.end());
    return word;
}

Word joined(WordView word, Input last) {
    return joined(word, WordView(&last, 1));
}

std::string spelled(std::string_view symbol) {
    const auto needsQuotes = [](unsigned char byte) { return byte <= ' ' || byte == '"'; };
    const bool isPlain = !symbol.empty() && symbol != "/" && std::ranges::none_of(symbol, needsQuotes);
    return isPlain ? std::string(symbol) : animator::jsonString(symbol);
}

std::string spelled(std::span<const std::string> symbols) {
    std::string line;
    for (const std::string& symbol : symbols) {
        line.append(line.empty() ? "" : " ").append(spelled(symbol));
    }
    return line;
}

} // namespace zrule::machines
