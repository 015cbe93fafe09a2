#!/usr/bin/env escript
%%! +S 1 +sbwt none +sbwtdcpu none +sbwtdio none
%% What OTP's own analyses say about Erlang files. It shares no code with zrule's front end.
%%   otp.escript SCRATCH INCLUDE...
%% Each line of stdin is a request with tabs between its words. The answer is such lines, and then an empty one.
-module(otp).
-mode(compile).
-export([main/1]).

-type forms() :: [erl_parse:abstract_form()].

-spec main([string()]) -> ok.
main([Scratch | Includes] = Arguments) ->
    ok = io:setopts([{encoding, unicode}]),
    case io:get_line("") of
        eof -> ok;
        Line ->
            [Request | Files] = string:split(string:chomp(Line), "\t", all),
            Rows = answer(Request, [forms(File, Includes) || File <- Files], Scratch),
            io:put_chars([[[lists:join("\t", [word(Item) || Item <- Row]), "\n"] || Row <- Rows], "\n"]),
            main(Arguments)
    end.

-spec word(atom() | integer()) -> string().
word(Item) -> lists:concat([Item]).

-spec forms(file:filename(), [file:filename()]) -> forms().
forms(File, Includes) ->
    {ok, Forms} = epp:parse_file(File, [{includes, Includes}, {location, {1, 1}}, {source_name, "module.erl"}]),
    Forms.

-spec answer(string(), [forms()], file:filename()) -> [[atom() | integer()]].
answer("variables", [Forms], _) ->
    lists:append([variables(Form) || {function, _, _, _, _} = Form <- epp:interpret_file_attribute(Forms)]);
answer("tokens", [Forms], _) ->
    lists:append([tokens(Form) || {function, _, _, _, _} = Form <- epp:interpret_file_attribute(Forms)]);
answer("calls", [Forms], Scratch) -> calls(Forms, Scratch);
answer("compare", [Old, New], _) -> [[compare(Old, New)]].

%% Each occurrence: its line, column and name, and whether it binds.
-spec variables(erl_parse:abstract_form()) -> [[atom() | integer()]].
variables(Function) ->
    Tree = erl_syntax_lib:annotate_bindings(erl_syntax_lib:map(fun without_fun_name/1, Function), []),
    Add = fun(Node, Rows) ->
        case erl_syntax:type(Node) of
            variable ->
                {Line, Column} = erl_anno:location(erl_syntax:get_pos(Node)),
                Name = erl_syntax:variable_name(Node),
                [[Line, Column, Name, lists:member({bound, [Name]}, erl_syntax:get_ann(Node))] | Rows];
            _ -> Rows
        end
    end,
    erl_syntax_lib:fold(Add, [], Tree).

%% Each operator, number, atom and variable: the line of its clause, its own line and column, its kind and its text.
-spec tokens(erl_parse:abstract_form()) -> [[atom() | integer()]].
tokens({function, _, _, _, Clauses}) ->
    [[erl_anno:line(element(2, Clause)) | Token] || Clause <- Clauses, Token <- tokens_in(Clause)].

-spec tokens_in(term()) -> [[atom() | integer()]].
tokens_in({Kind, {Line, Column}, Value}) when Kind =:= integer; Kind =:= atom; Kind =:= var ->
    [[Line, Column, Kind, Value] || re:run(word(Value), "\\A\\w+\\z", [unicode]) =/= nomatch];
tokens_in({op, {Line, Column}, Operator, Left, Right}) -> [[Line, Column, op, Operator] | tokens_in([Left, Right])];
tokens_in(Tuple) when is_tuple(Tuple) -> tokens_in(tuple_to_list(Tuple));
tokens_in(Parts) when is_list(Parts) -> lists:flatmap(fun tokens_in/1, Parts);
tokens_in(_) -> [].

%% The analysis does not know named funs, so each becomes a fun within a fun that binds the name.
-spec without_fun_name(erl_syntax:syntaxTree()) -> erl_syntax:syntaxTree().
without_fun_name(Node) ->
    case erl_syntax:type(Node) of
        named_fun_expr ->
            Clauses = erl_syntax:named_fun_expr_clauses(Node),
            Names = [erl_syntax:copy_pos(Clause, erl_syntax:named_fun_expr_name(Node)) || Clause <- Clauses],
            erl_syntax:fun_expr([erl_syntax:clause(Names, none, [erl_syntax:fun_expr(Clauses)])]);
        _ -> Node
    end.

