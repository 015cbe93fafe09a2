#pragma once

#include "changes/validate/validation.hpp"

namespace zrule::cli {

class Session;

struct ValidationReport {
    const languages::Versions& versions;
    const changes::validate::Correspondence& correspondence;
    const std::vector<changes::validate::Finding>& findings;
    const changes::validate::Settings& settings;
};

std::string validationText(const Session& session, const ValidationReport& report);

// An object, whose fields go into the session's document.
std::string validationJson(const ValidationReport& report);

} // namespace zrule::cli
