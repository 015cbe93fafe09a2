%% Lets `zrule conform --language erlang --impl` drive a Wrangler that the user has installed.
-module(zrule_wrangler).
-export([serve/1]).

-import(zrule_lines, [characters/1]).

-define(TAB_WIDTH, 8).
-define(INTERFACE, [wrangler_refacs, api_wrangler]).

-type answer() :: {ok, term()} | {atom(), term()} | term().

%% Each folder is Wrangler's own or its `ebin`. Without one, it must be on the code path, as by ERL_LIBS.
-spec serve([file:filename()]) -> ok.
serve(Folders) ->
    _ = [code:add_pathz(filename:absname(Path)) || Folder <- Folders, Path <- [Folder, filename:join(Folder, "ebin")]],
    ok = logger:set_primary_config(level, none),
    case {application:start(wrangler), [Module || Module <- ?INTERFACE, not is_loadable(Module)]} of
        {ok, []} ->
            check_folder(code:priv_dir(wrangler)),
            _ = [silence(Process) || Process <- processes(), application:get_application(Process) =:= {ok, wrangler}],
            zrule_lines:serve(<<>>, fun reply/1);
        {ok, [Module | _]} -> not_installed("its module ~tw does not load", [Module]);
        {{error, {_, "wrangler.app"}}, _} -> not_installed("it is not found", []);
        {{error, Reason}, _} -> not_installed("~0tP", [Reason, 12])
    end.

%% Erlang finds an application's data by the name of its folder, and generalising needs Wrangler's.
-spec check_folder(file:filename() | {error, bad_name}) -> ok.
check_folder({error, _}) -> not_installed("its folder is not called `wrangler` or `wrangler-VERSION`", []);
check_folder(_) -> ok.

-spec is_loadable(module()) -> boolean().
is_loadable(Module) -> code:ensure_loaded(Module) =:= {module, Module}.

