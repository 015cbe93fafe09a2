file(GLOB embedded CONFIGURE_DEPENDS page/*.css shell/* starter/*)
foreach(file IN LISTS embedded)
    zrule_embed(${file})
endforeach()
zrule_library(zrule-cli zrule-changes zrule-machines nlohmann_json::nlohmann_json Threads::Threads)
target_link_libraries(zrule-cli PRIVATE CLI11::CLI11 libedit::edit)
target_compile_definitions(zrule-cli PRIVATE ZRULE_VERSION="${PROJECT_VERSION}")

add_executable(zrule main.cpp)
target_link_libraries(zrule PRIVATE zrule-cli)
if(CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF")
    # The prover's cache tells builds apart by it.
    target_link_options(zrule PRIVATE LINKER:--build-id)
endif()
set_target_properties(zrule PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_custom_command(TARGET zrule POST_BUILD COMMAND zrule manual > ${PROJECT_BINARY_DIR}/zrule.1
    BYPRODUCTS ${PROJECT_BINARY_DIR}/zrule.1)
