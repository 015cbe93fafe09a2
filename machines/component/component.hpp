#pragma once

#include "machines/model/mealy.hpp"

namespace zrule::machines {

// Something that answers each input with an output, and can be put back in its initial state.
class Component {
public:
    explicit Component(Alphabet inputs) : inputs_(std::move(inputs)) {}

    virtual ~Component() = default;

    [[nodiscard]] const Alphabet& inputs() const { return inputs_; }

    // It gains each new output.
    Alphabet& outputs() { return outputs_; }

    virtual void reset() = 0;
    virtual Output step(Input input) = 0;

    // Throws lang::Failure if it has said more than it was asked, so that its answers may belong to other inputs.
    virtual void requireQuiet() {}

private:
    Alphabet inputs_;
    Alphabet outputs_;
};

// Plays a machine, which must have all of the inputs and outlive it.
class SimulatedComponent final : public Component {
public:
    SimulatedComponent(const Mealy& machine, Alphabet inputs);

    void reset() override { state_ = machine_.initial; }

    Output step(Input input) override;

private:
    const Mealy& machine_;
    std::vector<Input> machineInputs_;
    State state_;
};

} // namespace zrule::machines
