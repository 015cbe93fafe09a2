#pragma once

#include "cli/lsp/features.hpp"

#include <functional>
#include <set>

namespace zrule::cli::lsp {

// One conversation with an editor, in whole messages.
class Server {
public:
    // It takes each message for the editor, as JSON.
    using Outlet = std::function<void(const std::string&)>;

    Server(const std::vector<std::string>& includePaths, Outlet outlet);

    [[nodiscard]] bool hasExited() const { return hasExited_; }

    [[nodiscard]] bool isShutDown() const { return isShutDown_; }

    void receive(const std::string& text);

    // Checks one document whose diagnostics are out of date. False if there is none.
    bool publishNext();

    // Lints one document that has been checked and has no error. False if there is none.
    bool lintNext();

private:
    Json handle(const std::string& method, const Json& parameters);
    Json initialise(const Json& parameters);
    [[nodiscard]] Path openPath(const Json& parameters) const;
    void open(const Json& document);
    void change(const Path& path, const Json& parameters);
    void close(const Path& path);
    // With no path, any file may have changed.
    void noteChange(const std::optional<Path>& changed);
    void check(const Path& path, Analysis::Aim aim);
    void publish(const Path& path, Json diagnostics) const;
    void send(Json message) const;

    Workspace workspace_;
    Outlet outlet_;
    std::set<Path> stale_;
    std::set<Path> unlinted_;
    std::set<Path> showingLints_;
    std::map<Path, std::vector<Path>> filesRead_; // by the last check of each document
    std::unique_ptr<Analysis> named_;             // of the last request, until something changes
    Path namedPath_;
    std::size_t untitled_ = 0;
    bool isInitialised_ = false;
    bool isShutDown_ = false;
    bool hasExited_ = false;
};

} // namespace zrule::cli::lsp
