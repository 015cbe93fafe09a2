#include "cli/proving/transcript.hpp"

#include "proofs/smt/solver.hpp"
#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/source/digest.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/core.h>

#include <unistd.h>

namespace zrule::cli {
namespace {

namespace fs = std::filesystem;

// Different ids give different names.
std::string safeName(const std::string& id) {
    std::string name;
    for (const char character : id) {
        const auto byte = static_cast<unsigned char>(character);
        if (character == '/' && !name.empty()) {
            name += '.';
        } else if ((byte < 0x80 && std::isalnum(byte) != 0) || character == '_' ||
                   (character == '-' && !name.empty())) {
            name += character;
        } else {
            name += fmt::format("%{:02X}", byte);
        }
    }
    constexpr std::size_t longest = 160;
    return name.size() <= longest
               ? name
               : name.substr(0, longest - lang::Digest::hexDigits) + "~" + lang::Digest().add(id).hex();
}

} // namespace

void Transcript::prepare(const fs::path& folder) {
    std::error_code failure;
    fs::create_directories(folder, failure);
    if (!failure && ::access(folder.c_str(), W_OK) != 0) {
        failure.assign(errno, std::generic_category());
    }
    if (failure) {
        throw lang::Failure({.code = &lang::codes::unwritableFile,
                             .message = "cannot write to the folder: " + failure.message(),
                             .place = {{folder.string()}}});
    }
}

Transcript::Transcript(const fs::path& folder, std::string id) : id_(std::move(id)), stem_(folder / safeName(id_)) {
    std::error_code ignored;
    for (std::size_t number = 1; fs::is_regular_file(pathOf(number), ignored); ++number) {
        fs::remove(pathOf(number), ignored);
    }
}

std::string Transcript::pathOf(std::size_t number) const {
    return fmt::format("{}.{}.smt2", stem_, number);
}

void Transcript::addQuery(std::string_view stage, const std::string& query) {
    latest_ = fmt::format("; obligation: {}\n; stage: {}\n{}", id_, stage, query);
    lang::replaceFile(pathOf(++count_), latest_);
}

void Transcript::addAnswer(proofs::smt::Status status) {
    using proofs::smt::Status;
    const std::string_view answer = status == Status::Satisfiable     ? "sat"
                                    : status == Status::Unsatisfiable ? "unsat"
                                                                      : "unknown";
    lang::replaceFile(pathOf(count_), fmt::format("{}; answer: {}\n", latest_, answer));
}

} // namespace zrule::cli
