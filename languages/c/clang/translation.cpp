#include "languages/c/clang/translation.hpp"

#include "languages/c/c.hpp"
#include "languages/c/clang/expression_trees.hpp"

namespace zrule::languages::c {
namespace {

// The words from the brace that opens the function's body.
std::span<const std::string> bodyAmong(std::span<const std::string> words) {
    int depth = 0;
    for (std::size_t start = words.size(); start-- > 0;) {
        depth += words[start] == "}" ? 1 : words[start] == "{" ? -1 : 0;
        if (depth == 0) {
            return words.subspan(start);
        }
    }
    return {};
}

// A whole expression or declaration that has no tree becomes a node `beyond`, which matters only if a path reaches it.
// A statement that has none might be jumped into, so the whole function becomes one.
class Translator {
public:
    Translator(const Unit& unit, const std::vector<std::string>& words)
        : unit_(unit), api_(unit.api()), words_(bodyAmong(words)), expressions_(unit, words_) {}

    Tree function(CXCursor cursor) {
        const int arity = api_.Cursor_getNumArguments(cursor);
        if (api_.Cursor_isVariadic(cursor) != 0) {
            throw Untranslatable{"a function with a variable number of arguments"};
        }
        Tree parameters{"parameters"};
        for (int index = 0; index < arity; ++index) {
            parameters.parts.push_back(expressions_.variable(api_.Cursor_getArgument(cursor, index)));
        }
        Tree tree{"function", "", {parameters}, expressions_.integerType(api_.getCursorResultType(cursor))};
        tree.parts.push_back(statement(unit_.childrenOf(cursor).back(), 0));
        return tree;
    }

private:
    // What `make` gives, which must take all the words up to `end`. That one is taken too.
    Tree upTo(std::string_view end, const auto& make) {
        const Words start = words_;
        try {
            Tree tree = make();
            words_.expect(end);
            return tree;
        } catch (const Untranslatable& untranslatable) {
            words_ = start;
            words_.skipUntil({end});
            words_.take();
            return {"beyond", untranslatable.what};
        }
    }

    Tree wholeExpression(CXCursor cursor, std::string_view end) {
        return upTo(end, [&] { return expressions_.expression(cursor, 0); });
    }

    Tree condition(std::string_view keyword, CXCursor cursor) {
        words_.expect(keyword);
        words_.expect("(");
        return wholeExpression(cursor, ")");
    }

    Tree declarations(const Cursors& declared) {
        Tree block{"block"};
        for (const CXCursor cursor : declared) {
            if (cursor.kind != CXCursor_VarDecl) {
                throw Untranslatable{"a type or a function that is declared in a block"};
            }
            if (!block.parts.empty()) {
                words_.expect(",");
            }
            Tree& declaration = block.parts.emplace_back(expressions_.variable(cursor));
            declaration.kind = "declare";
            words_.skipUntil({"=", ",", ";"});
            if (const CXCursor value = api_.Cursor_getVarDeclInitializer(cursor); api_.Cursor_isNull(value) == 0) {
                words_.expect("=");
                declaration.parts.push_back(expressions_.expression(value, 0));
            }
        }
        return block;
    }

    Tree forLoop(const Cursors& parts, std::size_t depth) {
        words_.expect("for");
        words_.expect("(");
        std::size_t taken = 0;
        const auto clause = [&](std::string_view end, Tree ifAbsent) {
            if (words_.next() == end) {
                words_.take();
                return ifAbsent;
            }
            const CXCursor part = parts.at(taken++);
            return part.kind == CXCursor_DeclStmt ? statement(part, depth) : wholeExpression(part, end);
        };
        Tree block{"block", "", {clause(";", {"block"})}};
        Tree test = clause(";", {"number", "1", {}, {1, false}});
        Tree advance = clause(")", {"block"});
        block.parts.push_back({"while", "", {std::move(test), statement(parts.at(taken), depth), std::move(advance)}});
        return block;
    }

    Tree switchStatement(const Cursors& parts, std::size_t depth) {
        Tree tree{"switch", "", {condition("switch", parts.front())}};
        words_.expect("{");
        for (CXCursor item : unit_.childrenOf(parts.back())) {
            while (item.kind == CXCursor_CaseStmt || item.kind == CXCursor_DefaultStmt) {
                const Cursors labelled = unit_.childrenOf(item);
                Tree& label = tree.parts.emplace_back(Tree{words_.take()});
                if (item.kind == CXCursor_CaseStmt) {
                    label.parts.push_back(expressions_.expression(labelled.front(), 0));
                }
                words_.expect(":");
                item = labelled.back();
            }
            tree.parts.push_back(statement(item, depth));
        }
        words_.expect("}");
        return tree;
    }

    Tree statement(CXCursor cursor, std::size_t depth) {
        if (api_.isExpression(cursor.kind) != 0) {
            return wholeExpression(cursor, ";");
        }
        depth = deeper(depth);
        const Cursors parts = unit_.childrenOf(cursor);
        Tree tree{"block"};
        switch (cursor.kind) {
        case CXCursor_CompoundStmt:
            words_.expect("{");
            for (const CXCursor part : parts) {
                tree.parts.push_back(statement(part, depth));
            }
            words_.expect("}");
            return tree;
        case CXCursor_DeclStmt:
            return upTo(";", [&] { return declarations(parts); });
        case CXCursor_IfStmt:
            tree = {"if", "", {condition("if", parts[0]), statement(parts[1], depth), {"block"}}};
            if (parts.size() > 2) {
                words_.expect("else");
                tree.parts.back() = statement(parts[2], depth);
            }
            return tree;
        case CXCursor_WhileStmt:
            return {"while", "", {condition("while", parts[0]), statement(parts[1], depth), {"block"}}};
        case CXCursor_DoStmt:
            words_.expect("do");
            tree = statement(parts[0], depth);
            tree = {"do", "", {condition("while", parts[1]), std::move(tree), {"block"}}};
            words_.expect(";");
            return tree;
        case CXCursor_ForStmt:
            return forLoop(parts, depth);
        case CXCursor_SwitchStmt:
            return switchStatement(parts, depth);
        case CXCursor_ReturnStmt:
        case CXCursor_BreakStmt:
        case CXCursor_ContinueStmt:
            tree.kind = words_.take();
            if (!parts.empty()) {
                tree.parts.push_back(wholeExpression(parts.front(), ";"));
                return tree;
            }
            [[fallthrough]];
        case CXCursor_NullStmt:
            words_.expect(";");
            return tree;
        case CXCursor_GotoStmt:
        case CXCursor_LabelStmt:
            throw Untranslatable{"`goto`"};
        default:
            // Such as the attribute `fallthrough`.
            if (cursor.kind == CXCursor_UnexposedStmt && parts.size() == 1 && parts[0].kind == CXCursor_NullStmt) {
                words_.skipUntil({";"});
                return statement(parts[0], depth);
            }
            throw Untranslatable{"a rare statement of C"};
        }
    }

    const Unit& unit_;
    const Api& api_;
    Words words_;
    ExpressionTrees expressions_;
};

} // namespace

std::vector<std::string> expandedWords(const Unit& unit, CXCursor declaration) {
    const std::string text = unit.printed(declaration);
    const std::vector<std::string_view> tokens = tokensOf(text, makeLanguage()->lexicon());
    return {tokens.begin(), tokens.end()};
}

Tree translate(const Unit& unit, CXCursor function, const std::vector<std::string>& words) {
    try {
        return Translator(unit, words).function(function);
    } catch (const Untranslatable& untranslatable) {
        return {"beyond", untranslatable.what};
    }
}

} // namespace zrule::languages::c
