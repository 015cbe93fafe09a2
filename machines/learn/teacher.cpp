#include "machines/learn/teacher.hpp"

#include "machines/codes.hpp"

namespace zrule::machines {

Output Teacher::Query::step(Input input) {
    Observations& observations = teacher_.observations_;
    if (const Node known = observations.child(node_, input); known != none) {
        node_ = known;
        return observations.output(known);
    }
    if (!std::exchange(isLive_, true)) {
        teacher_.confirm(node_);
    }
    node_ = observations.add(node_, input, teacher_.send(input));
    return observations.output(node_);
}

Node Teacher::Query::finish() {
    if (isLive_ && teacher_.watcher_) {
        teacher_.watcher_(node_);
    }
    return node_;
}

Node Teacher::ask(Node start, WordView word) {
    Query query(*this, start);
    for (const Input input : word) {
        query.step(input);
    }
    return query.finish();
}

void Teacher::confirm(Node node) {
    component_.reset();
    ++effort_.queries;
    Node reached = Observations::root;
    for (const Input input : observations_.word(node)) {
        reached = observations_.child(reached, input);
        const Output output = send(input);
        if (output == observations_.output(reached)) {
            continue;
        }
        component_.requireQuiet();
        const bool isRecalled = reached <= recalled_;
        Answer answer = observations_.answer(reached);
        lang::Diagnostic fault{
            .code = &codes::unsteadyComponent,
            .message = "the component answered one word in two ways",
            .help = isRecalled ? "if the component has changed, its saved queries no longer hold"
                               : "its reset may leave something behind, or an output may hang on time or chance"};
        fault.with("word", spelled(inputs().namesOf(observations_.word(reached))));
        fault.with(isRecalled ? "saved" : "before", spelled(outputs().namesOf(answer)));
        answer.back() = output;
        throw lang::Failure(fault.with("now", spelled(outputs().namesOf(answer))));
    }
}

std::optional<Node> Teacher::recall(WordView word, std::span<const std::string> answer) {
    Node node = Observations::root;
    for (std::size_t index = 0; index < word.size(); ++index) {
        const Output output = component_.outputs().add(answer[index]);
        const Node known = observations_.child(node, word[index]);
        if (known != none && observations_.output(known) != output) {
            return std::nullopt;
        }
        node = known != none ? known : observations_.add(node, word[index], output);
    }
    recalled_ = observations_.size() - 1;
    return node;
}

Mealy Teacher::machineWith(std::vector<Step> steps) const {
    return numberedMachine(inputs(), outputs(), std::move(steps));
}

Output Teacher::send(Input input) {
    ++effort_.symbols;
    return component_.step(input);
}

} // namespace zrule::machines
