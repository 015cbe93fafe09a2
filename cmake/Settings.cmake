option(ZRULE_WERROR "Treat compiler warnings as errors" OFF)
option(CMAKE_UNITY_BUILD "Compile sources together: a clean build is much quicker, and a small change slower" ON)
option(ZRULE_SANITIZE "Build with Clang's address and undefined-behaviour sanitizers, and build the fuzzer" OFF)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 36)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

find_program(ZRULE_CCACHE ccache)
if(ZRULE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # With relative paths, all checkouts share one cache.
    set(CMAKE_CXX_COMPILER_LAUNCHER env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} ${ZRULE_CCACHE})
endif()

# Aggregates are built with designated initialisers that leave the other fields empty on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    # GCC 12 raises this inside std::string's operator+ (GCC bug 105651).
    add_compile_options(-Wno-restrict)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_UNITY_BUILD)
    # It takes each source of a unit for a header that other units may share.
    add_compile_options(-Wno-subobject-linkage)
endif()
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    # It raises this inside the std::stable_sort of libstdc++ 12.
    add_compile_options(-Wno-deprecated-declarations)
endif()
if(ZRULE_WERROR)
    add_compile_options(-Werror)
endif()
if(ZRULE_SANITIZE)
    # Line tables are enough for a trace, and much quicker to write than all debugging information.
    add_compile_options(-O1 -gline-tables-only -fno-omit-frame-pointer)
    add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all)
    # Tracing each comparison would halve the speed of the fuzzer and the tests. A dictionary gives it the words.
    add_compile_options(-fno-sanitize-coverage=trace-cmp,indirect-calls,stack-depth)
    add_compile_definitions(_GLIBCXX_ASSERTIONS)
    add_link_options(-fsanitize=address,undefined)
endif()

# zrule_library(NAME DEPENDENCY...): the library of all sources under the current folder.
function(zrule_library name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
    list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
    add_library(${name} STATIC ${sources})
    target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR} PRIVATE ${PROJECT_BINARY_DIR}/embedded)
    target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

# zrule_embed(FILE): lets a source write `#include "FILE.inc"` to get the file's text as a string literal.
function(zrule_embed file)
    file(READ ${file} text)
    get_filename_component(name ${file} NAME)
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/${name}.inc CONTENT "R\"zrule(@text@)zrule\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
endfunction()
