#include "conformance/recorded/case_folder.hpp"

#include "animator/codes.hpp"
#include "animator/snapshot/json_document.hpp"
#include "conformance/codes.hpp"
#include "conformance/protocol/messages.hpp"
#include "spec-lang/diagnostics/codes.hpp"
#include "spec-lang/source/digest.hpp"
#include "spec-lang/source/encoding.hpp"
#include "spec-lang/source/file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace zrule::conformance {
namespace {

namespace fs = std::filesystem;
using animator::jsonString;

constexpr std::size_t digestDigits = 12;
constexpr std::size_t maxStem = 80;

std::vector<std::string> casePathsIn(const std::string& folder) {
    std::vector<std::string> paths;
    try {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
            // Editors and archivers leave hidden files beside the real ones.
            const bool isHidden = entry.path().filename().string().starts_with('.');
            if (entry.path().extension() == ".json" && !isHidden && !entry.is_directory()) {
                paths.push_back(entry.path().string());
            }
        }
    } catch (const fs::filesystem_error& error) {
        throw lang::Failure(lang::codes::unreadableFile, {},
                            fmt::format("cannot read the folder {}: {}", folder, error.code().message()));
    }
    std::ranges::sort(paths);
    return paths;
}

std::string fileNameFor(const Oracle& oracle, const Finding& finding) {
    std::string stem = oracle.name().substr(0, maxStem);
    std::ranges::replace_if(stem, [](unsigned char byte) { return std::isalnum(byte) == 0; }, '_');
    lang::Digest digest;
    for (const std::string& request : finding.earlier) {
        digest.add(request);
    }
    digest.add(requestFor(oracle, finding.call.snapshot));
    return fmt::format("{}-{}.json", stem, digest.hex().substr(0, digestDigits));
}

} // namespace

std::vector<Record> readCaseFolder(const std::string& folder, lang::Diagnostics& diagnostics) {
    std::vector<Record> records;
    for (const std::string& path : casePathsIn(folder)) {
        try {
            Record record = readRecord({path}, lang::decode(lang::readFile(path, animator::SnapshotText::maxBytes)));
            if (record.operation.empty()) {
                throw lang::Failure({.code = &codes::badRecord,
                                     .message = "the field \"op\" is missing, so this is no case",
                                     .place = record.place});
            }
            records.push_back(std::move(record));
        } catch (const lang::Failure& failure) {
            diagnostics.push_back(failure.diagnostic());
        }
    }
    return records;
}

SavedCall savedCallOf(const Record& record, Oracle& oracle) {
    Oracle::Admission admission = oracle.admit(snapshotIn(record, oracle));
    if (admission.status == animator::RunStatus::Outcomes) {
        return {record.name(), std::move(admission.call), record.earlier};
    }
    const bool isUndecided = admission.status == animator::RunStatus::Unknown;
    throw lang::Failure({.code = isUndecided ? &animator::codes::undecided : &codes::staleCase,
                         .message = (isUndecided ? "undecided: " : "") + admission.refusal,
                         .place = record.place});
}

lang::Diagnostic asStaleCase(lang::Diagnostic fault) {
    if (fault.code->fault != lang::Fault::Undecided && fault.code != &lang::codes::inputLimit) {
        fault.code = &codes::staleCase;
        fault.message = "the case is not replayed: " + fault.message;
    }
    return fault;
}

std::string caseJson(const Oracle& oracle, const Finding& finding) {
    const Call& call = finding.call;
    std::string json = R"({"zrule": 1, )" + requestFor(oracle, call.snapshot).substr(1);
    json.pop_back();
    if (!call.expected.state.empty()) {
        json += fmt::format(R"(, "expected": {}, "unique": {})", oracle.format().write(call.expected, call.snapshot),
                            call.isUnique);
    }
    if (!finding.earlier.empty()) {
        json += fmt::format(R"(, "earlier": [{}])", fmt::join(finding.earlier, ", "));
    }
    return json + "}";
}

std::string actualJson(const Oracle& oracle, const Finding& finding) {
    const Verdict& verdict = finding.verdict;
    if (verdict.actual) {
        return oracle.format().write(*verdict.actual, finding.call.snapshot);
    }
    return verdict.reply.empty() ? "null" : jsonString(verdict.reply);
}

std::string saveFinding(const std::string& folder, const Oracle& oracle, const Finding& finding, std::uint64_t seed) {
    std::error_code error;
    fs::create_directories(folder, error);
    if (error) {
        throw lang::Failure(lang::codes::unwritableFile, {},
                            fmt::format("cannot make the folder {}: {}", folder, error.message()));
    }
    std::string path = (fs::path(folder) / fileNameFor(oracle, finding)).string();
    if (!fs::exists(path, error)) {
        std::string json = caseJson(oracle, finding);
        json.pop_back();
        json += fmt::format(R"(, "actual": {}, "finding": {{"kind": "{}", "message": {}, "seed": {}}}}})",
                            actualJson(oracle, finding), nameOf(finding.verdict.kind),
                            jsonString(finding.verdict.message), seed);
        lang::replaceFile(path, json + "\n");
    }
    return path;
}

} // namespace zrule::conformance
