#include "spec-lang/tree/names.hpp"

#include <boost/unordered/unordered_flat_map.hpp>

#include <string>

namespace zrule::lang {

struct NameTable::Indexes {
    boost::unordered_flat_map<std::string_view, Name> words;
    boost::unordered_flat_map<std::uint64_t, Name> stroked; // by the name's id and the stroke's last character
    boost::unordered_flat_map<std::string_view, std::uint32_t> decorationRanks;
};

NameTable::NameTable() : indexes_(std::make_unique<Indexes>()) {
    const Name empty = word("");
    for (const std::string_view stroke : {"'", "?", "!", "_1"}) {
        decorate(empty, stroke);
    }
}

NameTable::~NameTable() = default;

Name NameTable::word(std::string_view text) {
    if (const auto found = indexes_->words.find(text); found != indexes_->words.end()) {
        return found->second;
    }
    const Name name{static_cast<std::uint32_t>(entries_.size())};
    const std::string_view kept = text_.keep(text);
    entries_.push_back({{kept, {}}, name, name, 0});
    indexes_->words.emplace(kept, name);
    return name;
}

Name NameTable::decorate(Name name, std::string_view strokes) {
    while (!strokes.empty()) {
        const std::size_t length = strokes.front() == '_' ? 2 : 1;
        name = addStroke(name, strokes.substr(0, length));
        strokes.remove_prefix(length);
    }
    return name;
}

Name NameTable::addStroke(Name name, std::string_view stroke) {
    const std::uint64_t key = (std::uint64_t{name.id} << 8U) | static_cast<unsigned char>(stroke.back());
    const Name next{static_cast<std::uint32_t>(entries_.size())};
    const auto [entry, isNew] = indexes_->stroked.emplace(key, next);
    if (isNew) {
        const Entry plain = entries_[name.id];
        const std::string decoration = std::string(plain.identifier.decoration).append(stroke);
        auto& ranks = indexes_->decorationRanks;
        auto rank = ranks.find(decoration);
        if (rank == ranks.end()) {
            rank = ranks.emplace(text_.keep(decoration), static_cast<std::uint32_t>(ranks.size() + 1)).first;
        }
        entries_.push_back({{plain.identifier.word, rank->first}, plain.base, name, rank->second});
    }
    return entry->second;
}

bool NameTable::listedBefore(Name one, Name other) const {
    const Entry& first = entries_[one.id];
    const Entry& second = entries_[other.id];
    return std::pair(first.decorationRank, first.base) < std::pair(second.decorationRank, second.base);
}

} // namespace zrule::lang
