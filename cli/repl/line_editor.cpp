#include "cli/repl/line_editor.hpp"

#include <histedit.h>

#include <algorithm>
#include <cerrno>
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <filesystem>

namespace zrule::cli {
namespace {

constexpr int maxHistory = 1000;

// Empty if there is no place for it.
std::string historyPath() {
    const char* state = std::getenv("XDG_STATE_HOME");
    const char* home = std::getenv("HOME");
    std::filesystem::path folder;
    if (state != nullptr && *state != '\0') {
        folder = state;
    } else if (home != nullptr && *home != '\0') {
        folder = std::filesystem::path(home) / ".local/state";
    } else {
        return {};
    }
    std::error_code error;
    std::filesystem::create_directories(folder / "zrule", error);
    return error ? std::string() : (folder / "zrule/history").string();
}

} // namespace

struct LineEditor::State {
    static State& of(EditLine* editor) {
        void* state = nullptr;
        el_get(editor, EL_CLIENTDATA, &state);
        return *static_cast<State*>(state);
    }

    static char* promptOf(EditLine* editor) { return of(editor).prompt.data(); }

    static unsigned char complete(EditLine* editor, int /*key*/) {
        const LineInfo* info = el_line(editor);
        const std::string line(info->buffer, info->cursor);
        const std::size_t start = line.find_last_of(" =(){}[],") + 1;
        const std::string word = line.substr(start);
        std::vector<std::string> matches = of(editor).completer(std::string_view(line).substr(0, start), word);
        std::erase_if(matches, [&](const std::string& match) { return !match.starts_with(word); });
        if (matches.empty()) {
            return CC_REFRESH_BEEP;
        }
        std::ranges::sort(matches);
        const std::string& first = matches.front();
        const std::string common(first.begin(), std::ranges::mismatch(first, matches.back()).in1);
        if (common.size() > word.size()) {
            el_insertstr(editor, common.c_str() + word.size());
        } else if (matches.size() > 1) {
            std::string list = "\n";
            for (const std::string& match : matches) {
                list.append(match).append("  ");
            }
            std::puts(list.c_str());
            return CC_REDISPLAY;
        }
        return CC_REFRESH;
    }

    Completer completer;
    std::string prompt;
    std::string path = historyPath();
    std::unique_ptr<History, decltype(&history_end)> lines{history_init(), history_end};
    std::unique_ptr<EditLine, decltype(&el_end)> editor{nullptr, el_end};
    HistEvent event{};
};

LineEditor::LineEditor(Completer completer) : state_(std::make_unique<State>()) {
    // libedit takes the terminal's encoding from the locale.
    std::setlocale(LC_CTYPE, "");
    state_->completer = std::move(completer);
    state_->editor.reset(el_init("zrule", stdin, stdout, stderr));
    history(state_->lines.get(), &state_->event, H_SETSIZE, maxHistory);
    history(state_->lines.get(), &state_->event, H_SETUNIQUE, 1);
    history(state_->lines.get(), &state_->event, H_LOAD, state_->path.c_str());

    EditLine* editor = state_->editor.get();
    el_set(editor, EL_CLIENTDATA, state_.get());
    el_set(editor, EL_PROMPT, State::promptOf);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_HIST, history, state_->lines.get());
    el_set(editor, EL_ADDFN, "complete", "Complete a word", State::complete);
    el_set(editor, EL_BIND, "^I", "complete", nullptr);
    // While a line is being edited, Ctrl-C clears it and does not end the session.
    el_set(editor, EL_SETTY, "-d", "-isig", nullptr);
    el_set(editor, EL_BIND, "^C", "em-kill-line", nullptr);
    el_source(editor, nullptr);
}

LineEditor::~LineEditor() = default;

std::optional<std::string> LineEditor::read(std::string prompt) {
    state_->prompt = std::move(prompt);
    std::fflush(stdout);
    int count = 0;
    const char* text = el_gets(state_->editor.get(), &count);
    if (text == nullptr) {
        return count < 0 && errno == EINTR ? std::optional(std::string()) : std::nullopt;
    }
    std::string line(text);
    line.erase(line.find_last_not_of("\r\n") + 1);
    if (!line.empty()) {
        history(state_->lines.get(), &state_->event, H_ENTER, line.c_str());
        history(state_->lines.get(), &state_->event, H_SAVE, state_->path.c_str());
    }
    return line;
}

} // namespace zrule::cli
