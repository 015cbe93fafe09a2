#include "cli/proving/proof_input.hpp"

#include "cli/codes.hpp"
#include "cli/session.hpp"
#include "proofs/codes.hpp"

#include <sstream>

namespace zrule::cli {

Options ProofInput::options() {
    return {{"--require", &required_, "Fail unless operations are total, deterministic or both", "PROPERTIES"},
            {"--allow", &allowed_, "Accept a weaker verdict for one obligation", "ID=VERDICT"},
            {"--init", &initialisation_, "The schema of initial states, if not Init...", "SCHEMA"},
            {"--cache", &cacheFolder_, "Keep verdicts here, and not in the user's cache folder", "DIR"},
            {"--no-cache", &withoutCache_, "Neither use nor keep verdicts"}};
}

proofs::Selection ProofInput::selection(std::string operation) const {
    proofs::Selection selection{.operation = std::move(operation), .initialisation = initialisation_};
    for (const std::string& list : required_) {
        std::istringstream words(list);
        for (std::string word; std::getline(words, word, ',');) {
            if (word != "total" && word != "deterministic") {
                throw lang::Failure(codes::usage, {}, "--require takes total and deterministic, not `" + word + "`");
            }
            (word == "total" ? selection.requireTotal : selection.requireDeterministic) = true;
        }
    }
    for (const std::string& allowance : allowed_) {
        const std::size_t sign = allowance.rfind('=');
        const auto verdict =
            sign == std::string::npos ? std::nullopt : proofs::verdictNamed(allowance.substr(sign + 1));
        if (!verdict) {
            throw lang::Failure(codes::usage, {},
                                "--allow takes ID=bounded, ID=unknown or ID=refuted, not `" + allowance + "`");
        }
        selection.allowances.emplace_back(allowance.substr(0, sign), *verdict);
    }
    return selection;
}

ProofRunner::Folders ProofInput::folders(const std::string& queryFolder) const {
    ProofRunner::Folders folders;
    if (!withoutCache_) {
        folders.cache = cacheFolder_.empty() ? proofs::Store::defaultFolder() : cacheFolder_;
    }
    if (!queryFolder.empty()) {
        folders.queries = queryFolder;
    }
    return folders;
}

void ProofInput::reportOnCache(Session& session, const ProofRunner& runner) const {
    // Where the user has not asked for a cache, the lack of one is nothing to complain of.
    if (runner.couldNotWriteCache() && !cacheFolder_.empty()) {
        session.report(
            {.code = &proofs::codes::unwritableCache, .message = "verdicts cannot be kept in `" + cacheFolder_ + "`"});
    }
}

} // namespace zrule::cli
