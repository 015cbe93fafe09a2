// Hopcroft and Karp's search. It visits no more pairs than the machines have states, and it skips a pair only if a
// chain of earlier pairs links its states, so that one of those shows any difference first.

#include "machines/model/difference.hpp"

#include <boost/pending/disjoint_sets.hpp>

#include <algorithm>

namespace zrule::machines {
namespace {

struct Visit {
    State one = none;
    State other = none;
    std::uint32_t previous = none;
    Input input = none;
};

Word wordTo(const std::vector<Visit>& visits, std::uint32_t visit, Input last) {
    Word word{last};
    for (; visits[visit].previous != none; visit = visits[visit].previous) {
        word.push_back(visits[visit].input);
    }
    std::ranges::reverse(word);
    return word;
}

} // namespace

std::optional<Word> shortestDifference(const Mealy& one, const Mealy& other) {
    const std::vector<Input> inputs = translation(one.inputs, other.inputs);
    const std::vector<Output> outputs = translation(one.outputs, other.outputs);
    boost::disjoint_sets_with_storage<> linked(one.size() + other.size());
    std::vector<Visit> visits;
    const auto reach = [&](const Visit& visit) {
        const std::size_t first = linked.find_set(std::size_t{visit.one});
        const std::size_t second = linked.find_set(std::size_t{one.size()} + visit.other);
        if (first != second) {
            linked.link(first, second);
            visits.push_back(visit);
        }
    };
    reach({one.initial, other.initial});
    for (std::uint32_t next = 0; next < visits.size(); ++next) {
        for (Input input = 0; input < inputs.size(); ++input) {
            if (inputs[input] == none) {
                continue;
            }
            const Step& first = one.step(visits[next].one, input);
            const Step& second = other.step(visits[next].other, inputs[input]);
            if (outputs[first.output] != second.output) {
                return wordTo(visits, next, input);
            }
            reach({first.target, second.target, next, input});
        }
    }
    return std::nullopt;
}

std::vector<std::string> lacking(const Alphabet& one, const Alphabet& other) {
    std::vector<std::string> names;
    std::ranges::copy_if(one.names(), std::back_inserter(names),
                         [&](const std::string& name) { return !other.find(name); });
    return names;
}

std::vector<std::uint32_t> translation(const Alphabet& from, const Alphabet& to) {
    std::vector<std::uint32_t> numbers;
    numbers.reserve(from.size());
    for (const std::string& name : from.names()) {
        numbers.push_back(to.find(name).value_or(none));
    }
    return numbers;
}

} // namespace zrule::machines
