#pragma once

#include "checker/specification.hpp"
#include "spec-lang/source/source_set.hpp"

#include <stdexcept>
#include <string>
#include <string_view>

namespace zrule::proofs::lemmas {

// Z that is part of zrule, such as its lemmas, read and checked. A fault in it is zrule's own.
class EmbeddedSpecification {
public:
    EmbeddedSpecification(const std::string& name, std::string_view text)
        : specification_(sources_, {&sources_.add(name, std::string(text))}, {}, diagnostics_) {
        if (!diagnostics_.empty()) {
            throw std::logic_error(name + " does not check: " + diagnostics_.front().message);
        }
    }

    checker::Specification& specification() { return specification_; }

    [[nodiscard]] const checker::Specification& specification() const { return specification_; }

private:
    lang::SourceSet sources_;
    lang::Diagnostics diagnostics_;
    checker::Specification specification_;
};

} // namespace zrule::proofs::lemmas
