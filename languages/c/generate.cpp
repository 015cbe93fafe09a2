// A statement takes one line and an initialiser is a constant, so that deleting lines leaves a program that is either
// rejected or well defined.

#include "languages/c/generate.hpp"

#include "languages/c/environment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace zrule::languages::c {
namespace {

using Form = Entity::Form;

constexpr std::size_t statementsPerFunction = 8;
constexpr std::size_t mostParameters = 3;
// Costlier functions are called from `main` alone, or the run would grow exponentially.
constexpr std::size_t mostCost = 30;

class Generator {
public:
    explicit Generator(const GeneratorKnobs& knobs) : knobs_(knobs), random_(knobs.seed, "c") {}

    std::string program() {
        line("int printf(const char *, ...);");
        std::vector<Entity> functions;
        for (std::size_t left = knobs_.size; left > 0;) {
            for (std::size_t count = 1 + random_.below(2); count > 0; --count) {
                global();
            }
            const std::size_t size = std::min(left, 1 + random_.below(2 * statementsPerFunction));
            functions.push_back(function(size));
            left -= size;
        }
        open("int main(void) {");
        for (const Entity& called : functions) {
            print(fmt::format("{}({})", called.name, list(called.parameters, [&] { return value(); })));
        }
        close();
        return text_;
    }

private:
    bool isRare() { return random_.below(100) < knobs_.rarePercent; }

    std::string value() { return std::to_string(++lastValue_); }

    static std::string list(std::size_t count, const std::function<std::string()>& item) {
        std::vector<std::string> items(count);
        std::ranges::generate(items, item);
        return fmt::format("{}", fmt::join(items, ", "));
    }

    void line(std::string_view text) { text_.append(4 * depth_, ' ').append(text).push_back('\n'); }

    void open(std::string_view text) {
        line(text);
        names_.open();
        ++depth_;
    }

    void close() {
        --depth_;
        names_.close();
        line("}");
    }

    // Characters of two, three and four bytes tell bytes, code points and UTF-16 apart.
    void print(const std::string& expression) {
        line(fmt::format(R"(printf("{}%d\n", {});)", isRare() ? "é→😀 " : "", expression));
    }

    std::string declare(Entity entity) {
        entity.name = names_.newName(isRare());
        names_.declare(entity);
        return entity.name;
    }

    std::string number() {
        const std::optional entity = names_.pick(&Entity::isNumber);
        return entity ? entity->name : value();
    }

    void global() {
        if (!isRare()) {
            const bool isLinked = random_.oneIn(2);
            const std::string name = declare({.isLinked = isLinked});
            return line(fmt::format("{}int {} = {};", isLinked ? "" : "static ", name, value()));
        }
        constexpr std::array kinds{&Generator::enumerator, &Generator::type, &Generator::cleaner, &Generator::cleaner};
        (this->*random_.among(kinds))();
    }

    Entity function(std::size_t size) {
        Entity entity{.form = Form::Function, .name = names_.newName(false)};
        entity.parameters = random_.below(mostParameters + 1);
        entity.isLinked = random_.oneIn(2);
        entity.cost = SIZE_MAX;
        names_.declare(entity);
        const auto heading = [&](const std::string& parameters) {
            return fmt::format("{}int {}({})", entity.isLinked ? "" : "static ", entity.name,
                               parameters.empty() ? "void" : parameters);
        };
        if (isRare()) {
            line(heading(list(entity.parameters, [] { return "int"; })) + ';');
        }
        names_.open();
        std::vector<std::string> parameters;
        line(heading(list(entity.parameters, [&] { return "int " + parameters.emplace_back(declare({})); })) + " {");
        ++depth_;
        std::ranges::for_each(parameters, [&](const std::string& parameter) { print(parameter); });
        cost_ = 0;
        statements(size);
        line(fmt::format("return {};", value()));
        close();
        entity.cost = cost_;
        names_.declare(entity);
        return entity;
    }

    void statements(std::size_t count) {
        constexpr std::array rareKinds{&Generator::enumerator,  &Generator::type,      &Generator::record,
                                       &Generator::macroUse,    &Generator::macroUse,  &Generator::macroArgument,
                                       &Generator::cleanedUp,   &Generator::cleanedUp, &Generator::external,
                                       &Generator::pointerCall, &Generator::nestedCall};
        constexpr std::array usualKinds{&Generator::variable,  &Generator::variable, &Generator::variable,
                                        &Generator::use,       &Generator::use,      &Generator::use,
                                        &Generator::assignment};
        for (; count > 0; --count, ++cost_) {
            if (depth_ <= knobs_.nesting && count > 2 && random_.oneIn(4)) {
                const std::size_t inner = 2 + random_.below(count - 2);
                block(inner);
                count -= inner;
            } else {
                (this->*(isRare() ? random_.among(rareKinds) : random_.among(usualKinds)))();
            }
        }
    }

    // Each runs once.
    void block(std::size_t size) {
        const std::string outer = number();
        if (!random_.oneIn(3)) {
            open(random_.oneIn(2) ? "{" : fmt::format("if ({} > 0) {{", outer));
            statements(size);
            return close();
        }
        names_.open();
        const std::string counter = declare({.form = Form::Counter});
        const std::string test = outer == counter ? "" : fmt::format(" && {} != {}", counter, outer);
        open(fmt::format("for (int {0} = {1}; {0} <= {1}{2}; {0}++) {{", counter, value(), test));
        print(counter);
        statements(size);
        close();
        names_.close();
    }

