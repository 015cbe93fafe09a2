%% Answers the requests of zrule itself; helper.cpp is the other end.
-module(zrule_server).
-export([serve/0]).

-import(zrule_lines, [characters/1]).

%% A program that is observed may write to stdout as well, so a reply starts with a mark.
-spec serve() -> ok.
serve() -> zrule_lines:serve(<<"\^^zrule ">>, fun guarded/1).

-spec guarded(map()) -> map().
guarded(Request) ->
    try
        answer(Request)
    catch
        throw:{bad_definition, Text} -> #{bad_definition => Text};
        Class:Reason:Stack -> #{crash => zrule_problems:text("~0tP", [{Class, Reason, Stack}, 30])}
    end.

-spec answer(map()) -> map().
answer(#{<<"do">> := <<"read">>, <<"unit">> := Unit} = Request) ->
    zrule_unit:read(characters(Unit), includes(Request), macros(Request));
answer(#{<<"do">> := <<"observe">>, <<"units">> := Units, <<"milliseconds">> := Limit} = Request) ->
    zrule_observe:observe([characters(Unit) || Unit <- Units], includes(Request), macros(Request), Limit);
answer(#{<<"do">> := <<"versions">>} = Request) -> zrule_sides:answer(Request, includes(Request), macros(Request));
answer(#{<<"do">> := <<"dependences">>, <<"old">> := Old, <<"new">> := New} = Request) ->
    Side = fun(#{<<"units">> := Units} = Version) -> {[characters(Unit) || Unit <- Units], includes(Version)} end,
    zrule_impact:compare(Side(Old), Side(New), macros(Request));
answer(#{<<"do">> := <<"builtin">>}) ->
    Imported = [Function || {Name, Arity} = Function <- erlang:module_info(exports), erl_internal:bif(Name, Arity)],
    #{builtin => lists:usort([{module_info, 0}, {module_info, 1}, {record_info, 2} | Imported])}.

-spec includes(map()) -> [string()].
includes(#{<<"includes">> := Folders}) -> [characters(Folder) || Folder <- Folders].

-spec macros(map()) -> [{atom(), term()}].
macros(#{<<"definitions">> := Definitions}) -> [macro(Definition) || Definition <- Definitions].

%% As for erlc, a value is an Erlang term.
-spec macro(binary()) -> {atom(), term()}.
macro(Definition) ->
    try
        case binary:split(Definition, <<"=">>) of
            [Name] -> {binary_to_atom(Name), true};
            [Name, Text] ->
                {ok, Tokens, End} = erl_scan:string(characters(Text)),
                {ok, Value} = erl_parse:parse_term(Tokens ++ [{dot, erl_anno:new(End)}]),
                {binary_to_atom(Name), Value}
        end
    catch
        error:_ -> throw({bad_definition, Definition})
    end.
