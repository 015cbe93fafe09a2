#include "cli/proving/anchors.hpp"

#include "spec-lang/source/digest.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <charconv>

namespace zrule::cli {
namespace {

// The parts of a record that cite the source.
struct Citations {
    std::vector<Record*> texts;  // strings with `FILE:LINE:` in them
    std::vector<Record*> places; // objects with a "file" and a "line"
    std::vector<Record*> spans;
};

Citations citationsIn(Record& record) {
    Citations found;
    if (record.contains("warnings")) {
        for (Record& warning : record["warnings"]) {
            found.spans.push_back(&warning["span"]);
            for (Record& note : warning["notes"]) {
                found.spans.push_back(&note["span"]);
            }
        }
        return found;
    }
    found.texts = {&record.at("details"), &record.at("cause")};
    Record& fields = record.at("fields");
    if (fields.contains("why")) {
        for (Record& reason : fields["why"]) {
            found.places.push_back(&reason);
        }
    }
    if (fields.contains("hidden")) {
        for (Record& condition : fields["hidden"]) {
            for (Record& source : condition["sources"]) {
                found.places.push_back(&source);
            }
        }
    }
    if (fields.contains("undefined")) {
        found.places.push_back(&fields["undefined"]);
    }
    std::erase_if(found.places, [](const Record* place) { return !place->contains("line") || place->at("line") == 0; });
    return found;
}

// The line, if the text starts with `FILE:LINE:`, and else 0.
std::size_t lineCited(std::string_view text, const std::string& file) {
    if (!text.starts_with(file) || !text.substr(file.size()).starts_with(':')) {
        return 0;
    }
    std::size_t line = 0;
    const char* end = text.data() + text.size();
    const char* stop = std::from_chars(text.data() + file.size() + 1, end, line).ptr;
    return stop != end && *stop == ':' ? line : 0;
}

} // namespace

bool citesSource(const Record& record) {
    return record.contains("warnings") ? !record["warnings"].empty() : !record.value("details", "").empty();
}

Anchors::Anchors(const lang::SourceSet& sources, std::vector<lang::Span> phrases)
    : sources_(sources), phrases_(std::move(phrases)) {
    lang::Digest wording;
    for (std::size_t i = 0; i < phrases_.size(); ++i) {
        const lang::Place place = sources.place(phrases_[i]);
        const std::size_t firstOnLine = firstPhrases_[place.file].emplace(place.line, i).first->second;
        wording.add(firstOnLine).add(place.column).add(sources.phrase(phrases_[i]));
    }
    wording_ = wording.hex();
}

// The text cut at each `FILE:LINE`, with a phrase's number in place of that.
Record Anchors::piecesOf(std::string_view text) const {
    Record pieces = Record::array();
    std::size_t start = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        for (const auto& [file, lines] : firstPhrases_) {
            if (const std::size_t line = lineCited(text.substr(at), file); line > 0) {
                pieces.push_back(text.substr(start, at - start));
                pieces.push_back(lines.at(line));
                at = start = text.find(':', at + file.size() + 1);
                break;
            }
        }
    }
    pieces.push_back(text.substr(start));
    return pieces;
}

std::optional<Record> Anchors::detached(Record record) const {
    const Citations citations = citationsIn(record);
    try {
        for (Record* text : citations.texts) {
            *text = piecesOf(text->get<std::string>());
        }
        for (Record* place : citations.places) {
            place->at("file") = firstPhrases_.at(place->at("file")).at(place->at("line"));
        }
    } catch (const std::out_of_range&) {
        return std::nullopt;
    }
    for (Record* span : citations.spans) {
        const auto phrase = std::ranges::find(phrases_, lang::Span{span->at(0), span->at(1)});
        if (phrase == phrases_.end()) {
            return std::nullopt;
        }
        *span = phrase - phrases_.begin();
    }
    return record;
}

Record Anchors::attached(Record record) const {
    const Citations citations = citationsIn(record);
    for (Record* text : citations.texts) {
        std::string whole;
        for (const Record& piece : *text) {
            if (piece.is_string()) {
                whole += piece.get<std::string>();
            } else {
                const lang::Place place = sources_.place(phrases_.at(piece));
                whole += fmt::format("{}:{}", place.file, place.line);
            }
        }
        *text = whole;
    }
    for (Record* cited : citations.places) {
        const lang::Place place = sources_.place(phrases_.at(cited->at("file")));
        cited->update({{"file", place.file}, {"line", place.line}});
    }
    for (Record* span : citations.spans) {
        const lang::Span phrase = phrases_.at(*span);
        *span = Record::array({phrase.begin, phrase.end});
    }
    return record;
}

} // namespace zrule::cli
