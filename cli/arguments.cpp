// The only unit that includes CLI11.

#include "cli/arguments.hpp"

#include "cli/codes.hpp"
#include "cli/help/all_options.hpp"
#include "cli/project/project.hpp"
#include "spec-lang/diagnostics/suggestion.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <limits>

namespace zrule::cli {
namespace {

// CLI11 would take `-1` for a very large count, and `nan` for a time.
template <typename Number>
CLI::Option* addNumber(CLI::App& app, const Option& option, Number& target) {
    const auto assign = [&target, names = option.names](const std::string& text) {
        const char* end = text.data() + text.size();
        const auto [stop, failure] = std::from_chars(text.data(), end, target);
        if (failure != std::errc() || stop != end || text.starts_with('-') ||
            !std::isfinite(static_cast<double>(target))) {
            throw CLI::ValidationError(names, fmt::format("expected a {}number that is not negative, but found `{}`",
                                                          std::is_integral_v<Number> ? "whole " : "", text));
        }
    };
    return app.add_option_function<std::string>(option.names, assign, option.help)
        ->default_str(target == 0 || target == std::numeric_limits<Number>::max() ? "" : fmt::format("{}", target));
}

CLI::Option* addTarget(CLI::App& app, const Option& option) {
    if (bool* const* flag = std::get_if<bool*>(&option.target)) {
        return app.add_flag_callback(option.names, [target = *flag] { *target = true; }, option.help);
    }
    if (std::string* const* text = std::get_if<std::string*>(&option.target)) {
        return app.add_option(option.names, **text, option.help)->default_str(**text);
    }
    if (auto* const* list = std::get_if<std::vector<std::string>*>(&option.target)) {
        // CLI11's own lists would split a value such as `[1,2]`.
        const auto assign = [target = *list](const CLI::results_t& values) {
            *target = values;
            return true;
        };
        CLI::Option* added = app.add_option(option.names, assign, option.help)->take_all();
        const bool takesMany = !option.names.starts_with('-') || option.valueName.ends_with("...");
        return takesMany ? added->expected(1, -1)->allow_extra_args() : added;
    }
    if (std::uint64_t* const* count = std::get_if<std::uint64_t*>(&option.target)) {
        return addNumber(app, option, **count);
    }
    return addNumber(app, option, *std::get<double*>(option.target));
}

void addOption(CLI::App& app, const Option& option) {
    CLI::Option* added = addTarget(app, option)->required(option.required)->type_name(option.valueName);
    if (option.choices.empty()) {
        return;
    }
    const std::string listed = CLI::detail::join(option.choices, ", ");
    added->description(fmt::format("{}: {}", option.help, listed));
    added->check([choices = option.choices, listed](const std::string& value) {
        return std::ranges::count(choices, value) > 0 ? std::string()
                                                      : fmt::format("`{}` is not one of {}", value, listed);
    });
}

// A fault in the command line must still come out in the format that it asked for.
std::string formatAskedFor(const std::vector<std::string>& words) {
    for (std::size_t index = words.size(); index-- > 0;) {
        for (const std::string format : {"json", "sarif", "junit", "github", "fuzz"}) {
            if (words[index] == "--format=" + format ||
                (words[index] == format && index > 0 && words[index - 1] == "--format")) {
                return format;
            }
        }
    }
    return "text";
}

using Commands = std::span<const std::unique_ptr<Command>>;

// What may follow `zrule`, or else `zrule GROUP`, each with its summary.
std::vector<CommandGroup> choicesAfter(const std::string& group, Commands commands) {
    const std::string prefix = group.empty() ? "" : group + " ";
    std::vector<CommandGroup> choices;
    for (const auto& command : commands) {
        const CommandDescription description = command->describe();
        if (description.name.starts_with(prefix) && description.name.find(' ', prefix.size()) == std::string::npos) {
            choices.push_back({description.name.substr(prefix.size()), description.summary});
        }
    }
    if (group.empty()) {
        std::ranges::move(allCommandGroups(), std::back_inserter(choices));
    }
    return choices;
}

std::string listed(const std::vector<CommandGroup>& choices) {
    std::string text = "Commands:\n";
    for (const CommandGroup& choice : choices) {
        text += fmt::format("  {:<12}{}\n", choice.name, choice.summary);
    }
    return text;
}

std::string overview(Commands commands) {
    return "zrule checks, runs and proves specifications written in Z.\n\nUsage: zrule COMMAND [OPTIONS] FILE...\n\n" +
           listed(choicesAfter("", commands)) +
           "\n`zrule COMMAND --help` shows a command's options, and `zrule --version` the version.\n";
}

std::string overview(const CommandGroup& group, Commands commands) {
    return fmt::format(
        "{1}.\n\nUsage: zrule {0} COMMAND [OPTIONS]\n\n{2}\n`zrule {0} COMMAND --help` shows a command's options.\n",
        group.name, group.summary, listed(choicesAfter(group.name, commands)));
}

std::vector<std::string> namesOf(Commands commands) {
    std::vector<std::string> names;
    for (const auto& command : commands) {
        names.push_back(command->describe().name);
    }
    return names;
}

lang::Diagnostic unknownCommand(const std::string& group, const std::string& word, Commands commands) {
    std::vector<std::string> names;
    std::ranges::transform(choicesAfter(group, commands), std::back_inserter(names), &CommandGroup::name);
    const auto closest = word.empty() ? std::nullopt : lang::closestSpelling(word, names);
    const std::string prefix = group.empty() ? "" : group + " ";
    return {.code = &codes::usage,
            .message = word.empty() ? fmt::format("no {}command was given", prefix)
                                    : fmt::format("there is no command `{}{}`", prefix, word),
            .help = closest ? fmt::format("did you mean `{}{}`?", prefix, *closest)
                            : "the commands are " + CLI::detail::join(names, ", ")};
}

bool asksForHelp(std::string_view word) {
    return word == "--help" || word == "-h" || word == "help";
}

lang::Diagnostic unknownArgument(const CLI::App& app, const std::string& word) {
    std::vector<std::string> names;
    for (const CLI::Option* option : app.get_options()) {
        for (const std::string& name : option->get_lnames()) {
            names.push_back("--" + name);
        }
    }
    const auto closest = lang::closestSpelling(word.substr(0, word.find('=')), names);
    return {.code = &codes::usage,
            .message = fmt::format("`{}` takes no {} `{}`", app.get_name(),
                                   word.starts_with('-') ? "option" : "further argument", word),
            .help =
                closest ? fmt::format("did you mean `{}`?", *closest) : fmt::format("see `{} --help`", app.get_name())};
}

void replaceValues(CLI::Option& option, const std::vector<std::string>& values) {
    option.clear();
    for (const std::string& value : values) {
        option.add_result(value);
    }
    option.run_callback();
}

// The positional arguments after FILE.
std::vector<const Option*> followersOfFiles(const Options& options) {
    std::vector<const Option*> following;
    const auto files = std::ranges::find(options, "FILE", &Option::names);
    for (auto option = files; option != options.end(); ++option) {
        if (option != files && !option->names.starts_with('-')) {
            following.push_back(&*option);
        }
    }
    return following;
}

// CLI11 would take a positional word in square brackets for a list, but not once a blank follows it.
void shieldBrackets(std::vector<std::string>& words) {
    for (std::string& word : words) {
        word += word.starts_with('[') && word.ends_with(']') ? " " : "";
    }
}

// FILE takes every word that is no option, so the arguments that follow it get theirs from its end.
void shareOutFiles(CLI::App& app, const Options& options) {
    const std::vector<const Option*> following = followersOfFiles(options);
    if (following.empty()) {
        return;
    }
    const auto files = std::ranges::find(options, "FILE", &Option::names);
    std::vector<std::string>& words = *std::get<std::vector<std::string>*>(files->target);
    if (words.size() < following.size()) {
        throw CLI::RequiredError(following[words.size()]->names);
    }
    for (auto option = following.rbegin(); option != following.rend(); ++option) {
        replaceValues(*app.get_option((*option)->names),
                      {words.back().substr(0, words.back().find_last_not_of(' ') + 1)});
        words.pop_back();
    }
    if (words.empty()) {
        app.get_option("FILE")->clear();
    }
}

// The command line has the last word, and its lists add to the project's.
void applyProject(CLI::App& app, const ProjectSettings& project) {
    const auto give = [](CLI::Option& option, std::vector<std::string> values) {
        values.insert(values.end(), option.results().begin(), option.results().end());
        replaceValues(option, values);
    };
    give(*app.get_option("FILE"), project.sources);
    for (const auto& [name, setting] : project.options) {
        CLI::Option* option = app.get_option_no_throw("--" + name);
        lang::Diagnostic fault;
        if (option == nullptr && !setting.isForAllCommands) {
            fault = unknownArgument(app, "--" + name);
        } else if (option != nullptr && !setting.values.empty() &&
                   (option->count() == 0 || option->get_multi_option_policy() == CLI::MultiOptionPolicy::TakeAll)) {
            try {
                give(*option, setting.values);
            } catch (const CLI::ParseError& error) {
                fault.message = error.what();
            }
        }
        if (!fault.message.empty()) {
            fault.code = &codes::badProject;
            fault.place = lang::Place{project.path};
            throw lang::Failure(std::move(fault));
        }
    }
}

// Reads the words after the first, which names the command.
Invocation parseOptions(Command& command, const std::vector<std::string>& words, Commands commands) {
    const std::string fallbackFormat = formatAskedFor(words);
    const CommandDescription description = command.describe();
    CLI::App app(description.summary, "zrule " + description.name);
    app.footer("Example:\n  " + description.example);
    app.allow_extras();
    CommonArguments common;
    const Options options = allOptionsOf(command, common);
    for (const Option& option : options) {
        addOption(app, option);
    }
    const CLI::Option* files = app.get_option_no_throw("FILE");
    try {
        std::vector<std::string> reversed(words.rbegin(), words.rend() - 1);
        if (!followersOfFiles(options).empty()) {
            shieldBrackets(reversed);
        }
        app.parse(reversed);
        std::vector<std::string> unknown = app.remaining();
        std::erase(unknown, "--");
        if (!unknown.empty()) {
            return {.format = fallbackFormat, .fault = unknownArgument(app, unknown.front())};
        }
        shareOutFiles(app, options);
        if (files != nullptr && files->count() > 0 && !common.projectFile.empty()) {
            throw CLI::ValidationError("--project", "it names the sources, so no FILE can go with it");
        }
        // fuzz reads standard input where it has no file.
        if (files != nullptr && files->count() == 0 && common.format != "fuzz") {
            if (const auto path = common.projectFile.empty() ? findProjectFile() : common.projectFile) {
                applyProject(app, readProjectFile(*path, description.name, namesOf(commands)));
            }
        }
    } catch (const lang::Failure& failure) {
        return {.format = fallbackFormat, .fault = failure.diagnostic()};
    } catch (const CLI::CallForHelp&) {
        return {.helpText = app.help()};
    } catch (const CLI::ParseError& error) {
        return {.format = fallbackFormat,
                .fault = lang::Diagnostic{.code = &codes::usage,
                                          .message = error.what(),
                                          .help = fmt::format("see `{} --help`", app.get_name())}};
    }
    return {.command = &command, .format = common.format};
}

} // namespace

Invocation parseArguments(std::vector<std::string> words, Commands commands) {
    if (words.size() >= 2 && words[0] == "help") {
        words.erase(words.begin());
        words.emplace_back("--help");
    }
    words.resize(std::max<std::size_t>(words.size(), 1));
    if (asksForHelp(words.front()) || words.front() == "--version") {
        return {.helpText = words.front() == "--version" ? "zrule " ZRULE_VERSION "\n" : overview(commands)};
    }
    const std::vector<CommandGroup> groups = allCommandGroups();
    const auto group = std::ranges::find(groups, words.front(), &CommandGroup::name);
    const std::string groupName = group == groups.end() ? "" : group->name;
    if (group != groups.end()) {
        words.resize(std::max<std::size_t>(words.size(), 2));
        words.erase(words.begin());
        if (asksForHelp(words.front())) {
            return {.helpText = overview(*group, commands)};
        }
    }
    const std::string name = groupName.empty() ? words.front() : groupName + " " + words.front();
    const auto chosen = std::ranges::find(commands, name, [](const auto& command) { return command->describe().name; });
    if (chosen == commands.end()) {
        return {.format = formatAskedFor(words), .fault = unknownCommand(groupName, words.front(), commands)};
    }
    return parseOptions(**chosen, words, commands);
}

void fillFromProject(const Options& options, const std::string& path, const std::string& command) {
    CLI::App app;
    for (const Option& option : options) {
        addOption(app, option);
    }
    const auto commands = allCommands();
    ProjectSettings project = readProjectFile(path, command, namesOf(commands));

    // A setting that the command itself would refuse is a fault here too.
    const auto own = std::ranges::find(commands, command, [](const auto& each) { return each->describe().name; });
    CLI::App whole;
    CommonArguments common;
    const Options all = allOptionsOf(**own, common);
    for (const Option& option : all) {
        addOption(whole, option);
    }
    applyProject(whole, project);

    std::erase_if(project.options,
                  [&](const auto& setting) { return app.get_option_no_throw("--" + setting.first) == nullptr; });
    applyProject(app, project);
}

} // namespace zrule::cli