%% Each edge of xref's call graph: the caller's name and arity, and the callee's module, name and arity.
-spec calls(forms(), file:filename()) -> [[atom() | integer()]].
calls(Forms, Scratch) ->
    {ok, Module, Beam} = compile:noenv_forms(Forms, [debug_info, no_copt, no_ssa_opt]),
    File = filename:join(Scratch, lists:concat([Module, ".beam"])),
    ok = file:write_file(File, Beam),
    {ok, Xref} = xref:start([{xref_mode, functions}]),
    {ok, _} = xref:add_module(Xref, File, [{builtins, true}, {warnings, false}]),
    {ok, Edges} = xref:q(Xref, "E"),
    xref:stop(Xref),
    [[Caller, CallerArity | tuple_to_list(Callee)] || {{_, Caller, CallerArity}, Callee} <- Edges].

%% A function that is written alike in both is not compiled.
-spec compare(forms(), forms()) -> same | different | rejected.
compare(Old, New) ->
    Pairs = [{One, alike(One, Other)} || {One, Other} <- lists:zip(Old, New), is_needed(One)],
    Unchanged = [Function || {{function, _, _, _, _} = Function, Function} <- Pairs],
    Kept = [Pair || {One, Other} = Pair <- Pairs, One =/= Other orelse not is_function_form(One)],
    {OldPart, NewPart} = lists:unzip(Kept),
    Mentioned = maps:from_keys(atoms(OldPart, []), true),
    Stubs = [stub(Function) || {function, _, Name, _, _} = Function <- Unchanged, is_map_key(Name, Mentioned)],
    {ok, Before} = code(OldPart ++ Stubs),
    case code(NewPart ++ Stubs) of
        {ok, Before} -> same;
        {ok, _} -> different;
        error -> rejected
    end.

-spec is_needed(tuple()) -> boolean().
is_needed({attribute, _, Name, _}) -> not lists:member(Name, [export, spec, deprecated, dialyzer, behaviour, file]);
is_needed(Form) -> is_function_form(Form).

-spec is_function_form(tuple()) -> boolean().
is_function_form(Form) -> element(1, Form) =:= function.

%% The first form, if the two differ only in their places.
-spec alike(erl_parse:abstract_form(), erl_parse:abstract_form()) -> erl_parse:abstract_form().
alike(One, Other) ->
    case One =:= Other orelse bare(One) =:= bare(Other) of
        true -> One;
        false -> Other
    end.

-spec bare(erl_parse:abstract_form()) -> term().
bare(Form) -> erl_parse:map_anno(fun(_) -> erl_anno:new(0) end, Form).

-spec atoms(term(), [atom()]) -> [atom()].
atoms(Atom, Found) when is_atom(Atom) -> [Atom | Found];
atoms(Tuple, Found) when is_tuple(Tuple) -> atoms(tuple_to_list(Tuple), Found);
atoms([Head | Tail], Found) -> atoms(Tail, atoms(Head, Found));
atoms(_, Found) -> Found.

-spec code(forms()) -> {ok, term()} | error.
code(Forms) ->
    case compile:noenv_forms(Forms, [to_asm, export_all, no_line_info]) of
        {ok, _, {_, _, _, Functions, _}} -> {ok, [instructions(Function) || Function <- Functions]};
        error -> error
    end.

%% Without the compiler's comments, and the name that it gives to a fun, which holds that of a named fun's variable.
-spec instructions(tuple()) -> [term()].
instructions({function, _, _, _, Code}) ->
    [Instruction || Instruction <- Code, not is_tuple(Instruction) orelse not is_remark(element(1, Instruction))].

-spec is_remark(atom()) -> boolean().
is_remark(Operation) -> Operation =:= '%' orelse Operation =:= func_info.

-spec stub(erl_parse:abstract_form()) -> erl_parse:abstract_form().
stub({function, Anno, Name, Arity, _}) ->
    Parameters = [{var, Anno, list_to_atom(lists:concat(["P", Position]))} || Position <- lists:seq(1, Arity)],
    Body = {call, Anno, {remote, Anno, {atom, Anno, elsewhere}, {atom, Anno, Name}}, Parameters},
    {function, Anno, Name, Arity, [{clause, Anno, Parameters, [], [Body]}]}.
