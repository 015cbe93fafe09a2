#include "conformance/recorded/record.hpp"

#include "animator/codes.hpp"
#include "animator/snapshot/json_document.hpp"
#include "conformance/codes.hpp"

#include <fmt/core.h>

namespace zrule::conformance {
namespace {

using animator::JsonDocument;
using Node = JsonDocument::Node;

// The document keeps long integers and repeated keys as they were written, so the copy means the same.
void appendJson(std::string& text, const JsonDocument& json, Node node) {
    const JsonDocument::Kind kind = json.kind(node);
    if (kind == JsonDocument::Kind::String) {
        animator::appendJsonString(text, json.text(node));
    } else if (kind != JsonDocument::Kind::Object && kind != JsonDocument::Kind::Array) {
        text += json.text(node);
    } else {
        text += kind == JsonDocument::Kind::Object ? '{' : '[';
        json.forEach(node, [&](Node child) {
            text += child == node + 1 ? "" : ", ";
            appendJson(text, json, child);
            if (kind == JsonDocument::Kind::Object) {
                text += ": ";
                appendJson(text, json, child + 1);
            }
        });
        text += kind == JsonDocument::Kind::Object ? '}' : ']';
    }
}

[[noreturn]] void failAt(const lang::Place& place, lang::Diagnostic fault) {
    if (place.line > 0 || !fault.place) {
        fault.place = lang::Place{place.file, place.line, fault.place ? fault.place->column : 0};
        fault.place->column = std::max<std::size_t>(fault.place->column, place.line > 0 ? 1 : 0);
    }
    throw lang::Failure(std::move(fault));
}

void expect(const JsonDocument& json, Node node, JsonDocument::Kind kind, std::string_view wanted) {
    if (json.kind(node) != kind) {
        throw lang::Failure(codes::badRecord, {}, fmt::format("expected {}, found {}", wanted, json.describe(node)));
    }
}

} // namespace

std::string Record::name() const {
    return place.line == 0 ? place.file : fmt::format("{}:{}", place.file, place.line);
}

Record readRecord(const lang::Place& place, std::string_view text) {
    try {
        const JsonDocument json(place.file, text);
        expect(json, 0, JsonDocument::Kind::Object, R"(a call, which is an object with "op", "state" and "inputs")");
        Record record{place};
        json.forEach(0, [&](Node key) {
            const std::string_view name = json.text(key);
            const bool isVersion = name == "zrule" && place.line == 0; // a log has none
            if (name == "given" || name == "constants" || name == "state" || name == "inputs" || isVersion) {
                record.request += fmt::format("{}\"{}\": ", record.request.empty() ? "" : ", ", name);
                appendJson(record.request, json, key + 1);
            } else if (name == "op") {
                expect(json, key + 1, JsonDocument::Kind::String, R"(the name of an operation under "op")");
                record.operation = json.text(key + 1);
            } else if (name == "earlier" && json.kind(key + 1) == JsonDocument::Kind::Array) {
                json.forEach(key + 1, [&](Node request) { appendJson(record.earlier.emplace_back(), json, request); });
            }
            record.hasActual = record.hasActual || name == "actual";
        });
        record.request = "{" + record.request + "}";
        return record;
    } catch (const lang::Failure& failure) {
        failAt(place, failure.diagnostic());
    }
}

std::optional<Record> readLogLine(const lang::Place& place, std::string_view line,
                                  const checker::Specification& specification, const std::string& only) {
    if (line.find_first_not_of(" \t") == std::string_view::npos) {
        return std::nullopt;
    }
    Record record = readRecord(place, line);
    if (record.operation.empty()) {
        record.operation = only;
    }
    if (!only.empty() && specification.findSchema(record.operation) != specification.findSchema(only)) {
        return std::nullopt;
    }
    if (record.operation.empty()) {
        throw lang::Failure(codes::badRecord, {}, "the field \"op\" is missing, and no --op stands in for it");
    }
    if (!record.hasActual) {
        throw lang::Failure(codes::badRecord, {}, "the field \"actual\" is missing");
    }
    return record;
}

animator::Snapshot snapshotIn(const Record& record, const Oracle& oracle) {
    animator::Snapshot snapshot;
    try {
        snapshot = animator::SnapshotText(record.place.file, record.request).read(oracle.format().layout());
    } catch (const lang::Failure& failure) {
        failAt(record.place, failure.diagnostic());
    }
    for (const checker::Variable* input : oracle.operation().inputs) {
        if (!valueOf(snapshot.inputs, input)) {
            failAt(record.place, {.code = &animator::codes::missingInput,
                                  .message = fmt::format("the input \"{}\" is missing", input->name.key())});
        }
    }
    return snapshot;
}

} // namespace zrule::conformance
