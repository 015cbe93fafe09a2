#include "proofs/obligations/schedule.hpp"

#include <algorithm>
#include <deque>

namespace zrule::proofs {
namespace {

using checker::Theorem;

struct Task {
    Obligation* obligation = nullptr;
    std::optional<ProvisionalVerdict> result; // nothing while it waits for the next round
    bool isSettled = false;
};

class Scheduler {
public:
    Scheduler(std::vector<Obligation>& obligations, std::vector<Obligation>& theorems) : theorems_(theorems) {
        for (Obligation& obligation : obligations) {
            add(obligation);
        }
    }

    // It ends because a theorem's lemmas all come before it, and each new attempt has fewer of them.
    void run(const DecideAll& decideAll) {
        while (decideWaiting(decideAll)) {
            while (advance()) {
            }
        }
    }

private:
    Task& add(Obligation& obligation) {
        Task& task = tasks_.emplace_back(Task{&obligation});
        if (obligation.theorem != nullptr) {
            byTheorem_.emplace(obligation.theorem, &task);
        }
        return task;
    }

    // False if nothing was waiting.
    bool decideWaiting(const DecideAll& decideAll) {
        std::vector<Task*> waiting;
        std::vector<const Obligation*> obligations;
        for (Task& task : tasks_) {
            if (!task.result) {
                waiting.push_back(&task);
                obligations.push_back(task.obligation);
            }
        }
        if (waiting.empty()) {
            return false;
        }
        const std::vector<ProvisionalVerdict> results = decideAll(obligations);
        for (std::size_t i = 0; i < waiting.size(); ++i) {
            waiting[i]->result = results.at(i);
            for (const Theorem* lemma : results[i].lemmasUsed) {
                if (!byTheorem_.contains(lemma)) {
                    add(*std::ranges::find(theorems_, lemma, &Obligation::theorem));
                }
            }
        }
        return true;
    }

    // Judges each verdict whose lemmas are all settled. False if there was none.
    bool advance() {
        const auto isSettled = [&](const Theorem* lemma) { return byTheorem_.at(lemma)->isSettled; };
        bool hasAdvanced = false;
        for (Task& task : tasks_) {
            if (!task.isSettled && task.result && std::ranges::all_of(task.result->lemmasUsed, isSettled)) {
                judge(task);
                hasAdvanced = true;
            }
        }
        return hasAdvanced;
    }

    void judge(Task& task) {
        task.isSettled = true;
        for (const Theorem* lemma : task.result->lemmasUsed) {
            if (byTheorem_.at(lemma)->result->verdict != Verdict::Proved) {
                std::erase(task.obligation->lemmas, lemma);
                task.isSettled = false;
            }
        }
        if (!task.isSettled) {
            task.result.reset();
        }
    }

    std::vector<Obligation>& theorems_;
    std::deque<Task> tasks_;
    std::map<const Theorem*, Task*> byTheorem_;
};

} // namespace

void settle(std::vector<Obligation>& obligations, std::vector<Obligation>& theorems, const DecideAll& decideAll) {
    Scheduler(obligations, theorems).run(decideAll);
}

} // namespace zrule::proofs
