cmake_minimum_required(VERSION 3.22)
project(zrule VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A checker, animator and prover for refactoring rules written in Z")

include(cmake/Settings.cmake)
include(cmake/Dependencies.cmake)

# Each folder may use only those above it.
add_subdirectory(spec-lang)
add_subdirectory(checker)
add_subdirectory(animator)
add_subdirectory(process)
add_subdirectory(proofs)
add_subdirectory(languages)
add_subdirectory(conformance)
add_subdirectory(changes)
add_subdirectory(machines)
add_subdirectory(cli)

include(cmake/Data.cmake)
include(cmake/Packaging.cmake)

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
