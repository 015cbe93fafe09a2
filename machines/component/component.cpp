#include "machines/component/component.hpp"

#include "machines/model/difference.hpp"

namespace zrule::machines {

SimulatedComponent::SimulatedComponent(const Mealy& machine, Alphabet inputs)
    : Component(std::move(inputs)), machine_(machine), machineInputs_(translation(this->inputs(), machine.inputs)),
      state_(machine.initial) {
    outputs() = machine.outputs;
}

Output SimulatedComponent::step(Input input) {
    const Step& step = machine_.step(state_, machineInputs_[input]);
    state_ = step.target;
    return step.output;
}

} // namespace zrule::machines
