find_package(Boost 1.81 REQUIRED CONFIG)
find_package(CLI11 2 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(pegtl 3 REQUIRED)
find_package(Threads REQUIRED)

# Debian's Z3 ships no CMake package.
find_path(Z3_INCLUDE_DIR z3++.h PATH_SUFFIXES z3 REQUIRED)
find_library(Z3_LIBRARY z3 REQUIRED)
add_library(z3::libz3 UNKNOWN IMPORTED)
set_target_properties(z3::libz3 PROPERTIES
    IMPORTED_LOCATION ${Z3_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${Z3_INCLUDE_DIR})

# Nor does libedit.
find_path(LIBEDIT_INCLUDE_DIR histedit.h REQUIRED)
find_library(LIBEDIT_LIBRARY edit REQUIRED)
add_library(libedit::edit UNKNOWN IMPORTED)
set_target_properties(libedit::edit PROPERTIES
    IMPORTED_LOCATION ${LIBEDIT_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${LIBEDIT_INCLUDE_DIR})

# Nor does libmd, which has SHA-256.
find_path(LIBMD_INCLUDE_DIR sha2.h REQUIRED)
find_library(LIBMD_LIBRARY md REQUIRED)
add_library(libmd::md UNKNOWN IMPORTED)
set_target_properties(libmd::md PROPERTIES
    IMPORTED_LOCATION ${LIBMD_LIBRARY}
    INTERFACE_INCLUDE_DIRECTORIES ${LIBMD_INCLUDE_DIR})
