#pragma once

#include "proofs/derive/suite.hpp"

namespace zrule::proofs {

// What `zrule tests --format json` wrote at some time.
class SavedSuite {
public:
    // Throws lang::Failure if the text is not JSON, or not such a document.
    SavedSuite(const std::string& name, std::string bytes);

    [[nodiscard]] std::vector<std::string> operations() const;

    struct Audit {
        std::vector<TestCase> valid;
        std::vector<std::string> faults; // a sentence for each case that the specification no longer bears out
    };

    // Replays the cases of one operation.
    [[nodiscard]] Audit audit(checker::Specification& specification, const checker::Operation& operation,
                              double timeout) const;

    // A sentence for each way in which it falls short of a suite that was derived with its valid cases as known.
    [[nodiscard]] std::vector<std::string> shortfalls(const Suite& current) const;

private:
    struct Entry {
        std::string id;
        std::string operation;
        bool isForMutant = false;
        std::string status;
        std::string testCase; // JSON; empty if it has none
    };

    std::vector<Entry> classes_;
};

} // namespace zrule::proofs
