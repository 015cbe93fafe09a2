#include "languages/c/clang/api.hpp"

#include "languages/codes.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <dlfcn.h>

namespace zrule::languages::c {
namespace {

[[noreturn]] void failToLoad(std::string message) {
    throw lang::Failure({.code = &codes::missingTool,
                         .message = std::move(message),
                         .help = "install libclang 12 or later (Debian: libclang-dev), or set ZRULE_LIBCLANG to the "
                                 "path of its library"});
}

} // namespace

void* Api::openLibrary() {
    const char* chosen = std::getenv("ZRULE_LIBCLANG");
    const bool isChosen = chosen != nullptr && *chosen != '\0';
    for (const char* path : isChosen ? std::vector{chosen} : std::vector{LIBCLANG_PATH, "libclang.so"}) {
        if (void* library = ::dlopen(path, RTLD_LAZY | RTLD_LOCAL)) {
            return library;
        }
    }
    failToLoad(fmt::format("reading C needs libclang, which cannot be loaded: {}", ::dlerror()));
}

void* Api::find(const char* symbol) const {
    void* function = ::dlsym(library_, symbol);
    if (function == nullptr) {
        failToLoad(fmt::format("this libclang has no {}", symbol));
    }
    return function;
}

} // namespace zrule::languages::c
