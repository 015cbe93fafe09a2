#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace zrule::proofs {

// A folder of texts by key, which only this build of zrule with this version of Z3 finds again. Any number of runs may
// share it. Nothing here fails: what cannot be read, or is damaged, is absent.
class Store {
public:
    explicit Store(std::filesystem::path folder);

    // `zrule/proofs` in the user's cache folder; nothing if the environment names none.
    static std::optional<std::filesystem::path> defaultFolder();

    [[nodiscard]] std::optional<std::string> find(std::string_view key) const;

    // False if it could not be written.
    [[nodiscard]] bool keep(std::string_view key, std::string_view text) const;

    // Removes the entries that no run has used for a month. It looks at most once a day.
    void prune() const;

private:
    [[nodiscard]] std::filesystem::path pathOf(std::string_view key) const;

    std::filesystem::path folder_;
    std::string build_; // empty if it is not known, and then nothing is kept
};

} // namespace zrule::proofs
