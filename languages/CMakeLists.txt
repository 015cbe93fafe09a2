zrule_library(zrule-languages zrule-proofs nlohmann_json::nlohmann_json)

# libclang is loaded when C is first read, since linking it would slow the start of every command.
file(GLOB llvmFolders /usr/lib/llvm-*)
list(SORT llvmFolders COMPARE NATURAL ORDER DESCENDING)
find_path(LIBCLANG_INCLUDE_DIR clang-c/Index.h HINTS ${llvmFolders} PATH_SUFFIXES include)
option(ZRULE_LIBCLANG "Read C through libclang, if its headers are found" ON)
if(ZRULE_LIBCLANG AND LIBCLANG_INCLUDE_DIR)
    find_library(LIBCLANG_LIBRARY clang HINTS ${LIBCLANG_INCLUDE_DIR}/../lib)
    target_include_directories(zrule-languages SYSTEM PRIVATE ${LIBCLANG_INCLUDE_DIR})
    target_link_libraries(zrule-languages PRIVATE ${CMAKE_DL_LIBS})
    set_property(SOURCE c/c.cpp c/stubs.cpp c/versions.cpp c/clang/api.cpp
        PROPERTY COMPILE_DEFINITIONS LIBCLANG_PATH="${LIBCLANG_LIBRARY}")
else()
    message(STATUS "Building without libclang: zrule will not read C")
    file(GLOB frontEnd c/clang/*.cpp)
    set_property(SOURCE ${frontEnd} PROPERTY HEADER_FILE_ONLY ON)
endif()
