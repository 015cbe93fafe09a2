#include "animator/evaluate/machine.hpp"

namespace zrule::animator {

ScopedSlots::ScopedSlots(std::span<Slot* const> slots, std::span<const Value> values) {
    for (std::size_t index = 0; index < slots.size(); ++index) {
        bind(slots[index], values[index]);
    }
}

ScopedSlots::~ScopedSlots() {
    for (auto entry = saved_.rbegin(); entry != saved_.rend(); ++entry) {
        *entry->first = std::move(entry->second);
    }
}

void ScopedSlots::bind(Slot* slot, Value value) {
    saved_.emplace_back(slot, std::exchange(*slot, std::move(value)));
}

Value Machine::fail(Truth truth, const checker::Term* term, std::string_view cause) {
    gap.truth = truth;
    gap.term = term;
    gap.cause = cause;
    gap.argument = {};
    return {};
}

Value Machine::fail(const Gap& caught, const checker::Term* term) {
    gap = caught;
    if (gap.term == nullptr) {
        gap.term = term;
    }
    return {};
}

Value Machine::orThrow(Value value) const {
    if (!value) {
        throw Gap(gap);
    }
    return value;
}

void keepGraver(std::optional<Gap>& kept, const Gap& gap) {
    if (!kept || (kept->truth == Truth::Undefined && gap.truth == Truth::Unknown)) {
        kept = gap;
    }
}

bool Dependencies::areUnchanged(const Machine& machine) const {
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        if (slots_[index]->word() != values_[index].word()) {
            return false;
        }
    }
    return epoch_ == machine.epoch;
}

void Dependencies::record(const Machine& machine) {
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        values_[index] = *slots_[index];
    }
    epoch_ = machine.epoch;
}

} // namespace zrule::animator
