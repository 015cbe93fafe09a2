// An expectimax search with branch and bound. The worth of a sequence is the number of suspects that it rules out,
// summed over the suspects that may be the true one, by their weights.

#include "machines/learn/adaptive_input.hpp"

#include <algorithm>
#include <tuple>

namespace zrule::machines {
namespace {

// What is ruled out one input later is worth this much, so that the shorter of two sequences wins.
constexpr double discount = 0.93;

// Once a sequence is known, the search ends after looking at this many nodes.
constexpr std::size_t patience = 3'000;

constexpr std::size_t workWorthRemembering = 200;

// Among more, a search for each likeliest suspect would take too long, so one choice serves for all.
constexpr std::size_t manySuspects = 100;

class Search {
public:
    explicit Search(const Observations& observations) : observations_(observations) {}

    struct Choice {
        Input input = none;
        double worth = 0;
    };

    // It has no input unless it is worth more than `floor`.
    Choice best(std::span<const Suspect> suspects, double floor) {
        const Successors successors = successorsOf(suspects);
        Choice best{.worth = floor};
        for (const Option& option : optionsAmong(successors)) {
            if (option.bound <= best.worth || (hasFound_ && work_ > patience && best.worth > 0)) {
                break;
            }
            if (const double worth = worthOf(successors, option, best.worth); worth > best.worth) {
                best = {option.input, worth};
                hasFound_ = true;
            }
        }
        return best;
    }

    [[nodiscard]] std::size_t work() const { return work_; }

private:
    // The suspects that gave one output to one input.
    struct Group {
        Input input = none;
        std::size_t begin = 0;
        std::size_t size = 0;
        double weight = 0;

        [[nodiscard]] double potential() const { return discount * weight * static_cast<double>(size - 1); }
    };

    struct Successors {
        std::vector<Suspect> suspects;
        std::vector<Group> groups; // those of one input together
    };

    struct Option {
        Input input = none;
        std::size_t firstGroup = 0;
        std::size_t groupsEnd = 0;
        double immediate = 0; // the worth of this input alone
        double bound = 0;     // its worth if each group could be split completely by the next input
    };

    Successors successorsOf(std::span<const Suspect> suspects) {
        keyed_.clear();
        for (const auto [node, weight] : suspects) {
            for (Node child = observations_.firstChild(node); child != none; child = observations_.nextSibling(child)) {
                const std::uint64_t key =
                    std::uint64_t{observations_.lastInput(child)} << 32U | observations_.output(child);
                keyed_.push_back({key, {child, weight}});
            }
        }
        work_ += keyed_.size();
        std::ranges::sort(keyed_, {}, [](const auto& each) { return std::pair(each.first, each.second.node); });
        Successors successors;
        successors.suspects.reserve(keyed_.size());
        for (std::size_t index = 0; index < keyed_.size(); ++index) {
            const auto& [key, suspect] = keyed_[index];
            if (index == 0 || key != keyed_[index - 1].first) {
                successors.groups.push_back({.input = observations_.lastInput(suspect.node), .begin = index});
            }
            successors.suspects.push_back(suspect);
            ++successors.groups.back().size;
            successors.groups.back().weight += suspect.weight;
        }
        return successors;
    }

    // The most promising first.
    static std::vector<Option> optionsAmong(const Successors& successors) {
        const std::vector<Group>& groups = successors.groups;
        std::vector<Option> options;
        for (std::size_t first = 0; first < groups.size(); first = options.back().groupsEnd) {
            Option& option = options.emplace_back(Option{groups[first].input, first, first});
            std::size_t suspects = 0;
            while (option.groupsEnd < groups.size() && groups[option.groupsEnd].input == option.input) {
                suspects += groups[option.groupsEnd++].size;
            }
            for (std::size_t index = first; index < option.groupsEnd; ++index) {
                const Group& group = groups[index];
                option.immediate += group.weight * static_cast<double>(suspects - group.size);
                option.bound += group.potential();
            }
            option.bound += option.immediate;
        }
        std::ranges::sort(options, [](const Option& one, const Option& other) {
            return std::tie(other.bound, one.input) < std::tie(one.bound, other.input);
        });
        return options;
    }

    // No more than `floor` if it cannot beat that.
    double worthOf(const Successors& successors, const Option& option, double floor) {
        double worth = option.immediate;
        double unexplored = option.bound - option.immediate;
        for (std::size_t index = option.firstGroup; index < option.groupsEnd && worth + unexplored > floor; ++index) {
            const Group& group = successors.groups[index];
            if (group.size > 1) {
                unexplored -= group.potential();
                const double needed = floor > 0 ? std::max(0.0, (floor - worth - unexplored) / discount) : 0;
                const Choice next = best(std::span(successors.suspects).subspan(group.begin, group.size), needed);
                // However long a witness is, its worth must not vanish.
                worth += next.input == none ? 0 : std::max(discount * next.worth, std::numeric_limits<double>::min());
            }
        }
        return worth;
    }

    const Observations& observations_;
    std::vector<std::pair<std::uint64_t, Suspect>> keyed_;
    std::size_t work_ = 0;
    bool hasFound_ = false;
};

} // namespace

std::optional<Input> InputChooser::bestInput(std::span<const Suspect> suspects) {
    if (suspects.size() < 2) {
        return std::nullopt;
    }
    std::vector<Node> key;
    std::ranges::transform(suspects, std::back_inserter(key), &Suspect::node);
    key.push_back(suspects.size() > manySuspects ? none
                                                 : std::ranges::max_element(suspects, {}, &Suspect::weight)->node);
    if (const auto known = chosen_.find(key); known != chosen_.end()) {
        return known->second;
    }
    Search search(observations_);
    const Input input = search.best(suspects, 0).input;
    if (input == none) {
        return std::nullopt;
    }
    if (search.work() > workWorthRemembering) {
        chosen_.emplace(std::move(key), input);
    }
    return input;
}

} // namespace zrule::machines
