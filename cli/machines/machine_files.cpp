#include "cli/machines/machine_files.hpp"

#include "cli/animating/animation_controls.hpp"
#include "cli/codes.hpp"
#include "cli/session.hpp"
#include "cli/specification_input.hpp"
#include "machines/codes.hpp"
#include "machines/z/unfold.hpp"
#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"
#include "spec-lang/source/file.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <unistd.h>

namespace zrule::cli {
namespace {

namespace fs = std::filesystem;

std::string extensionOf(const std::string& path) {
    const std::string extension = boost::to_lower_copy(fs::path(path).extension().string());
    return extension.empty() ? "" : extension.substr(1);
}

machines::Mealy unfolded(Session& session, const std::string& path, lang::Diagnostics& warnings) {
    SpecificationInput input;
    input.files() = {path};
    const auto specification = input.load(session);
    AnimationControls controls;
    return machines::unfold(*specification, controls.animatorOptions(*specification), {}, warnings);
}

} // namespace

Option modelOption(std::string& path, std::string name) {
    return {.names = std::move(name),
            .target = &path,
            .help = "A machine as DOT, .aut, .gml or .tml, or a finite specification",
            .required = true};
}

machines::Mealy loadMachine(Session& session, const std::string& path, const machines::ReadingOptions& options) {
    lang::Diagnostics warnings;
    machines::Mealy machine = isSpecificationFile(path)
                                  ? unfolded(session, path, warnings)
                                  : machines::readMachine(session.sources().read(path), options, warnings);
    session.report(warnings);
    return machine;
}

std::vector<machines::Trace> loadTraces(Session& session, const std::vector<std::string>& paths,
                                        const machines::Alphabet& inputs, std::string_view resetLine) {
    std::vector<machines::Trace> all;
    for (const std::string& path : paths) {
        std::vector<machines::Trace> traces = readTraces(session.sources().read(path), inputs, resetLine);
        if (traces.empty()) {
            throw lang::Failure({.code = &machines::codes::badSymbols,
                                 .message = "this file holds no trace",
                                 .place = lang::Place{path}});
        }
        std::ranges::move(traces, std::back_inserter(all));
    }
    return all;
}

Option MachineOutput::pathOption() {
    return {"-o,--out", &path_, "Write the machine to this file: .dot, .aut, .gml, .tml, or .zr for Z", "MODEL"};
}

Options MachineOutput::options() {
    std::vector<std::string> formats = machines::formatNames();
    formats.emplace_back("zr");
    return {pathOption(),
            {"--to", &format_, "The format, if not that of --out or else DOT", "FORMAT", formats},
            {"--name", &z_.name, "In Z, the name of the state schema", "NAME"},
            {"--shared-types", &z_.sharesTypes, "In Z, leave INPUT and OUTPUT to another file that is read with it"}};
}

std::string MachineOutput::format() const {
    if (!format_.empty()) {
        return format_;
    }
    return path_.empty() ? "dot" : extensionOf(path_);
}

void MachineOutput::check() const {
    if (format() != "zr" && !machines::formatNamed(format())) {
        throw lang::Failure({.code = &codes::usage,
                             .message = fmt::format("the name `{}` does not say in which format to write", path_),
                             .help = "end it in .dot, .aut, .gml, .tml or .zr; `zrule machine draw` makes pictures"});
    }
    const auto isInName = [](unsigned char letter) { return std::isalnum(letter) != 0; };
    if (z_.name.empty() || std::isupper(static_cast<unsigned char>(z_.name.front())) == 0 ||
        !std::ranges::all_of(z_.name, isInName)) {
        throw lang::Failure(codes::usage, {}, "--name takes a capital letter, and then letters and digits");
    }
    const fs::path folder = fs::path(path_).parent_path() / ".";
    if (!path_.empty() && ::access(folder.c_str(), W_OK) != 0) {
        throw lang::Failure({.code = &lang::codes::unwritableFile,
                             .message = "cannot write this file: its folder is missing, or takes no files",
                             .place = lang::Place{path_}});
    }
}

void MachineOutput::deliver(Session& session, const machines::Mealy& machine) const {
    const std::string text = format() == "zr"
                                 ? specificationOf(machine, z_)
                                 : writeMachine(machine, machines::formatNamed(format()).value(),
                                                path_.empty() ? "machine" : fs::path(path_).stem().string());
    if (path_.empty()) {
        session.printListing("machine", text);
    } else {
        lang::replaceFile(path_, text);
    }
}

void deliverPicture(Session& session, const std::string& path, const machines::Mealy& machine,
                    const std::vector<machines::Emphasis>& emphases) {
    const std::string dot = pictureOf(machine, emphases);
    const std::string extension = extensionOf(path);
    if (path.empty()) {
        session.printListing("picture", dot);
    } else if (extension == "dot" || extension == "gv") {
        lang::replaceFile(path, dot);
    } else if (extension == "svg" || extension == "png" || extension == "pdf") {
        lang::replaceFile(path, machines::rendered(dot, extension));
    } else {
        throw lang::Failure(codes::usage, {},
                            fmt::format("a picture is a file .svg, .png, .pdf or .dot, and not `{}`", path));
    }
}

std::vector<bool> outputsNamed(const machines::Mealy& machine, const std::vector<std::string>& names) {
    std::vector<bool> isNamed(machine.outputs.size());
    for (const std::string& name : names) {
        isNamed[symbolNamed(machine.outputs, name, "output")] = true;
    }
    return isNamed;
}

std::uint32_t symbolNamed(const machines::Alphabet& symbols, const std::string& name, std::string_view kind) {
    if (const std::optional symbol = symbols.find(name)) {
        return *symbol;
    }
    const std::optional closest = lang::closestSpelling(name, symbols.names());
    throw lang::Failure(
        {.code = &codes::usage,
         .message = fmt::format("the machine has no {} `{}`", kind, name),
         .help = closest ? fmt::format("did you mean `{}`?", *closest) : "`zrule machine check` lists them"});
}

} // namespace zrule::cli
