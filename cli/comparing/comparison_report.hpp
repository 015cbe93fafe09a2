#pragma once

#include "changes/compare/conclusion.hpp"
#include "cli/comparing/design_input.hpp"
#include "proofs/obligations/decision.hpp"

#include <nlohmann/json_fwd.hpp>

namespace zrule::cli {

// A decision about one design, put into words, as a worker sends it back.
nlohmann::ordered_json describeImplication(const Session& session, const checker::Specification& specification,
                                           const proofs::Decision& decision);

// What was found of two designs.
class ComparisonReport {
public:
    using Json = nlohmann::ordered_json;

    // There is an entry for each design in turn: first on their consistency, and then on each assertion.
    ComparisonReport(const Designs& designs, const std::vector<Json>& entries);

    [[nodiscard]] changes::compare::Conclusion conclusion() const { return conclusion_; }

    // Designs without a model, and assertions that hold vacuously.
    [[nodiscard]] lang::Diagnostics diagnostics() const;

    [[nodiscard]] Json json() const;
    [[nodiscard]] std::string text(const Session& session) const;

private:
    [[nodiscard]] std::string nameOf(std::size_t side) const { return designs_.schemas.at(side)->name.plain(); }

    [[nodiscard]] const Json& entryOn(std::size_t assertion, std::size_t side) const;
    [[nodiscard]] std::string table(const Session& session) const;
    [[nodiscard]] std::string details(const Session& session) const;
    [[nodiscard]] std::string sentence() const;

    const Designs& designs_;
    const std::vector<Json>& entries_;
    changes::compare::Verdicts consistency_;
    std::vector<changes::compare::Verdicts> verdicts_;
    changes::compare::Conclusion conclusion_;
};

} // namespace zrule::cli
