find_package(Boost 1.81 REQUIRED CONFIG)
find_package(CLI11 2 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pegtl 3 REQUIRED)
find_package(Threads REQUIRED)

# zrule_import(TARGET PREFIX HEADER LIBRARY): a library for which Debian ships no CMake package. PREFIX_INCLUDE_DIR and
# PREFIX_LIBRARY can say where it is.
function(zrule_import target prefix header library)
    find_path(${prefix}_INCLUDE_DIR ${header} PATH_SUFFIXES ${library} REQUIRED)
    find_library(${prefix}_LIBRARY ${library} REQUIRED)
    add_library(${target} UNKNOWN IMPORTED)
    set_target_properties(${target} PROPERTIES
        IMPORTED_LOCATION ${${prefix}_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${${prefix}_INCLUDE_DIR})
endfunction()

zrule_import(z3::libz3 Z3 z3++.h z3)
zrule_import(libedit::edit LIBEDIT histedit.h edit)
zrule_import(libmd::md LIBMD sha2.h md) # for SHA-256
