#pragma once

#include "changes/infer/inference.hpp"

#include <nlohmann/json_fwd.hpp>

namespace zrule::cli {

// Writes inferred schemas as Z that may follow the specification, in its notation.
class ObservedText {
public:
    // Each schema gets its sample's name after the prefix. Throws lang::Failure if that makes no name, or one in use.
    ObservedText(checker::Specification& specification, std::string prefix,
                 std::span<const changes::infer::Sample* const> samples);

    [[nodiscard]] std::string document(std::span<const changes::infer::ObservedSchema> schemas) const;
    [[nodiscard]] nlohmann::ordered_json json(std::span<const changes::infer::ObservedSchema> schemas) const;

private:
    [[nodiscard]] std::string nameOf(const changes::infer::Sample& sample) const;
    [[nodiscard]] std::string box(const changes::infer::ObservedSchema& schema) const;

    checker::Specification& specification_;
    std::string prefix_;
};

} // namespace zrule::cli
