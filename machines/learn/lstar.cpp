#include "machines/learn/breakpoint.hpp"
#include "machines/learn/learner.hpp"

#include <map>

namespace zrule::machines {
namespace {

// A row is not stored cell by cell: it is a number, which two rows share if they agree in all columns so far.
class LStar final : public Learner {
public:
    LStar(Teacher& teacher, std::size_t maxStates) : teacher_(teacher), maxStates_(maxStates) {
        for (Input input = 0; input < teacher.inputs().size(); ++input) {
            columns_.push_back({input});
        }
    }

    Mealy hypothesis() override {
        if (states_.empty()) {
            addState({Observations::root});
        }
        std::map<RowNumber, State> stateOfRow;
        for (State state = 0; state < states_.size(); ++state) {
            stateOfRow[fill(states_[state])] = state;
        }
        std::vector<Step> steps;
        while (steps.size() < successors_.size()) {
            Row& successor = successors_[steps.size()];
            const auto [known, isNew] = stateOfRow.try_emplace(fill(successor), states_.size());
            steps.push_back({known->second, teacher_.observations().output(successor.node)});
            if (isNew) {
                addState(successor);
            }
        }
        return teacher_.machineWith(std::move(steps));
    }

    void refine(const Mealy& hypothesis, WordView counterexample) override {
        std::vector<Node> access;
        State state = hypothesis.initial;
        for (const Input input : counterexample) {
            access.push_back(states_[state].node);
            state = hypothesis.step(state, input).target;
        }
        const Output predicted = hypothesis.answer(hypothesis.initial, counterexample).back();
        const WordView suffix = counterexample.subspan(findBreakpoint(teacher_, access, counterexample, predicted) + 1);
        columns_.emplace_back(suffix.begin(), suffix.end());
    }

private:
    using RowNumber = std::size_t;

    struct Row {
        Node node = none;
        std::size_t columns = 0; // those that its number stands for
        RowNumber number = 0;
    };

    RowNumber fill(Row& row) {
        for (; row.columns < columns_.size(); ++row.columns) {
            const Node end = teacher_.ask(row.node, columns_[row.columns]);
            const std::pair key(row.number, teacher_.observations().answer(end, row.node));
            row.number = rowNumbers_.try_emplace(key, rowNumbers_.size() + 1).first->second;
        }
        return row.number;
    }

    void addState(Row row) {
        if (states_.size() >= maxStates_) {
            throw TooManyStates{};
        }
        states_.push_back(row);
        for (Input input = 0; input < teacher_.inputs().size(); ++input) {
            successors_.push_back({teacher_.ask(row.node, {&input, 1})});
        }
    }

    Teacher& teacher_;
    std::size_t maxStates_;
    std::vector<Word> columns_;
    std::vector<Row> states_;
    std::vector<Row> successors_;                                  // by transition
    std::map<std::pair<RowNumber, Answer>, RowNumber> rowNumbers_; // a row with one more cell
};

} // namespace

std::unique_ptr<Learner> makeLStar(Teacher& teacher, std::size_t maxStates) {
    return std::make_unique<LStar>(teacher, maxStates);
}

} // namespace zrule::machines
