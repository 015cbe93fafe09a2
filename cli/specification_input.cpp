#include "cli/specification_input.hpp"

#include "cli/codes.hpp"
#include "cli/session.hpp"

namespace zrule::cli {

Options SpecificationInput::options() {
    return {
        {"FILE", &files_,
         "The specification: LaTeX, text (.zr) or Markdown. Several files form one, and - is standard input"},
        {"--dialect", &dialect_, "Whose rules LaTeX follows", "DIALECT", {"auto", "spivey", "standard"}},
        {"-I,--include", &includePaths_, "A further folder in which to look for parent sections and included files",
         "DIR"},
    };
}

std::unique_ptr<checker::Specification> SpecificationInput::load(Session& session,
                                                                 checker::CheckOptions checking) const {
    if (dialect_ != "auto") {
        checking.dialect = dialect_ == "spivey" ? lang::Dialect::Spivey : lang::Dialect::Standard;
    }
    checking.includePaths = includePaths_;
    std::vector<const lang::Source*> sources;
    sources.reserve(files_.size());
    for (const std::string& file : files_) {
        sources.push_back(&session.sources().read(file));
    }
    lang::Diagnostics diagnostics;
    auto specification = std::make_unique<checker::Specification>(session.sources(), sources, checking, diagnostics);
    session.report(diagnostics);
    if (lang::hasErrors(diagnostics)) {
        throw AlreadyReported{};
    }
    return specification;
}

std::unique_ptr<checker::Specification> SpecificationInput::require(Session& session) const {
    if (files_.empty()) {
        throw lang::Failure(codes::usage, {}, "no specification was given");
    }
    return load(session);
}

} // namespace zrule::cli
