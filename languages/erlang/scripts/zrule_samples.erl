%% Makes well-typed arguments, as expressions, from a tape of choices. Any tape gives such arguments, and smaller
%% choices give simpler ones, so shrinking the tape never leaves the types.
-module(zrule_samples).
-export([arguments/2]).
-export_type([source/0, tape/0]).

-type tape() :: [non_neg_integer()].
%% `integers` and `atoms` are the literals of the code, around which its behaviour changes.
-type source() :: #{function := mfa(), integers := [integer()], atoms := [atom()], atom() => term()}.

-define(AT, erl_anno:new(0)).
-define(DEPTH, 5).
-define(MAX_CHOICES, 3000).
-define(MAX_NESTED_MAKERS, 4).
%% The size at which lists are long enough to make tables grow and trees rebalance.
-define(LARGE, 4).

%% From a seed, or a tape that is continued with zeros. It also gives the choices that were made.
-spec arguments(source(), {seed, integer()} | tape()) -> {[tuple()], tape()} | none.
arguments(#{function := Function} = Source, Choices) ->
    put(?MODULE, {case Choices of {seed, Seed} -> rand:seed_s(exsss, Seed); Tape -> Tape end, [], 0}),
    %% Values of one call are of one kind, and often few, so that they are often equal.
    Style = Source#{size => pick([0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3, ?LARGE]), kind => draw(8)},
    try
        Arguments = [value(Type, ?DEPTH, Style) || Type <- pick(zrule_guesses:signatures(Function))],
        {Arguments, lists:reverse(element(2, get(?MODULE)))}
    catch
        throw:no_value -> none
    end.

-spec draw(pos_integer()) -> non_neg_integer().
draw(Count) ->
    {Choices, Made, Length} = get(?MODULE),
    _ = Length < ?MAX_CHOICES orelse throw(no_value),
    {Choice, Rest} =
        case Choices of
            [] -> {0, []};
            [Next | Later] -> {min(Next, Count - 1), Later};
            Random ->
                {Number, Next} = rand:uniform_s(Count, Random),
                {Number - 1, Next}
        end,
    put(?MODULE, {Rest, [Choice | Made], Length + 1}),
    Choice.

-spec pick([Item]) -> Item.
pick([]) -> throw(no_value);
pick([Only]) -> Only;
pick(Items) -> lists:nth(draw(length(Items)) + 1, Items).

-spec value(zrule_types:type(), integer(), source()) -> tuple().
value(_, Depth, _) when Depth < -2 * ?DEPTH -> throw(no_value);
value(any, Depth, Style) -> value(some_type(Depth, Style), Depth - 1, Style);
value({literal, Term}, _, _) -> erl_parse:abstract(Term);
value({integer, Low, High}, _, Style) -> erl_parse:abstract(integer(Low, High, Style), [{encoding, none}]);
value(char, _, Style) -> {integer, ?AT, char(Style)};
value(float, _, Style) -> erl_parse:abstract(near_zero(Style) + pick([0.0, 0.0, 0.5, 0.1]));
value(atom, _, #{atoms := Atoms}) -> {atom, ?AT, pick(pick([[a, b, c], [false, true, undefined | Atoms]]))};
value(pid, _, _) -> {var, ?AT, 'Pid'};
value(reference, _, _) -> {call, ?AT, {atom, ?AT, make_ref}, []};
value(tuple, Depth, Style) -> value({tuple, lists:duplicate(pick([2, 2, 2, 1, 3, 3, 0]), any)}, min(Depth, 1), Style);
value({tuple, Types}, Depth, Style) -> {tuple, ?AT, [value(Type, Depth - 1, Style) || Type <- Types]};
value({list, char}, Depth, Style) -> {string, ?AT, some(fun() -> char(Style) end, Depth, Style)};
value({list, Type}, Depth, Style) -> zrule_trees:list(some(fun() -> value(Type, Depth - 2, Style) end, Depth, Style));
value({cons, Head, Tail}, Depth, Style) ->
    First = value(Head, Depth - 1, Style),
    {cons, ?AT, First, value(Tail, Depth, Style)};
value({map, Fields}, Depth, Style) ->
    Entry = fun(Key, Value) ->
        Made = value(Key, Depth - 2, Style),
        {map_field_assoc, ?AT, Made, value(Value, Depth - 2, Style)}
    end,
    Optional = [some(fun() -> Entry(Key, Value) end, Depth, Style) || {optional, Key, Value} <- Fields],
    {map, ?AT, lists:append(Optional) ++ [Entry(Key, Value) || {required, Key, Value} <- Fields]};
value({bits, 0, 8}, Depth, Style) ->
    Text = unicode:characters_to_binary(some(fun() -> char(Style) end, max(Depth, 1), Style)),
    erl_parse:abstract(<<Text/binary, (pick([<<>>, <<>>, <<>>, <<>>, <<>>, <<>>, <<0>>, <<255>>]))/binary>>);
value({bits, Base, Unit}, Depth, Style) ->
    Size = Base + Unit * length(some(fun() -> unit end, max(Depth, 1), Style)),
    <<Bits:Size/bits, _/bits>> = <<<<(draw(256))>> || _ <- lists:seq(0, Size div 8)>>,
    erl_parse:abstract(Bits);
value({segments, Segments}, Depth, Style) ->
    {bin, ?AT, [{bin_element, ?AT, value(Type, Depth, Style), Size, Kind} || {Type, Size, Kind} <- Segments]};
value({'fun', Arity, Result}, Depth, Style) ->
    Parameters = [{var, ?AT, list_to_atom([$X | integer_to_list(N)])} || N <- lists:seq(1, Arity)],
    {'fun', ?AT, {clauses, [{clause, ?AT, Parameters, [], [fun_body(Parameters, Result, Depth - 1, Style)]}]}};
value({union, Types}, Depth, Style) ->
    Flat = [Type || Type <- Types, is_atom(Type) orelse lists:member(element(1, Type), [literal, integer, list, bits])],
    value(pick(if Depth =< 0, Flat =/= [] -> Flat; true -> Types end -- [none, unknown]), Depth, Style);
value({parameter, Function, N, Default}, Depth, Style) ->
    case Depth > 0 andalso zrule_guesses:signatures(Function) of
        [_ | _] = Signatures ->
            Type = lists:nth(N, pick(Signatures)),
            value(if Type =:= any -> Default; true -> Type end, Depth - draw(2), Style);
        _ -> value(Default, Depth, Style)
    end;
value(Type, _, _) when Type =:= none; Type =:= unknown -> throw(no_value);
value(Named, Depth, Style) ->
    %% A name alone makes nothing deeper, but one that stands for itself must end too.
    _ = draw(1),
    case makers(Named) of
        [] -> value(zrule_types:unfolded(Named), Depth, Style);
        Makers -> made(Named, Makers, Depth, Style)
    end.

%% An opaque type has invariants that its definition does not tell, so its values come from its module's functions.
-spec made(zrule_types:type(), [{mfa(), [zrule_types:type()]}], integer(), source()) -> tuple().
made(_, _, _, #{makers := ?MAX_NESTED_MAKERS}) -> throw(no_value);
made({named, Module, Name, _}, Makers, Depth, Outer) ->
    Style = maps:update_with(makers, fun(Count) -> Count + 1 end, 1, Outer),
    Needs = fun({_, Types}) ->
        lists:member({Module, Name}, [{Home, Used} || {named, Home, Used, _} <- zrule_trees:parts(Types)])
    end,
    {Steps, Starts} = lists:partition(Needs, Makers),
    Filled = [Start || {_, [_ | _]} = Start <- Starts],
    {Kind, Inner} = pick([{Starts, Depth} || Starts =/= []] ++ [{Filled, Depth} || Filled =/= []]
                         ++ [{Steps, Depth - 1} || Steps =/= [], Depth > ?DEPTH - 3]),
    {{_, Maker, _}, Types} = pick(Kind),
    zrule_trees:call(Module, Maker, [value(Type, Inner, Style) || Type <- Types]).

%% Each version makes its own arguments, so a maker must be called in the same way in both.
-spec makers(zrule_types:type()) -> [{mfa(), [zrule_types:type()]}].
makers(Type) ->
    IsShared = fun({Module, _, Arity} = Maker) ->
        case zrule_sides:unit(old, Module) of
            none -> zrule_safety:treatment(Maker) =:= direct;
            _ -> zrule_sides:is_exported(new, Maker) andalso (Arity < 2 orelse zrule_outline:is_unchanged(Maker))
        end
    end,
    Find = fun() -> [Found || {Maker, _} = Found <- zrule_types:makers(Type), IsShared(Maker)] end,
    zrule_memo:once({?MODULE, Type}, Find).

-spec some_type(integer(), source()) -> zrule_types:type().
some_type(Depth, #{kind := Kind}) ->
    Integer = {integer, none, none},
    if
        Kind < 3 -> Integer;
        Kind =:= 3 -> pick([Integer, float]);
        Kind =:= 4 -> atom;
        Depth =< 0 -> pick([Integer, Integer, atom, float]);
        Kind =:= 5 -> {tuple, [Integer, atom]};
        true ->
            pick([Integer, atom, float, tuple, {list, any}, {list, char}, {bits, 0, 8}, {map, [{optional, any, any}]}])
    end.

%% Each item follows a choice of its own, so that cutting a piece from the tape drops an item.
-spec some(fun(() -> Item), integer(), source()) -> [Item].
some(Make, Depth, #{size := Size} = Style) ->
    Odds = element(Size + 1, if Depth >= ?DEPTH - 1 -> {2, 4, 6, 8, 60}; true -> {2, 2, 3, 3, 2} end),
    case Depth > 0 andalso draw(Odds) > 0 of
        true ->
            try Make() of
                Item -> [Item | some(Make, Depth, Style)]
            catch
                throw:no_value -> []
            end;
        false -> []
    end.

-spec near_zero(source()) -> integer().
near_zero(#{size := Size}) ->
    Magnitude = draw(element(Size + 1, {3, 4, 8, 24, 400})),
    pick([Magnitude, Magnitude, Magnitude, -Magnitude]).

-spec integer(integer() | none, integer() | none, source()) -> integer().
integer(Low, High, #{integers := Literals} = Style) ->
    Wanted =
        case draw(16) of
            Way when Way < 12 -> near_zero(Style);
            Way when Way < 15 -> pick([0 | Literals]) + pick([0, 1, -1]);
            _ -> draw(pick([100, 1000, 5000])) * pick([1, -1])
        end,
    if
        (Low =:= none orelse Low =< Wanted), (High =:= none orelse Wanted =< High) -> Wanted;
        High =:= none -> Low + abs(Wanted);
        Low =:= none -> High - abs(Wanted);
        true -> Low + draw(High - Low + 1)
    end.

-spec char(source()) -> char().
char(#{kind := Kind, integers := Literals}) ->
    Written = [Char || Literal <- Literals, Char <- [Literal, Literal - 1, Literal + 1], 0 =< Char, Char < 16#D800],
    %% Letters with unusual cases, a combining mark, a joiner, and characters of two to four bytes.
    Unusual = [16#E5, 16#DF, 16#130, 16#1C6, 16#3A3, 16#301, 16#200D, 16#1100, 16#1F600],
    Alphabets = ["ab", "ab ", "aAbB zZ", "0123456789-+.e", " \t\r\na", [$a | Written], [$a | Unusual]],
    pick(if Kind < length(Alphabets) -> pick([lists:nth(Kind + 1, Alphabets), lists:nth(Kind + 1, Alphabets), "ab"]);
            true -> pick(Alphabets)
         end).

%% A pure function of the arguments: a constant, an order, the arguments themselves, or a table under a hash.
-spec fun_body([tuple()], zrule_types:type(), integer(), source()) -> tuple().
fun_body(Parameters, Result, Depth, Style) ->
    Boolean = {union, [{literal, false}, {literal, true}]},
    case {draw(4), Parameters, Result} of
        {0, _, _} -> value(Result, Depth, Style);
        {Way, [First, Second], _} when Result =:= Boolean, Way < 3; Result =:= any, Way =:= 2 ->
            {op, ?AT, pick(['=<', '>=']), First, Second};
        {1, _, any} -> {tuple, ?AT, Parameters};
        _ ->
            Type = if Result =:= any -> pick([any, Boolean]); true -> Result end,
            Hash = zrule_trees:call(erlang, phash2, [{tuple, ?AT, Parameters}, {integer, ?AT, 3}]),
            Table = {tuple, ?AT, [value(Type, Depth, Style) || _ <- [1, 2, 3]]},
            {call, ?AT, {atom, ?AT, element}, [{op, ?AT, '+', Hash, {integer, ?AT, 1}}, Table]}
    end.
