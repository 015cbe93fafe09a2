#pragma once

#include <clang-c/Index.h>

namespace zrule::languages::c {

// The functions of libclang that zrule calls, found at run time. The library stays loaded.
class Api {
    // These come first, since the other members are initialised from them. Both throw lang::Failure.
    static void* openLibrary();
    [[nodiscard]] void* find(const char* symbol) const;

    void* library_ = openLibrary();

public:
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is the name that is declared.
#define ZRULE_FUNCTION(name)                                                                                           \
    decltype(&clang_##name) name = reinterpret_cast<decltype(&clang_##name)>(find("clang_" #name))
    ZRULE_FUNCTION(createIndex);
    ZRULE_FUNCTION(disposeIndex);
    ZRULE_FUNCTION(parseTranslationUnit2);
    ZRULE_FUNCTION(disposeTranslationUnit);
    ZRULE_FUNCTION(getTranslationUnitCursor);
    ZRULE_FUNCTION(getCString);
    ZRULE_FUNCTION(disposeString);
    ZRULE_FUNCTION(getNumDiagnostics);
    ZRULE_FUNCTION(getDiagnostic);
    ZRULE_FUNCTION(disposeDiagnostic);
    ZRULE_FUNCTION(getDiagnosticSeverity);
    ZRULE_FUNCTION(getDiagnosticSpelling);
    ZRULE_FUNCTION(getDiagnosticLocation);
    ZRULE_FUNCTION(getFile);
    ZRULE_FUNCTION(getFileName);
    ZRULE_FUNCTION(getFileContents);
    ZRULE_FUNCTION(getIncludedFile);
    ZRULE_FUNCTION(getFileLocation);
    ZRULE_FUNCTION(getLocationForOffset);
    ZRULE_FUNCTION(Location_isInSystemHeader);
    ZRULE_FUNCTION(getRange);
    ZRULE_FUNCTION(getRangeStart);
    ZRULE_FUNCTION(getRangeEnd);
    ZRULE_FUNCTION(getAllSkippedRanges);
    ZRULE_FUNCTION(disposeSourceRangeList);
    ZRULE_FUNCTION(tokenize);
    ZRULE_FUNCTION(disposeTokens);
    ZRULE_FUNCTION(getTokenKind);
    ZRULE_FUNCTION(getTokenSpelling);
    ZRULE_FUNCTION(getTokenExtent);
    ZRULE_FUNCTION(visitChildren);
    ZRULE_FUNCTION(hashCursor);
    ZRULE_FUNCTION(equalCursors);
    ZRULE_FUNCTION(Cursor_isNull);
    ZRULE_FUNCTION(isExpression);
    ZRULE_FUNCTION(isAttribute);
    ZRULE_FUNCTION(isPreprocessing);
    ZRULE_FUNCTION(getCursorSpelling);
    ZRULE_FUNCTION(getCursorLocation);
    ZRULE_FUNCTION(getCursorExtent);
    ZRULE_FUNCTION(getCursorReferenced);
    ZRULE_FUNCTION(getCursorLinkage);
    ZRULE_FUNCTION(isCursorDefinition);
    ZRULE_FUNCTION(Cursor_getNumArguments);
    ZRULE_FUNCTION(Cursor_getArgument);
    ZRULE_FUNCTION(Cursor_isVariadic);
    ZRULE_FUNCTION(Cursor_isMacroFunctionLike);
    ZRULE_FUNCTION(Cursor_getVarDeclInitializer);
    ZRULE_FUNCTION(Cursor_hasVarDeclGlobalStorage);
    ZRULE_FUNCTION(Cursor_hasVarDeclExternalStorage);
    ZRULE_FUNCTION(getCursorType);
    ZRULE_FUNCTION(getCanonicalType);
    ZRULE_FUNCTION(getTypeSpelling);
    ZRULE_FUNCTION(isConstQualifiedType);
    ZRULE_FUNCTION(isVolatileQualifiedType);
    ZRULE_FUNCTION(getCursorPrettyPrinted);
    ZRULE_FUNCTION(getCursorResultType);
    ZRULE_FUNCTION(getTypeDeclaration);
    ZRULE_FUNCTION(getEnumDeclIntegerType);
    ZRULE_FUNCTION(getEnumConstantDeclValue);
    ZRULE_FUNCTION(Type_getSizeOf);
    ZRULE_FUNCTION(Cursor_getOffsetOfField);
    ZRULE_FUNCTION(Cursor_Evaluate);
    ZRULE_FUNCTION(EvalResult_getKind);
    ZRULE_FUNCTION(EvalResult_getAsLongLong);
    ZRULE_FUNCTION(EvalResult_getAsUnsigned);
    ZRULE_FUNCTION(EvalResult_dispose);
#undef ZRULE_FUNCTION
    // NOLINTEND(bugprone-macro-parentheses)
};

} // namespace zrule::languages::c
