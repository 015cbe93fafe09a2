%% Lets `zrule conform --language erlang --impl` drive a Wrangler that the user has installed.
-module(zrule_wrangler).
-export([serve/1]).

-import(zrule_lines, [characters/1]).

-define(TAB_WIDTH, 8).

-type answer() :: {ok, term()} | {atom(), term()} | term().

%% Each folder is Wrangler's own or its `ebin`. Without one, it must be on the code path, as by ERL_LIBS.
-spec serve([file:filename()]) -> ok.
serve(Folders) ->
    _ = [code:add_pathz(filename:absname(Path)) || Folder <- Folders, Path <- [Folder, filename:join(Folder, "ebin")]],
    ok = logger:set_primary_config(level, none),
    case application:start(wrangler) of
        ok ->
            _ = [silence(Process) || Process <- processes(), application:get_application(Process) =:= {ok, wrangler}],
            zrule_lines:serve(<<>>, fun reply/1);
        {error, Reason} ->
            io:format(standard_error, "cannot start Wrangler: ~0tP~n", [Reason, 12]),
            io:put_chars(standard_error, "give the folder where it is built, or set ERL_LIBS\n"),
            halt(2)
    end.

%% Wrangler reports its progress on stdout, which is for replies.
-spec silence(pid()) -> true.
silence(Process) -> group_leader(whereis(standard_error), Process).

