#include "changes/infer/survey.hpp"

#include "conformance/edit/values.hpp"

#include <algorithm>
#include <numeric>

namespace zrule::changes::infer {

bool Survey::isTrue(const checker::Term* predicate) const {
    return animator_->evaluate(predicate).truth == animator::Truth::True;
}

std::vector<Column> Survey::tabulate(checker::Terms expressions) const {
    std::vector<Column> columns;
    std::ranges::transform(expressions, std::back_inserter(columns), [](const auto* term) { return Column{term}; });
    for (std::size_t row = 0; row < size(); ++row) {
        animator_->load(*observations_[row]);
        for (Column& column : columns) {
            animator::Evaluation result = animator_->evaluate(column.term);
            if (result.truth == animator::Truth::True && conformance::isFullyListed(result.value)) {
                column.values.push_back(std::move(result.value));
            }
        }
        std::erase_if(columns, [&](const Column& column) { return column.values.size() == row; });
    }
    return columns;
}

std::vector<std::size_t> Survey::supportOf(std::span<const Candidate> candidates) const {
    std::vector<std::size_t> support(candidates.size());
    std::vector<std::size_t> alive(candidates.size());
    std::iota(alive.begin(), alive.end(), 0);
    for (auto observation = observations_.begin(); observation != observations_.end() && !alive.empty();
         ++observation) {
        animator_->load(**observation);
        std::vector<std::size_t> survivors;
        for (const std::size_t i : alive) {
            if (!isTrue(candidates[i].predicate)) {
                support[i] = 0;
                continue;
            }
            survivors.push_back(i);
            support[i] += candidates[i].evidence == nullptr || isTrue(candidates[i].evidence) ? 1 : 0;
        }
        alive = std::move(survivors);
    }
    return support;
}

bool Survey::holds(const checker::Term* predicate) const {
    const Candidate candidate{predicate};
    return supportOf({&candidate, 1}).front() == size();
}

Survey Survey::where(const checker::Term* condition) const {
    Survey part(*animator_, {});
    for (const animator::Snapshot* observation : observations_) {
        animator_->load(*observation);
        if (isTrue(condition)) {
            part.observations_.push_back(observation);
        }
    }
    return part;
}

} // namespace zrule::changes::infer
