%% Which tokens and bytes a phrase covers. The parser notes only one token of each.
-module(zrule_spans).
-export([nesting/1, partners/1, index/1, token/2, partner/2, span/2, arguments_bracket/2, items/2]).
-export([range/2, range_beside/3, is_one_passage/3]).

-include("zrule.hrl").

-import(zrule_text, [category/1]).

%% What the first of the tokens does.
-spec nesting([#token{}, ...]) -> {opens | closes, bracket | block} | none.
nesting([Token | Rest]) ->
    case category(Token) of
        Mark when Mark =:= '('; Mark =:= '['; Mark =:= '{'; Mark =:= '<<' -> {opens, bracket};
        Mark when Mark =:= ')'; Mark =:= ']'; Mark =:= '}'; Mark =:= '>>' -> {closes, bracket};
        Word when Word =:= 'begin'; Word =:= 'if'; Word =:= 'case'; Word =:= 'receive'; Word =:= 'try';
                  Word =:= 'maybe' ->
            {opens, block};
        'end' -> {closes, block};
        'fun' ->
            case [category(Next) || Next <- lists:sublist(Rest, 2)] of
                ['(' | _] -> {opens, block};
                [var, '('] -> {opens, block};
                _ -> none
            end;
        _ -> none
    end.

%% Brackets and blocks are matched apart, since a fun type has no `end`.
-spec partners([#token{}]) -> #{index() => index()}.
partners(Tokens) -> maps:from_list(pairs(Tokens, 1, #{bracket => [], block => []})).

-spec pairs([#token{}], index(), #{bracket | block => [index()]}) -> [{index(), index()}].
pairs([], _, _) -> [];
pairs([_ | Rest] = Tokens, Index, Open) ->
    case nesting(Tokens) of
        {opens, Sort} -> pairs(Rest, Index + 1, Open#{Sort := [Index | maps:get(Sort, Open)]});
        {closes, Sort} ->
            [Opener | Outer] = maps:get(Sort, Open),
            [{Opener, Index} | pairs(Rest, Index + 1, Open#{Sort := Outer})];
        none -> pairs(Rest, Index + 1, Open)
    end.

-spec index(tuple()) -> index().
index(Phrase) -> erl_anno:line(element(2, Phrase)).

-spec token(index(), #form{}) -> #token{}.
token(Index, #form{tokens = Tokens}) -> element(Index, Tokens).

-spec partner(index(), #form{}) -> index().
partner(Index, #form{partners = Partners}) -> maps:get(Index, Partners).

%% Of an expression or a pattern, without any parentheses around it.
-spec span(tuple(), #form{}) -> span().
span({op, _, _, Left, Right}, Form) -> joined(Left, Right, Form);
span({Kind, _, Left, Right}, Form) when Kind =:= match; Kind =:= maybe_match; Kind =:= remote ->
    joined(Left, Right, Form);
span({op, _, _, Operand} = Phrase, Form) -> {index(Phrase), last(Operand, Form)};
span({'catch', _, Operand} = Phrase, Form) -> {index(Phrase), last(Operand, Form)};
span({call, _, Callee, _}, Form) ->
    {First, Last} = operand(Callee, Form),
    {First, partner(Last + 1, Form)};
span({map, _, _} = Phrase, Form) -> {index(Phrase), partner(index(Phrase) + 1, Form)};
span({map, _, Base, _}, Form) ->
    {First, Last} = operand(Base, Form),
    {First, partner(Last + 2, Form)};
span({record, _, _, _} = Phrase, Form) -> {index(Phrase), partner(index(Phrase) + 2, Form)};
span({record, _, Base, _, _}, Form) ->
    {First, Last} = operand(Base, Form),
    {First, partner(Last + 3, Form)};
span({record_index, _, _, Field} = Phrase, _) -> {index(Phrase), index(Field)};
span({record_field, _, Base, _, Field}, Form) -> joined(Base, Field, Form);
span({'fun', _, {function, _, _}} = Phrase, _) -> {index(Phrase), index(Phrase) + 3};
span({'fun', _, {function, _, _, Arity}} = Phrase, _) -> {index(Phrase), index(Arity)};
span({string, _, _} = Phrase, Form) -> {index(Phrase), last_string(index(Phrase), Form)};
span(Phrase, #form{partners = Partners}) -> {index(Phrase), maps:get(index(Phrase), Partners, index(Phrase))}.

-spec joined(tuple(), tuple(), #form{}) -> span().
joined(Left, Right, Form) -> {element(1, operand(Left, Form)), last(Right, Form)}.

-spec last(tuple(), #form{}) -> index().
last(Phrase, Form) -> element(2, operand(Phrase, Form)).

-spec operand(tuple(), #form{}) -> span().
operand(Phrase, Form) -> with_parentheses(span(Phrase, Form), Form).

-spec with_parentheses(span(), #form{}) -> span().
with_parentheses({First, Last} = Span, Form) ->
    case is_in_parentheses(Span, Form) of
        true -> with_parentheses({First - 1, Last + 1}, Form);
        false -> Span
    end.

-spec is_in_parentheses(span(), #form{}) -> boolean().
is_in_parentheses({First, Last}, #form{partners = Partners} = Form) ->
    maps:get(First - 1, Partners, none) =:= Last + 1 andalso category(token(First - 1, Form)) =:= '('.

-spec last_string(index(), #form{}) -> index().
last_string(Index, Form) ->
    case category(token(Index + 1, Form)) of
        string -> last_string(Index + 1, Form);
        _ -> Index
    end.

-spec arguments_bracket(Callee :: tuple(), #form{}) -> index().
arguments_bracket(Callee, Form) -> last(Callee, Form) + 1.

%% What the commas between a bracket and its partner separate.
-spec items(index(), #form{}) -> [span()].
items(Bracket, Form) -> items(Bracket + 1, Bracket + 1, partner(Bracket, Form), Form).

-spec items(index(), index(), index(), #form{}) -> [span()].
items(Closer, Closer, Closer, _) -> [];
items(First, Closer, Closer, _) -> [{First, Closer - 1}];
items(First, Index, Closer, #form{partners = Partners} = Form) ->
    case category(token(Index, Form)) of
        ',' -> [{First, Index - 1} | items(Index + 1, Index + 1, Closer, Form)];
        _ -> items(First, maps:get(Index, Partners, Index) + 1, Closer, Form)
    end.

%% The outermost text that spells just these tokens: a macro's call rather than its body.
-spec range(span(), #form{}) -> range() | none.
range(Span, Form) ->
    case readings(Span, Form) of
        [] -> none;
        Readings -> element(2, lists:last(Readings))
    end.

%% The text that spells an argument in the passage where its bracket is written. A macro's call stands for its whole
%% body, with any parentheses.
-spec range_beside(span(), Bracket :: index(), #form{}) -> range() | none.
range_beside({First, Last} = Span, Bracket, Form) ->
    case lists:keyfind(passage(Bracket, Form), 1, readings(Span, Form)) of
        {_, Range} -> Range;
        false when First - 1 =:= Bracket -> none;
        false ->
            case is_in_parentheses(Span, Form) of
                true -> range_beside({First - 1, Last + 1}, Bracket, Form);
                false -> none
            end
    end.

-spec is_one_passage(index(), index(), #form{}) -> boolean().
is_one_passage(Index, Neighbour, Form) -> passage(Index, Form) =:= passage(Neighbour, Form).

-spec passage(index(), #form{}) -> term().
passage(Index, Form) ->
    case token(Index, Form) of
        #token{spelt = {_, _, _}, starts = [{Passage, _, _} | _]} -> Passage;
        _ -> none
    end.

-spec readings(span(), #form{}) -> [{Passage :: term(), range()}].
readings({First, Last}, Form) ->
    [{Passage, {File, Begin, End}}
     || {Passage, File, Begin} <- (token(First, Form))#token.starts,
        {Other, _, End} <- (token(Last, Form))#token.ends,
        Other =:= Passage].
