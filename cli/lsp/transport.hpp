#pragma once

#include <string>
#include <vector>

namespace zrule::cli::lsp {

// Answers on stdout what comes on stdin, until the client says `exit` or leaves. False unless `shutdown` came first.
bool serve(const std::vector<std::string>& includePaths);

} // namespace zrule::cli::lsp
