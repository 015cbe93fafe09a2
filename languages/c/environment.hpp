#pragma once

#include "languages/random.hpp"

#include <functional>
#include <map>
#include <optional>
#include <string>

namespace zrule::languages::c {

// What a name of a generated program stands for.
struct Entity {
    enum class Form : std::uint8_t { Variable, Counter, Enumerator, Type, Record, Function, Cleaner };

    Form form = Form::Variable;
    std::string name;
    std::string member;         // of a Record
    std::size_t parameters = 0; // of a Function
    std::size_t cost = 0;       // of a Function: the statements that a call runs
    bool isLinked = false;

    [[nodiscard]] bool isNumber() const {
        return form == Form::Variable || form == Form::Counter || form == Form::Enumerator;
    }
};

// The scopes that are open at a point of a generated program. Its names are few, so that they often hide each other.
class Environment {
public:
    explicit Environment(Random& random) : random_(random), scopes_(1) {}

    void open() { scopes_.emplace_back(); }

    void close() { scopes_.pop_back(); }

    [[nodiscard]] bool isAtFileScope() const { return scopes_.size() == 1; }

    // Any of the usual names, declared or not.
    std::string anyName();

    // One that the innermost scope does not have. With `hides`, that of an outer declaration if there is one.
    std::string newName(bool hides);

    // The same for a struct's tag, which is apart from all other names.
    std::string newTag();

    void declare(const Entity& entity) { scopes_.back().entities[entity.name] = entity; }

    // Null if it is not declared.
    [[nodiscard]] const Entity* find(const std::string& name) const;

    // A visible one that is wanted, or one of the file that the innermost scope does not hide.
    std::optional<Entity> pick(const std::function<bool(const Entity&)>& isWanted);
    std::optional<Entity> pickOfFile(const std::function<bool(const Entity&)>& isWanted);

private:
    struct Names {
        std::map<std::string, Entity> entities;
        std::vector<std::string> tags;
    };

    std::string nameWhere(const std::function<bool(const std::string&)>& isFree);

    Random& random_;
    std::vector<Names> scopes_;
};

} // namespace zrule::languages::c