%% This is no defect of Wrangler's, so it must not look like a crash.
-spec not_installed(string(), [term()]) -> no_return().
not_installed(Format, Arguments) ->
    Help = ". Build https://github.com/RefactoringTools/wrangler with this Erlang, and give its folder as the"
           " adapter's last argument or in ERL_LIBS",
    Text = zrule_problems:text("cannot start Wrangler: " ++ Format ++ Help, Arguments),
    io:format(standard_error, "~ts~n", [Text]),
    ok = io:setopts(standard_io, [binary, {encoding, latin1}]),
    _ = file:write(standard_io, iolist_to_binary([zrule_json:encode(#{unavailable => Text}), $\n])),
    halt(2).

%% A call of a function that does not exist is Wrangler's defect, unless the installation lacks it.
-spec check_installation(Reason :: term()) -> ok.
check_installation({undef, [{Module, Function, _, _} | _]}) ->
    {ok, Own} = application:get_key(wrangler, modules),
    IsExpected = lists:member(Module, Own) orelse code:which(Module) =/= non_existing,
    case {lists:member(Module, ?INTERFACE), IsExpected andalso not is_loadable(Module)} of
        {true, _} -> not_installed("this version has no ~tw:~tw", [Module, Function]);
        {false, true} -> not_installed("its module ~tw does not load", [Module]);
        {false, false} -> ok
    end;
%% Wrangler catches most exceptions, and prints them on the second line of a refusal.
check_installation({error, Text}) ->
    Pattern = "\\n\\{undef,\\s*\\[\\{(\\w+),\\s*(\\w+),",
    case catch re:run(Text, Pattern, [unicode, {capture, all_but_first, binary}]) of
        {match, [Module, Function]} ->
            check_installation({undef, [{binary_to_atom(Module), binary_to_atom(Function), [], []}]});
        _ -> ok
    end;
check_installation(_) -> ok.

%% Wrangler reports its progress on stdout, which is for replies.
-spec silence(pid()) -> true.
silence(Process) -> group_leader(whereis(standard_error), Process).

-spec reply(map()) -> map().
reply(#{<<"op">> := Operation, <<"root">> := RootText, <<"inputs">> := Inputs} = Request) ->
    Root = characters(RootText),
    Includes = [filename:join(Root, characters(Folder)) || Folder <- maps:get(<<"include">>, Request, [])],
    Before = [{File, file:read_file(File)} || File <- sources(Root)],
    case apart(fun() -> refactor(Operation, Inputs, Root, Includes) end) of
        {ok, _} -> #{};
        %% As a refusal, this would pass wherever the rule refuses too.
        {'EXIT', Reason} ->
            check_installation(Reason),
            io:format(standard_error, "Wrangler breaks down: ~0tP~n", [Reason, 20]),
            halt(1);
        Refusal ->
            check_installation(Refusal),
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

-spec refactor(binary(), map(), file:filename(), Includes :: [file:filename()]) -> answer().
refactor(Operation, #{<<"node">> := Node} = Inputs, Root, Includes) ->
    File = filename:join(Root, characters(maps:get(<<"file">>, Node))),
    [Line, Column] = Start = position(File, maps:get(<<"line">>, Node), maps:get(<<"column">>, Node)),
    [EndLine, EndColumn] = position(File, maps:get(<<"end_line">>, Node), maps:get(<<"end_column">>, Node)),
    End = [EndLine, EndColumn - 1], % Wrangler's selections include their last character
    New = characters(maps:get(<<"new">>, Inputs, <<>>)),
    Folders = [Root | Includes],
    case Operation of
        <<"RenameVariable">> -> wrangler_refacs:rename_var(File, Line, Column, New, Folders, command, ?TAB_WIDTH);
        <<"EliminateVariable">> -> wrangler_refacs:inline_var(File, Line, Column, Folders, command, ?TAB_WIDTH);
        <<"IntroduceVariable">> -> wrangler_refacs:intro_new_var(File, Start, End, New, Folders, command, ?TAB_WIDTH);
        <<"ExtractFunction">> -> wrangler_refacs:fun_extraction(File, Start, End, New, command, ?TAB_WIDTH);
        <<"GeneraliseFunction">> ->
            generalised(wrangler_refacs:generalise(File, Start, End, New, Folders, command, ?TAB_WIDTH), File, Folders);
        <<"RenameFunction">> ->
            {Home, {Name, Arity}} = function_of(Node, Root, Includes),
            api_wrangler:rename_fun(Home, Name, Arity, list_to_atom(New), Folders);
        <<"MoveFunction">> ->
            {Home, {Name, Arity}} = function_of(Node, Root, Includes),
            Target = file_of(binary_to_atom(maps:get(<<"target">>, Inputs)), Root),
            api_wrangler:move_fun(Home, Name, Arity, Target, Folders);
        <<"ReorderArguments">> ->
            {Home, {_, Arity} = Function} = function_of(Node, Root, Includes),
            reorder(maps:get(<<"order">>, Inputs), lists:seq(1, Arity), 1, {Home, Function, Folders});
        _ -> exit({no_such_refactoring, Operation})
    end.

%% zrule counts characters. Wrangler counts bytes, and a tab as several.
-spec position(file:filename(), pos_integer(), pos_integer()) -> [integer()].
position(File, Line, Column) ->
    {_, Start} = text_before(File, Line, Column),
    [Line, 1 + byte_size(Start) + (?TAB_WIDTH - 1) * length(binary:matches(Start, <<"\t">>))].

%% The size of the earlier lines, and the start of this one.
-spec text_before(file:filename(), pos_integer(), pos_integer()) -> {non_neg_integer(), binary()}.
text_before(File, Line, Column) ->
    {ok, Text} = file:read_file(File),
    {Earlier, [Own | _]} = lists:split(Line - 1, binary:split(Text, <<"\n">>, [global])),
    {iolist_size(Earlier) + length(Earlier), binary_part(Own, 0, byte_size(Own) - byte_size(skip(Column - 1, Own)))}.

-spec skip(Characters :: non_neg_integer(), binary()) -> binary().
skip(Count, Text) when Count =:= 0; Text =:= <<>> -> Text;
skip(Count, <<_/utf8, Rest/binary>>) -> skip(Count - 1, Rest);
skip(Count, <<_, Rest/binary>>) -> skip(Count - 1, Rest).

%% The function that a node names, and the file that defines it. An editor could not start from every such node.
-spec function_of(map(), file:filename(), Includes :: [file:filename()]) -> {file:filename(), {atom(), arity()}}.
function_of(#{<<"file">> := Path, <<"name">> := Name, <<"arity">> := Arity} = Node, Root, Includes) ->
    File = filename:join(Root, characters(Path)),
    {Earlier, Start} = text_before(File, maps:get(<<"line">>, Node), maps:get(<<"column">>, Node)),
    Offset = Earlier + byte_size(Start),
    Nodes = maps:get(nodes, zrule_unit:read(File, Includes, []), []),
    case [Module || #{name_range := {0, Begin, _}, module := Module} <- Nodes, Begin =:= Offset] of
        [Module | _] -> {file_of(binary_to_atom(Module), Root), {binary_to_atom(Name), Arity}};
        [] -> {File, {binary_to_atom(Name), Arity}}
    end;
function_of(_, _, _) -> throw({error, "this is no function"}).

-spec file_of(atom(), file:filename()) -> file:filename().
file_of(Module, Root) ->
    case [File || File <- sources(Root), filename:basename(File) =:= atom_to_list(Module) ++ ".erl"] of
        [File | _] -> File;
        [] -> throw({error, "the module is not among the sources"})
    end.

-spec sources(file:filename()) -> [file:filename()].
sources(Root) -> [filename:join(Root, Path) || Path <- filelib:wildcard("**/*.{erl,hrl}", Root)].

%% Wrangler swaps two arguments at a time. Both lists give the old positions of the arguments from `Slot` on.
-spec reorder([integer()], [integer()], pos_integer(), {file:filename(), {atom(), arity()}, [file:filename()]}) ->
    answer().
reorder([], [], _, _) -> {ok, []};
reorder([Same | Wanted], [Same | Present], Slot, Subject) -> reorder(Wanted, Present, Slot + 1, Subject);
reorder([Next | Wanted], [Displaced | Present], Slot, {File, Function, Folders} = Subject) ->
    case lists:splitwith(fun(Position) -> Position =/= Next end, Present) of
        {Between, [Next | Beyond]} ->
            [First, Second] = [integer_to_list(Position) || Position <- [Slot, Slot + 1 + length(Between)]],
            Swap = fun() -> wrangler_refacs:swap_args(File, Function, First, Second, Folders, command, ?TAB_WIDTH) end,
            case apart(Swap) of
                {ok, _} -> reorder(Wanted, Between ++ [Displaced | Beyond], Slot + 1, Subject);
                Refusal -> Refusal
            end;
        {_, []} -> {error, "the order is no permutation"}
    end;
reorder(_, _, _, _) -> {error, "the order is no permutation"}.

%% Answers Wrangler's questions as a careful user would: only the selection, in all clauses, and it may have effects.
-spec generalised(answer(), file:filename(), [file:filename()]) -> answer().
generalised({unknown_side_effect, {New, Name, Arity, Place, Expression, _, _, _, Log}}, File, Folders) ->
    generalised({multiple_instances, {New, Name, Arity, Place, Expression, true, [], Log}}, File, Folders);
generalised({more_than_one_clause, {New, Name, Arity, Place, Expression, HasEffect, _, _, Log}}, File, Folders) ->
    generalised({multiple_instances, {New, Name, Arity, Place, Expression, HasEffect, [], Log}}, File, Folders);
generalised({multiple_instances, {New, Name, Arity, Place, Expression, HasEffect, _, Log}}, File, Folders) ->
    wrangler_refacs:gen_fun_1(HasEffect, File, New, Name, Arity, Place, Expression, [], Folders, command, ?TAB_WIDTH,
                              Log);
generalised(Answer, _, _) -> Answer.
