%% The types of `-spec`s, in the few forms that values are drawn from.
-module(zrule_types).
-export([signatures/1, unfolded/1, makers/1]).
-export_type([type/0]).

%% A `named` type and a `record` are unfolded on demand, since they may be recursive. A `parameter` stands for what
%% another function takes. `unknown` is a type that no value can be made for.
-type type() ::
    any | atom | float | char | tuple | pid | reference | none | unknown
    | {integer, integer() | none, integer() | none} | {literal, term()} | {tuple, [type()]} | {list, type()}
    | {cons, type(), type()} | {map, [{required | optional, type(), type()}]} | {bits, integer(), integer()}
    | {segments, [{type(), term(), term()}]} | {'fun', arity(), type()} | {union, [type()]}
    | {named, module(), atom(), [type()]} | {record, module(), atom(), [{atom(), type()}]}
    | {parameter, mfa(), pos_integer(), type()}.

-type scope() :: {module(), #{atom() => {written, tuple()} | {given, type()}}}.

%% The types of the parameters, for each clause of the old version's spec.
-spec signatures(mfa()) -> [[type()]].
signatures({Module, Name, Arity}) ->
    [signature(Module, Clause, #{}) || {attribute, _, spec, {Key, Clauses}} <- declarations(Module),
                                       Key =:= {Name, Arity} orelse Key =:= {Module, Name, Arity}, Clause <- Clauses].

-spec signature(module(), tuple(), map()) -> [type()].
signature(Module, {type, _, bounded_fun, [Fun, Constraints]}, Given) ->
    Bounds = [{Name, {written, Type}} || {type, _, constraint, [_, [{var, _, Name}, Type]]} <- Constraints],
    signature(Module, Fun, maps:merge(maps:from_list(Bounds), Given));
signature(Module, {type, _, 'fun', [{type, _, product, Parameters}, _]}, Bounds) ->
    [type(Parameter, {Module, Bounds}) || Parameter <- Parameters].

%% For an opaque type, the exported functions that return it, with the types of their parameters.
-spec makers(type()) -> [{mfa(), [type()]}].
makers({named, Module, Name, Arguments}) ->
    Declarations = declarations(Module),
    IsOpaque = [] =/= [Name || {attribute, _, opaque, {Declared, _, _}} <- Declarations, Declared =:= Name],
    Exports = lists:append([Listed || IsOpaque, {attribute, _, export, Listed} <- Declarations]),
    [{{Module, Maker, Arity}, signature(Module, Clause, given(Variables, Arguments))}
     || IsOpaque, {attribute, _, spec, {{Maker, Arity} = Key, Clauses}} <- Declarations, lists:member(Key, Exports),
        Clause <- Clauses, {user_type, _, Made, Variables} <- [result(Clause)], Made =:= Name];
makers(_) -> [].

-spec result(tuple()) -> tuple().
result({type, _, bounded_fun, [Fun, Constraints]}) ->
    Result = result(Fun),
    hd([Type || {var, _, Name} <- [Result], {type, _, constraint, [_, [{var, _, Bound}, Type]]} <- Constraints,
                Bound =:= Name] ++ [Result]);
result({type, _, 'fun', [_, {ann_type, _, [_, Result]}]}) -> Result;
result({type, _, 'fun', [_, Result]}) -> Result.

-spec given([tuple()], [type()]) -> #{atom() => {given, type()}}.
given([{var, _, Name} | Variables], [Type | Types]) when Name =/= '_' ->
    (given(Variables, Types))#{Name => {given, Type}};
given([_ | Variables], [_ | Types]) -> given(Variables, Types);
given(_, _) -> #{}.

-spec declarations(module()) -> [tuple()].
declarations(Module) ->
    zrule_memo:once({?MODULE, Module}, fun() -> [Form || {attribute, _, _, _} = Form <- forms(Module)] end).

-spec forms(module()) -> [tuple()].
forms(Module) ->
    case zrule_sides:unit(old, Module) of
        #{forms := Forms} -> Forms;
        none ->
            try
                {_, Beam, _} = code:get_object_code(Module),
                {ok, {_, [{abstract_code, {_, Forms}}]}} = beam_lib:chunks(Beam, [abstract_code]),
                Forms
            catch
                error:_ -> []
            end
    end.

-spec unfolded(type()) -> type().
unfolded({named, Module, Name, Arguments}) ->
    case [{Type, Parameters} || {attribute, _, Kind, {Declared, Type, Parameters}} <- declarations(Module),
                                Kind =:= type orelse Kind =:= opaque, Declared =:= Name,
                                length(Parameters) =:= length(Arguments)] of
        [{Type, Parameters} | _] -> type(Type, {Module, given(Parameters, Arguments)});
        [] when Name =:= iolist -> {list, {union, [{integer, 0, 255}, {bits, 0, 8}, {named, erlang, iolist, []}]}};
        [] -> unknown
    end;
unfolded({record, Module, Name, Narrowed}) ->
    Field = fun({typed_record_field, Untyped, Type}) -> {element(3, element(3, Untyped)), type(Type, {Module, #{}})};
               (Untyped) -> {element(3, element(3, Untyped)), any}
            end,
    Fields = [Field(Each) || {attribute, _, record, {Declared, All}} <- declarations(Module), Declared =:= Name,
                             Each <- All],
    {tuple, [{literal, Name} | [proplists:get_value(Key, Narrowed, Type) || {Key, Type} <- Fields]]};
unfolded(Type) -> Type.

-spec type(tuple(), scope()) -> type().
type({ann_type, _, [_, Type]}, Scope) -> type(Type, Scope);
type({var, _, Name}, {Module, Bounds}) ->
    case Bounds of
        %% A bound may mention its own variable.
        #{Name := {written, Type}} -> type(Type, {Module, Bounds#{Name := {given, none}}});
        #{Name := {given, Type}} -> Type;
        _ -> any
    end;
type({atom, _, Atom}, _) -> {literal, Atom};
type({user_type, _, Name, Arguments}, {Module, _} = Scope) -> {named, Module, Name, types(Arguments, Scope)};
type({remote_type, _, [{atom, _, Module}, {atom, _, Name}, Arguments]}, Scope) ->
    {named, Module, Name, types(Arguments, Scope)};
type({type, _, range, [Low, High]}, _) -> {integer, number(Low), number(High)};
type({type, _, binary, [Base, Unit]}, _) -> {bits, number(Base), number(Unit)};
type({type, _, tuple, any}, _) -> tuple;
type({type, _, map, any}, _) -> {map, [{optional, any, any}]};
type({type, _, map, Fields}, Scope) ->
    {map, [{if Kind =:= map_field_exact -> required; true -> optional end, type(Key, Scope), type(Value, Scope)}
           || {type, _, Kind, [Key, Value]} <- Fields]};
type({type, _, 'fun', [{type, _, product, Parameters}, Result]}, Scope) ->
    {'fun', length(Parameters), type(Result, Scope)};
type({type, _, 'fun', [_, Result]}, Scope) -> {'fun', 1, type(Result, Scope)};
type({type, _, record, [{atom, _, Name} | Fields]}, {Module, _} = Scope) ->
    {record, Module, Name, [{Key, type(Type, Scope)} || {type, _, field_type, [{atom, _, Key}, Type]} <- Fields]};
type({type, _, Name, Arguments}, Scope) -> builtin(Name, types(Arguments, Scope));
type(Number, _) -> {integer, number(Number), number(Number)}.

-spec types([tuple()], scope()) -> [type()].
types(Types, Scope) -> [type(Type, Scope) || Type <- Types].

-spec number(tuple()) -> integer().
number(Expression) -> element(2, erl_eval:expr(Expression, [])).

-spec builtin(atom(), [type()]) -> type().
builtin(union, Types) -> {union, Types};
builtin(tuple, Types) -> {tuple, Types};
builtin(List, Types) when List =:= list; List =:= maybe_improper_list -> {list, hd(Types ++ [any])};
builtin(List, Types) when List =:= nonempty_list; List =:= nonempty_maybe_improper_list ->
    {cons, hd(Types ++ [any]), builtin(list, Types)};
builtin(nonempty_improper_list, [Item, Tail]) -> {cons, Item, Tail};
builtin(Name, _) ->
    Integer = {integer, none, none},
    Byte = {integer, 0, 255},
    Iolist = {named, erlang, iolist, []},
    maps:get(Name, #{
        any => any, term => any, atom => atom, module => atom, node => atom, float => float, char => char, pid => pid,
        reference => reference, none => none, no_return => none, integer => Integer, byte => Byte, arity => Byte,
        non_neg_integer => {integer, 0, none}, pos_integer => {integer, 1, none}, neg_integer => {integer, none, -1},
        number => {union, [Integer, Integer, float]}, boolean => {union, [{literal, false}, {literal, true}]},
        nil => {literal, []}, string => {list, char}, nonempty_string => {cons, char, {list, char}},
        binary => {bits, 0, 8}, nonempty_binary => {bits, 8, 8}, bitstring => {bits, 0, 1},
        nonempty_bitstring => {bits, 1, 1}, iolist => Iolist, iodata => {union, [{bits, 0, 8}, Iolist]},
        function => {'fun', 1, any}, 'fun' => {'fun', 1, any}, mfa => {tuple, [atom, atom, Byte]},
        timeout => {union, [{integer, 0, none}, {literal, infinity}]}, identifier => {union, [pid, reference]}
    }, unknown).
