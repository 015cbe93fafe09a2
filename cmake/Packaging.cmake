# What is installed beside the program and its data, and the Debian package of it all: `cpack` in the build folder.
include(GNUInstallDirs)

install(FILES ${PROJECT_BINARY_DIR}/zrule.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY docs editors DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES cli/shell/zrule.bash DESTINATION share/bash-completion/completions RENAME zrule)
install(FILES cli/shell/zrule.zsh DESTINATION share/zsh/vendor-completions RENAME _zrule)
install(FILES cli/shell/zrule.fish DESTINATION share/fish/vendor_completions.d)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The zrule contributors" CACHE STRING "The maintainer of the package")
set(CPACK_PACKAGE_DESCRIPTION
    "zrule type-checks a specification in Z, runs it on snapshots of programs,\nproves it with Z3, and derives the tests that an implementation must pass.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libclang-dev, clangd, gcc, erlang-base, erlang-syntax-tools, graphviz")
include(CPack)
