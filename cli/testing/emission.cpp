#include "cli/testing/emission.hpp"

#include "cli/codes.hpp"
#include "cli/session.hpp"
#include "spec-lang/source/file.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

namespace zrule::cli {
namespace {

using conformance::Framework;

// In the order of Framework.
constexpr std::array frameworks{"doctest", "gtest", "junit", "eunit"};

} // namespace

Options Emission::options(std::vector<std::string> others) {
    others.insert(others.end(), frameworks.begin(), frameworks.end());
    return {{"--emit", &target_, "Write the tests in this form", "FORM", std::move(others)},
            {"--adapter", &wantsAdapter_, "With --emit, write only the adapter that you are to fill in"},
            {"-o,--out", &path_, "With --emit, write to this file", "FILE"}};
}

std::optional<Framework> Emission::framework() const {
    const auto* found = std::ranges::find(frameworks, target_);
    return found == frameworks.end() ? std::nullopt : std::optional(static_cast<Framework>(found - frameworks.begin()));
}

bool Emission::deliverAdapter(Session& session) const {
    if (target_.empty() && !path_.empty()) {
        throw lang::Failure(codes::usage, {}, "--out needs --emit");
    }
    if (!wantsAdapter_) {
        return false;
    }
    if (!framework()) {
        throw lang::Failure(codes::usage, {}, "--adapter needs --emit with doctest, gtest, junit or eunit");
    }
    if (std::error_code ignored; std::filesystem::exists(path_, ignored)) {
        throw lang::Failure(codes::usage, {},
                            "`" + path_ + "` exists, and may hold an adapter that you have filled in");
    }
    deliver(session, emitAdapter(*framework()));
    return true;
}

void Emission::deliver(Session& session, conformance::TestFile file, const std::string& subject) const {
    file.name = path_.empty() ? usualName(subject, *framework()) : std::filesystem::path(path_).stem().string();
    deliver(session, emit(file, *framework()));
}

void Emission::deliver(Session& session, const std::string& text) const {
    if (path_.empty()) {
        session.printListing("source", text);
    } else {
        lang::replaceFile(path_, text);
    }
}

} // namespace zrule::cli
