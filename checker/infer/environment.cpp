#include "checker/infer/environment.hpp"

namespace zrule::checker {

void Environment::enterSection(std::optional<std::uint32_t> section, const std::function<bool(const Global&)>& keeps) {
    visibleSections_.assign(document_.sections.size(), !section);
    sectionIsIncomplete_ = section && document_.sections[*section].isIncomplete;
    if (section) {
        for (const std::uint32_t ancestor : document_.sections[*section].visible) {
            visibleSections_[ancestor] = true;
        }
    }
    withheld_.clear();
    for (auto global = globals_.begin(); global != globals_.end() && global->isToolkit; ++global) {
        withheld_.push_back(!keeps(*global));
    }
}

bool Environment::isVisible(const Global& global) const {
    return visibleSections_[global.section] && (global.serial >= withheld_.size() || !withheld_[global.serial]);
}

Global* Environment::findGlobal(lang::Name name) const {
    Global* global = latest_.at(name);
    while (global != nullptr && !isVisible(*global)) {
        global = global->namesake;
    }
    return global;
}

const Global* Environment::findInToolkit(lang::Name name) const {
    const Global* global = latest_.at(name);
    while (global != nullptr && !global->isToolkit) {
        global = global->namesake;
    }
    return global;
}

Global& Environment::define(Global global) {
    global.serial = static_cast<std::uint32_t>(globals_.size());
    global.namesake = latest_.at(global.name);
    if (global.namesake != nullptr && global.namesake->namesake == nullptr) {
        definedTwice_.push_back(global.name);
    }
    Global& kept = globals_.emplace_back(global);
    latest_[kept.name] = &kept;
    return kept;
}

std::vector<std::pair<const Global*, const Global*>> Environment::findClashes() const {
    std::vector<std::pair<const Global*, const Global*>> clashes;
    for (const lang::Name name : definedTwice_) {
        const Global* later = findGlobal(name);
        if (later == nullptr || later->impliedBy != nullptr) {
            continue;
        }
        const std::vector<std::uint32_t>& seenByLater = document_.sections[later->section].visible;
        for (const Global* earlier = later->namesake; earlier != nullptr; earlier = earlier->namesake) {
            // Where the later one saw the earlier, that was judged when it was defined.
            if (isVisible(*earlier) && earlier->impliedBy == nullptr &&
                !std::ranges::binary_search(seenByLater, earlier->section)) {
                clashes.emplace_back(earlier, later);
            }
        }
    }
    return clashes;
}

std::vector<lang::Name> Environment::namesInScope() const {
    std::vector<lang::Name> names;
    for (auto local = locals_.rbegin(); local != locals_.rend(); ++local) {
        names.push_back(local->component.name);
    }
    for (auto global = globals_.rbegin(); global != globals_.rend(); ++global) {
        if (isVisible(*global)) {
            names.push_back(global->name);
        }
    }
    return names;
}

Environment::Scope::Scope(Environment& environment, const Signature& signature)
    : environment_(environment), outerCount_(environment.locals_.size()), isPartial_(signature.isPartial) {
    for (const Component& component : signature.components) {
        std::uint32_t& innermost = environment.innermost_[component.name];
        environment.locals_.push_back({component, innermost});
        innermost = static_cast<std::uint32_t>(environment.locals_.size());
    }
    environment.partialScopes_ += isPartial_ ? 1 : 0;
}

Environment::Scope::~Scope() {
    while (environment_.locals_.size() > outerCount_) {
        const Local& local = environment_.locals_.back();
        environment_.innermost_[local.component.name] = local.hidden;
        environment_.locals_.pop_back();
    }
    environment_.partialScopes_ -= isPartial_ ? 1 : 0;
}

} // namespace zrule::checker
