#pragma once

#include "cli/page/section.hpp"

#include <array>

namespace zrule::cli::page {

struct Page {
    std::string title;
    Html specification;
    Section obligations;
    Section tests;
    Section conformance;

    // With their headings, in the order of the page.
    [[nodiscard]] std::array<std::pair<std::string, const Section*>, 3> sections() const {
        return {{{"Obligations", &obligations}, {"Tests", &tests}, {"Conformance", &conformance}}};
    }
};

// The whole file. It has no script and refers to no other file.
std::string documentOf(const Page& page);

} // namespace zrule::cli::page
