#pragma once

#include "proofs/solve/limits.hpp"

#include <filesystem>

namespace zrule::cli {

// Writes the queries of one obligation to a folder, as `ID.1.smt2`, `ID.2.smt2` and so on. Throws lang::Failure.
class Transcript {
public:
    // Makes the folder if it is missing, and checks that it can be written.
    static void prepare(const std::filesystem::path& folder);

    // Removes the files that an earlier attempt at the obligation has left.
    Transcript(const std::filesystem::path& folder, std::string id);

    // It is written at once, so that it is there even if the solver never answers.
    void addQuery(std::string_view stage, const std::string& query);

    void addAnswer(proofs::smt::Status status);

private:
    [[nodiscard]] std::string pathOf(std::size_t number) const;

    std::string id_;
    std::string stem_;
    std::size_t count_ = 0;
    std::string latest_;
};

} // namespace zrule::cli
