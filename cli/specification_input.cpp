#include "cli/specification_input.hpp"

#include "cli/codes.hpp"
#include "cli/session.hpp"
#include "process/installation.hpp"

#include <boost/algorithm/string/case_conv.hpp>

#include <algorithm>
#include <array>

namespace zrule::cli {
namespace {

// The installed file is only named. To read it instead would let a call from the wrong folder pass.
lang::Diagnostic pointingToCatalogue(lang::Diagnostic fault, const std::filesystem::path& file) {
    const std::filesystem::path data = process::dataFolder();
    std::error_code ignored;
    for (const char* folder : {"", "specs"}) {
        const std::filesystem::path installed = data / folder / file;
        if (!data.empty() && file.is_relative() && std::filesystem::is_regular_file(installed, ignored)) {
            fault.help = "the installed catalogue has " + installed.string();
        }
    }
    return fault;
}

} // namespace

Options SpecificationInput::options() {
    return {
        {"FILE", &files_,
         "The specification: LaTeX, text (.zr) or Markdown. Several files form one, and - is standard input"},
        {"--dialect", &dialect_, "Whose rules LaTeX follows", "DIALECT", {"auto", "spivey", "standard"}},
        {"-I,--include", &includePaths_, "A further folder in which to look for parent sections and included files",
         "DIR"},
        {"-d,--any-order", &anyOrder_, "Allow a name to be used before its definition"},
    };
}

checker::CheckOptions SpecificationInput::checkOptions(checker::CheckOptions checking) const {
    if (dialect_ != "auto") {
        checking.dialect = dialect_ == "spivey" ? lang::Dialect::Spivey : lang::Dialect::Standard;
    }
    checking.includePaths = includePaths_;
    if (const std::filesystem::path data = process::dataFolder(); !data.empty()) {
        for (const char* folder : {"specs", "specs/c", "specs/erlang"}) {
            checking.includePaths.push_back(data / folder);
        }
    }
    checking.useBeforeDefinition = anyOrder_;
    return checking;
}

std::vector<const lang::Source*> SpecificationInput::readFiles(Session& session) const {
    std::vector<const lang::Source*> sources;
    sources.reserve(files_.size());
    for (const std::string& file : files_) {
        try {
            sources.push_back(&session.sources().read(file));
        } catch (const lang::Failure& failure) {
            throw lang::Failure(pointingToCatalogue(failure.diagnostic(), file));
        }
    }
    return sources;
}

std::unique_ptr<checker::Specification> SpecificationInput::load(Session& session,
                                                                 const checker::CheckOptions& checking) const {
    lang::Diagnostics diagnostics;
    auto specification = std::make_unique<checker::Specification>(session.sources(), readFiles(session),
                                                                  checkOptions(checking), diagnostics);
    session.report(diagnostics);
    if (lang::hasErrors(diagnostics)) {
        throw AlreadyReported{};
    }
    return specification;
}

std::vector<std::string> SpecificationInput::arguments() const {
    std::vector<std::string> words;
    std::ranges::transform(files_, std::back_inserter(words),
                           [](const std::string& file) { return file.starts_with('-') ? "./" + file : file; });
    for (const std::string& path : includePaths_) {
        words.push_back("--include=" + path);
    }
    if (dialect_ != "auto") {
        words.push_back("--dialect=" + dialect_);
    }
    if (anyOrder_) {
        words.emplace_back("--any-order");
    }
    return words;
}

void SpecificationInput::failForNoFiles() {
    throw lang::Failure({.code = &codes::usage,
                         .message = "no specification was given",
                         .help = "name a file, or list the sources in a zrule.json"});
}

std::unique_ptr<checker::Specification> SpecificationInput::require(Session& session,
                                                                    const checker::CheckOptions& checking) const {
    if (files_.empty()) {
        failForNoFiles();
    }
    return load(session, checking);
}

bool isSpecificationFile(const std::filesystem::path& path) {
    constexpr std::array extensions{".zr", ".tex", ".zed", ".md", ".markdown"};
    return std::ranges::count(extensions, boost::to_lower_copy(path.extension().string())) > 0;
}

} // namespace zrule::cli