-spec reply(map()) -> map().
reply(#{<<"op">> := Operation, <<"root">> := RootText, <<"inputs">> := Inputs}) ->
    Root = characters(RootText),
    Before = [{File, file:read_file(File)} || File <- sources(Root)],
    case apart(fun() -> refactor(Operation, Inputs, Root) end) of
        {ok, _} -> #{};
        Refusal ->
            %% A request may take several refactorings, of which only the last is refused.
            _ = [ok = file:write_file(File, Text) || {File, {ok, Text}} <- Before],
            #{refused => reason(Refusal)}
    end.

%% A stray message in the mailbox makes some refactorings fail, so each has a process of its own.
-spec apart(fun(() -> answer())) -> answer().
apart(Refactoring) ->
    Caller = self(),
    {Process, Monitor} = spawn_monitor(fun() -> silence(self()), Caller ! {self(), catch Refactoring()} end),
    receive
        {Process, Answer} ->
            demonitor(Monitor, [flush]),
            Answer;
        {'DOWN', Monitor, process, Process, Reason} -> {'EXIT', Reason}
    end.

-spec reason(answer()) -> binary().
reason({Sort, Text}) when Sort =:= error; Sort =:= warning; Sort =:= question ->
    try
        hd(binary:split(zrule_problems:text("~ts", [Text]), <<"\n">>))
    catch
        error:badarg -> zrule_problems:text("~0tP", [Text, 12])
    end;
reason(Other) -> zrule_problems:text("~0tP", [Other, 12]).

-spec refactor(binary(), map(), file:filename()) -> answer().
refactor(Operation, #{<<"node">> := Node} = Inputs, Root) ->
    File = filename:join(Root, characters(maps:get(<<"file">>, Node))),
    [Line, Column] = Start = position(File, maps:get(<<"line">>, Node), maps:get(<<"column">>, Node)),
    [EndLine, EndColumn] = position(File, maps:get(<<"end_line">>, Node), maps:get(<<"end_column">>, Node)),
    End = [EndLine, EndColumn - 1], % Wrangler's selections include their last character
    New = characters(maps:get(<<"new">>, Inputs, <<>>)),
    case Operation of
        <<"RenameVariable">> -> wrangler_refacs:rename_var(File, Line, Column, New, [Root], command, ?TAB_WIDTH);
        <<"EliminateVariable">> -> wrangler_refacs:inline_var(File, Line, Column, [Root], command, ?TAB_WIDTH);
        <<"IntroduceVariable">> -> wrangler_refacs:intro_new_var(File, Start, End, New, [Root], command, ?TAB_WIDTH);
        <<"ExtractFunction">> -> wrangler_refacs:fun_extraction(File, Start, End, New, command, ?TAB_WIDTH);
        <<"GeneraliseFunction">> ->
            generalised(wrangler_refacs:generalise(File, Start, End, New, [Root], command, ?TAB_WIDTH), File, Root);
        <<"RenameFunction">> ->
            {Home, {Name, Arity}} = function_at(File, Node, Start, Root),
            api_wrangler:rename_fun(Home, Name, Arity, list_to_atom(New), [Root]);
        <<"MoveFunction">> ->
            {Home, {Name, Arity}} = function_at(File, Node, Start, Root),
            Target = file_of(binary_to_atom(maps:get(<<"target">>, Inputs)), Root),
            api_wrangler:move_fun(Home, Name, Arity, Target, [Root]);
        <<"ReorderArguments">> ->
            {Home, {_, Arity} = Function} = function_at(File, Node, Start, Root),
            reorder(maps:get(<<"order">>, Inputs), lists:seq(1, Arity), 1, {Home, Function, Root});
        _ -> {error, ["Wrangler has no refactoring for ", Operation]}
    end.

%% zrule counts characters. Wrangler counts bytes, and a tab as several.
-spec position(file:filename(), pos_integer(), integer()) -> [integer()].
position(File, Line, Column) ->
    {ok, Text} = file:read_file(File),
    [Line, 1 + width(lists:nth(Line, binary:split(Text, <<"\n">>, [global])), Column - 1)].

-spec width(binary(), Characters :: integer()) -> non_neg_integer().
width(Text, Characters) when Characters =< 0; Text =:= <<>> -> 0;
width(<<$\t, Rest/binary>>, Characters) -> ?TAB_WIDTH + width(Rest, Characters - 1);
width(<<_/utf8, Rest/binary>> = Text, Characters) -> byte_size(Text) - byte_size(Rest) + width(Rest, Characters - 1);
width(<<_, Rest/binary>>, Characters) -> 1 + width(Rest, Characters - 1).

%% The file that defines the function, as Wrangler sees it.
-spec function_at(file:filename(), map(), [integer()], file:filename()) -> {file:filename(), {atom(), arity()}}.
function_at(File, #{<<"kind">> := Kind, <<"name">> := Name, <<"arity">> := Arity}, _, _)
        when Kind =:= <<"function">>; Kind =:= <<"heading">> ->
    {File, {binary_to_atom(Name), Arity}};
function_at(File, _, [Line, Column], Root) ->
    {ok, {Tree, _}} = wrangler_ast_server:parse_annotate_file(File, true, [Root], ?TAB_WIDTH),
    case api_interface:pos_to_fun_name(Tree, {Line, Column}) of
        {ok, {Module, Name, Arity, _, _}} -> {file_of(Module, Root), {Name, Arity}};
        {error, _} -> throw({error, "Wrangler sees no function here"})
    end.

-spec file_of(atom(), file:filename()) -> file:filename().
file_of(Module, Root) ->
    case [File || File <- sources(Root), filename:basename(File) =:= atom_to_list(Module) ++ ".erl"] of
        [File | _] -> File;
        [] -> throw({error, "the module is not among the sources"})
    end.

-spec sources(file:filename()) -> [file:filename()].
sources(Root) -> [filename:join(Root, Path) || Path <- filelib:wildcard("**/*.{erl,hrl}", Root)].

%% Wrangler swaps two arguments at a time. Both lists give the old positions of the arguments from `Slot` on.
-spec reorder([integer()], [integer()], pos_integer(), {file:filename(), {atom(), arity()}, file:filename()}) ->
    answer().
reorder([], [], _, _) -> {ok, []};
reorder([Same | Wanted], [Same | Present], Slot, Subject) -> reorder(Wanted, Present, Slot + 1, Subject);
reorder([Next | Wanted], [Displaced | Present], Slot, {File, Function, Root} = Subject) ->
    case lists:splitwith(fun(Position) -> Position =/= Next end, Present) of
        {Between, [Next | Beyond]} ->
            [First, Second] = [integer_to_list(Position) || Position <- [Slot, Slot + 1 + length(Between)]],
            Swap = fun() -> wrangler_refacs:swap_args(File, Function, First, Second, [Root], command, ?TAB_WIDTH) end,
            case apart(Swap) of
                {ok, _} -> reorder(Wanted, Between ++ [Displaced | Beyond], Slot + 1, Subject);
                Refusal -> Refusal
            end;
        {_, []} -> {error, "the order is no permutation"}
    end;
reorder(_, _, _, _) -> {error, "the order is no permutation"}.

%% Answers Wrangler's questions as a careful user would: only the selection, in all clauses, and it may have effects.
-spec generalised(answer(), file:filename(), file:filename()) -> answer().
generalised({unknown_side_effect, {New, Name, Arity, Place, Expression, _, _, _, Log}}, File, Root) ->
    generalised({multiple_instances, {New, Name, Arity, Place, Expression, true, [], Log}}, File, Root);
generalised({more_than_one_clause, {New, Name, Arity, Place, Expression, HasEffect, _, _, Log}}, File, Root) ->
    generalised({multiple_instances, {New, Name, Arity, Place, Expression, HasEffect, [], Log}}, File, Root);
generalised({multiple_instances, {New, Name, Arity, Place, Expression, HasEffect, _, Log}}, File, Root) ->
    wrangler_refacs:gen_fun_1(HasEffect, File, New, Name, Arity, Place, Expression, [], [Root], command, ?TAB_WIDTH,
                              Log);
generalised(Answer, _, _) -> Answer.