    std::optional<Entity> callable() {
        return names_.pick(
            [](const Entity& entity) { return entity.form == Form::Function && entity.cost <= mostCost; });
    }

    std::string call(const Entity& function, const std::function<std::string()>& argument) {
        cost_ += function.cost;
        return fmt::format("{}({})", function.name, list(function.parameters, argument));
    }

    void use() {
        const std::optional entity =
            names_.pick([](const Entity& each) { return each.form != Form::Cleaner && each.cost <= mostCost; });
        if (!entity) {
            variable();
        } else if (entity->form == Form::Function) {
            print(call(*entity, [&] { return random_.oneIn(2) ? number() : value(); }));
        } else {
            show(*entity);
        }
    }

    void show(const Entity& entity) {
        if (entity.form == Form::Type) {
            print(fmt::format("(int)sizeof({})", entity.name));
        } else {
            print(entity.form == Form::Record ? entity.name + '.' + entity.member : entity.name);
        }
    }

    // What a block declares it often shows at once, so that small programs have uses of it too.
    void mayShow(const std::string& name) {
        if (!names_.isAtFileScope() && random_.oneIn(2)) {
            show(*names_.find(name));
        }
    }

    void variable() {
        const std::string name = declare({});
        line(fmt::format("{}int {} = {};", isRare() ? "static " : "", name, value()));
        mayShow(name);
    }

    void assignment() {
        const std::optional target = names_.pick([](const Entity& entity) { return entity.form == Form::Variable; });
        target ? print(target->name + " += 100000") : variable();
    }

    void enumerator() {
        const std::string name = declare({.form = Form::Enumerator});
        line(fmt::format("enum {{ {} = {} }};", name, value()));
        mayShow(name);
    }

    void type() {
        const std::string name = declare({.form = Form::Type});
        line(fmt::format("typedef char {}[{}];", name, value()));
        mayShow(name);
    }

    void record() {
        const std::string tag = names_.newTag();
        const Entity entity{.form = Form::Record, .member = names_.anyName()};
        const std::string name = declare(entity);
        line(fmt::format("struct {0} {{ int {1}; }} {2} = {{ .{1} = {3} }};", tag, entity.member, name, value()));
        mayShow(name);
    }

    // The name in a macro's body means whatever is in scope where the macro is used.
    void macroUse() {
        if (const std::optional hidden = random_.oneIn(2) ? names_.pickOfFile(&Entity::isNumber) : std::nullopt) {
            names_.declare({.name = hidden->name});
            line(fmt::format("int {} = {};", hidden->name, value()));
            return printThroughMacro(hidden->name);
        }
        const std::optional entity = names_.pick(&Entity::isNumber);
        entity ? printThroughMacro(entity->name) : variable();
    }

    void printThroughMacro(const std::string& name) {
        const auto [macro, isNew] = macros_.emplace(name, fmt::format("NEXT{}", macros_.size() + 1));
        if (isNew) {
            text_.insert(0, fmt::format("#define {} ({} + 1)\n", macro->second, name));
        }
        print(macro->second);
    }

    void macroArgument() {
        if (!std::exchange(hasTwice_, true)) {
            text_.insert(0, "#define TWICE(x) ((x) + (x))\n");
        }
        print(fmt::format("TWICE({})", number()));
    }

    void cleaner() {
        const std::string name = declare({.form = Form::Cleaner});
        line(fmt::format(R"(static void {}(int *p) {{ printf("%d\n", *p + {}); }})", name, value()));
    }

    void cleanedUp() {
        const std::optional function = names_.pick([](const Entity& entity) { return entity.form == Form::Cleaner; });
        if (!function) {
            return variable();
        }
        const std::string name = names_.newName(false);
        names_.declare({.name = name});
        line(fmt::format("int {} __attribute__((cleanup({}))) = {};", name, function->name, value()));
    }

    void external() {
        const std::optional global =
            names_.pickOfFile([](const Entity& each) { return each.isLinked && each.isNumber(); });
        if (!global) {
            return variable();
        }
        names_.declare(*global);
        line(fmt::format("extern int {};", global->name));
        print(global->name);
    }

    void pointerCall() {
        std::optional function = callable();
        if (!function) {
            return use();
        }
        const std::string target = std::exchange(function->name, names_.newName(false));
        const std::string types = function->parameters == 0 ? "void" : list(function->parameters, [] { return "int"; });
        names_.declare(*function);
        line(fmt::format("int (*{})({}) = {};", function->name, types, target));
        print(call(*function, [&] { return value(); }));
    }

    // C leaves the order of arguments open, so that of what they print depends on the compiler, but on nothing else.
    void nestedCall() {
        const std::optional function = callable();
        function ? print(call(*function, [&] { return call(*callable(), [&] { return value(); }); })) : use();
    }

    const GeneratorKnobs& knobs_;
    Random random_;
    Environment names_{random_};
    std::map<std::string, std::string> macros_; // by the name in the body
    std::string text_;
    std::size_t depth_ = 0;
    std::size_t lastValue_ = 100;
    std::size_t cost_ = 0; // of the function that is being written
    bool hasTwice_ = false;
};

} // namespace

SourceFiles generateProgram(const GeneratorKnobs& knobs) {
    return {{"main.c", Generator(knobs).program()}};
}

} // namespace zrule::languages::c
