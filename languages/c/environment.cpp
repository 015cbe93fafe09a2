#include "languages/c/environment.hpp"

#include <algorithm>
#include <array>

namespace zrule::languages::c {
namespace {

constexpr std::array<std::string_view, 12> usualNames{"a", "b", "c", "d", "e", "f", "g", "h", "k", "n", "sum", "item"};

} // namespace

std::string Environment::anyName() {
    return std::string(random_.among(usualNames));
}

std::string Environment::nameWhere(const std::function<bool(const std::string&)>& isFree) {
    for (std::size_t attempt = 0;; ++attempt) {
        const std::string suffix = attempt < usualNames.size() ? "" : std::to_string(1 + random_.below(attempt));
        if (std::string name = anyName() + suffix; isFree(name)) {
            return name;
        }
    }
}

std::string Environment::newName(bool hides) {
    const auto isOuter = [&](const Entity& entity) { return !scopes_.back().entities.contains(entity.name); };
    if (const std::optional hidden = hides ? pick(isOuter) : std::nullopt) {
        return hidden->name;
    }
    return nameWhere([&](const std::string& name) { return find(name) == nullptr; });
}

std::string Environment::newTag() {
    std::vector<std::string>& tags = scopes_.back().tags;
    return tags.emplace_back(nameWhere([&](const std::string& tag) { return std::ranges::count(tags, tag) == 0; }));
}

const Entity* Environment::find(const std::string& name) const {
    for (auto scope = scopes_.rbegin(); scope != scopes_.rend(); ++scope) {
        if (const auto found = scope->entities.find(name); found != scope->entities.end()) {
            return &found->second;
        }
    }
    return nullptr;
}

std::optional<Entity> Environment::pick(const std::function<bool(const Entity&)>& isWanted) {
    std::vector<const Entity*> candidates;
    for (const Names& scope : scopes_) {
        for (const auto& [name, entity] : scope.entities) {
            if (isWanted(entity) && find(name) == &entity) {
                candidates.push_back(&entity);
            }
        }
    }
    return candidates.empty() ? std::nullopt : std::optional(*random_.among(candidates));
}

std::optional<Entity> Environment::pickOfFile(const std::function<bool(const Entity&)>& isWanted) {
    std::vector<const Entity*> candidates;
    for (const auto& [name, entity] : scopes_.front().entities) {
        if (isWanted(entity) && !scopes_.back().entities.contains(name)) {
            candidates.push_back(&entity);
        }
    }
    return candidates.empty() ? std::nullopt : std::optional(*random_.among(candidates));
}

} // namespace zrule::languages::c
