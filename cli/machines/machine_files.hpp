#pragma once

#include "cli/options.hpp"
#include "machines/formats/formats.hpp"
#include "machines/formats/picture.hpp"
#include "machines/formats/traces.hpp"
#include "machines/z/print.hpp"

namespace zrule::cli {

class Session;

// A positional argument that names a machine.
Option modelOption(std::string& path, std::string name = "MODEL");

// A specification is unfolded. Throws lang::Failure or AlreadyReported.
machines::Mealy loadMachine(Session& session, const std::string& path, const machines::ReadingOptions& options = {});

// Throws lang::Failure if a file is malformed or holds none.
std::vector<machines::Trace> loadTraces(Session& session, const std::vector<std::string>& paths,
                                        const machines::Alphabet& inputs, std::string_view resetLine);

// Where a machine goes, and in which format.
class MachineOutput {
public:
    // --out alone.
    Option pathOption();

    // The same, with --to, --name and --shared-types.
    Options options();

    [[nodiscard]] const std::string& path() const { return path_; }

    // Throws lang::Failure if the machine could not be written, so that no work is done in vain.
    void check() const;

    // To the file, or else to stdout, or to the field "machine" of the JSON document.
    void deliver(Session& session, const machines::Mealy& machine) const;

private:
    [[nodiscard]] std::string format() const;

    std::string path_;
    std::string format_;
    machines::ZOptions z_;
};

// As the extension says: DOT, or a format that Graphviz lays out. With no path, DOT goes to stdout.
void deliverPicture(Session& session, const std::string& path, const machines::Mealy& machine,
                    const std::vector<machines::Emphasis>& emphases);

// By output: whether it is one of these. Throws lang::Failure if the machine lacks one.
std::vector<bool> outputsNamed(const machines::Mealy& machine, const std::vector<std::string>& names);

// Throws lang::Failure if it is not there. `kind` is "input" or "output".
std::uint32_t symbolNamed(const machines::Alphabet& symbols, const std::string& name, std::string_view kind);

} // namespace zrule::cli
