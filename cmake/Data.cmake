# The files that zrule reads while it runs. The build folder gets links in the installed layout, so that one search
# serves both: see process/installation.hpp.
include(GNUInstallDirs)

# zrule_data(FOLDER NAME): a folder of the project, found at run time as share/zrule/NAME.
function(zrule_data folder name)
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/zrule)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${folder} ${PROJECT_BINARY_DIR}/share/zrule/${name} SYMBOLIC)
    install(DIRECTORY ${folder}/ DESTINATION share/zrule/${name} USE_SOURCE_PERMISSIONS)
endfunction()

install(TARGETS zrule)
zrule_data(specs specs)
zrule_data(languages/erlang/scripts erlang)
