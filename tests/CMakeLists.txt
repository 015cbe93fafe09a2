find_package(doctest REQUIRED)

# Tests spend their time in the libraries, so compiling them quickly matters more than optimising them.
add_compile_options(-O0)

set(timeout 600)
if(ZRULE_SANITIZE)
    add_compile_definitions(ZRULE_SANITIZE)
    set(timeout 3000)
endif()

file(GLOB support CONFIGURE_DEPENDS support/*.cpp)
add_library(zrule-test-support STATIC ${support})
target_link_libraries(zrule-test-support PUBLIC zrule-checker doctest::doctest nlohmann_json::nlohmann_json)
target_compile_definitions(zrule-test-support PRIVATE
    ZRULE_BINARY="$<TARGET_FILE:zrule>" ZRULE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

# Each folder of tests is one program, and each of its *_test.cpp files one CTest test.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder IN LISTS folders)
    file(GLOB tests CONFIGURE_DEPENDS ${folder}/*_test.cpp)
    if(NOT tests)
        continue()
    endif()
    file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    add_executable(test-${folder} ${sources})
    target_link_libraries(test-${folder} PRIVATE zrule-test-support zrule-cli)
    add_dependencies(test-${folder} zrule)
    foreach(test IN LISTS tests)
        get_filename_component(name ${test} NAME_WE)
        add_test(NAME ${folder}/${name} COMMAND test-${folder} --source-file=*/${name}.cpp)
        set_tests_properties(${folder}/${name} PROPERTIES TIMEOUT ${timeout} FAIL_REGULAR_EXPRESSION "test cases: +0 ")
    endforeach()
endforeach()

# The longest test starts first, so that no core is idle at the end.
set_tests_properties(release/manual_test PROPERTIES COST 1000)

# Only the sanitizers' build has libFuzzer. Any other compiles its entry too, so that clang-tidy knows how.
add_library(zrule-fuzzer-entry OBJECT fuzz/fuzzer/entry.cpp)
target_link_libraries(zrule-fuzzer-entry PRIVATE zrule-lang)
if(ZRULE_SANITIZE)
    file(GLOB targets CONFIGURE_DEPENDS fuzz/*.cpp)
    list(FILTER targets EXCLUDE REGEX "_test\\.cpp$")
    add_executable(zrule-fuzzer ${targets})
    target_link_libraries(zrule-fuzzer PRIVATE zrule-fuzzer-entry zrule-cli)
    target_link_options(zrule-fuzzer PRIVATE -fsanitize=fuzzer)
endif()

# Tests compile these themselves, as a user would. They are built here too, so that clang-tidy knows how.
add_library(zrule-test-adapters OBJECT emit/adapters/tags.cpp ../specs/example/adapter.cpp ../specs/example/serve.cpp)
set_target_properties(zrule-test-adapters PROPERTIES UNITY_BUILD OFF)
target_link_libraries(zrule-test-adapters PRIVATE nlohmann_json::nlohmann_json)
