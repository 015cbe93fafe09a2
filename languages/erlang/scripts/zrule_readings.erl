%% Reads two versions of some modules as the compiler does, but for what tells only where the code stands.
-module(zrule_readings).
-export([both/4]).
-export_type([reading/0]).

-type reading() :: {module(), string(), [tuple()]}.

%% More lines than any file has.
-define(SHIFT, 100_000_000).

-spec both([string()], [string()], [tuple()], string()) -> {ok, [reading()], [reading()]} | {error, [map()]}.
both(Old, New, Options, Scratch) ->
    Before = [preprocessed(Path, Options) || Path <- Old],
    After = [preprocessed(Path, Options) || Path <- New],
    case [Problem || {error, Problems} <- Before ++ After, Problem <- Problems] ++ twins(Before) ++ twins(After) of
        [] -> {ok, Before, under_old_name(Before, After, Scratch, Options)};
        Problems -> {error, lists:uniq(Problems)}
    end.

-spec preprocessed(string(), [tuple()]) -> reading() | {error, [map()]}.
preprocessed(Path, Options) ->
    case parsed(Path, Options, 1) of
        {ok, Parsed} -> checked(Path, Parsed, Options);
        {error, Why} -> {error, [in_file(Path, zrule_problems:from_error_info(0, {none, file, Why}))]}
    end.

%% The compiler itself would read only a file whose name ends in `.erl`.
-spec parsed(string(), [tuple()], pos_integer()) -> {ok, [tuple()]} | {error, term()}.
parsed(Path, Options, FirstLine) ->
    epp:parse_file(Path, [{includes, [".", filename:dirname(Path) | [Folder || {i, Folder} <- Options]]},
                          {macros, [{Name, Value} || {d, Name, Value} <- Options]}, {location, {FirstLine, 1}}]).

-spec checked(string(), [tuple()], [tuple()]) -> reading() | {error, [map()]}.
checked(Path, Parsed, Options) ->
    case compile:noenv_forms(Parsed, [binary, to_pp, return_errors, {source, Path} | Options]) of
        {ok, _, Forms} ->
            Module = hd([Name || {attribute, _, module, Name} <- Forms]),
            {Module, Path, without_places(Module, Path, Forms, Options)};
        {error, Errors, Warnings} ->
            Reports = if Errors =:= [] -> Warnings; true -> Errors end,
            %% This tells more of a wrong encoding than the compiler does.
            case zrule_text:read(Path, 0) of
                {error, Problem} -> {error, [in_file(Path, Problem)]};
                {ok, _} ->
                    {error, [in_file(File, zrule_problems:from_error_info(0, Info))
                             || {File, Infos} <- Reports, Info <- Infos]}
            end
    end.

%% The two versions cannot be in one file, and most changes move lines, so `?FILE` and `?LINE` are no difference.
-spec without_places(module(), string(), [tuple()], [tuple()]) -> [tuple()].
without_places(Module, Path, Forms, Options) ->
    Lines = case own_lines(Forms) of [] -> []; _ -> line_macros(Path, Options) end,
    Unplace = fun({string, At, File}) when File =:= Path -> {string, At, atom_to_list(Module) ++ ".erl"};
                 ({integer, At, Value} = Integer) ->
                     case lists:member({Value, erl_anno:column(At)}, Lines) andalso erl_anno:line(At) =:= Value of
                         true -> {integer, At, 0};
                         false -> Integer
                     end;
                 (Other) -> Other
              end,
    [case is_code(Form) of true -> zrule_trees:map(Unplace, Form); false -> Form end || Form <- Forms].

-spec is_code(tuple()) -> boolean().
is_code({function, _, _, _, _}) -> true;
is_code({attribute, _, record, _}) -> true;
is_code(_) -> false.

%% The places of the integers that equal the number of their line.
-spec own_lines([tuple()]) -> [{integer(), integer() | undefined}].
own_lines(Forms) ->
    Code = [Form || Form <- Forms, is_code(Form)],
    [{Value, erl_anno:column(At)} || {integer, At, Value} <- zrule_trees:parts(Code), erl_anno:line(At) =:= Value].

%% A literal may equal its line by chance, but only `?LINE` still does when the lines are counted from elsewhere.
-spec line_macros(string(), [tuple()]) -> [{integer(), integer() | undefined}].
line_macros(Path, Options) ->
    {ok, Forms} = parsed(Path, Options, ?SHIFT + 1),
    [{Line - ?SHIFT, Column} || {Line, Column} <- own_lines(Forms), Line > ?SHIFT].

-spec in_file(string(), map()) -> map().
in_file(File, Problem) -> Problem#{file => unicode:characters_to_binary(File)}.

-spec twins([reading() | {error, [map()]}]) -> [map()].
twins(Readings) ->
    [in_file(Second, zrule_problems:at(error, 0, 1, zrule_problems:text("~ts is module ~tw too", [First, Module])))
     || {Module, First, _} <- Readings, {Same, Second, _} <- Readings, Module =:= Same, First < Second].

%% Two single modules correspond whatever they are called. The new one is read again, so that `?MODULE` agrees.
-spec under_old_name([reading()], [reading()], string(), [tuple()]) -> [reading()].
under_old_name([{Old, _, _}], [{New, Path, Forms}], Scratch, Options) when Old =/= New ->
    {ok, Text} = file:read_file(Path),
    Copy = filename:join(Scratch, "renamed.erl"),
    Parts = re:split(Text, "^\\s*\\K-\\s*module\\s*\\([^)]*\\)", [multiline, {parts, 2}]),
    ok = file:write_file(Copy, lists:join(zrule_problems:text("-module(~tw)", [Old]), Parts)),
    Reread =
        case preprocessed(Copy, [{i, filename:dirname(Path)} | Options]) of
            {Old, _, Renamed} -> Renamed;
            _ -> Forms
        end,
    Move = fun({remote, At, {atom, _, Module}, Name}) when Module =:= New -> {remote, At, {atom, At, Old}, Name};
              ({function, {atom, At, Module}, Name, Arity}) when Module =:= New ->
                  {function, {atom, At, Old}, Name, Arity};
              ({attribute, At, file, {File, Line}}) when File =:= Copy -> {attribute, At, file, {Path, Line}};
              (Other) -> Other
           end,
    [{Old, Path, zrule_trees:map(Move, Reread)}];
under_old_name(_, After, _, _) -> After.
