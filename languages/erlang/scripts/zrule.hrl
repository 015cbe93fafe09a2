%% The records that the modules of the front end share. docs/erlang.md has the conventions that they follow.

-type id() :: non_neg_integer().
-type index() :: pos_integer(). % of a token in its form. The annotations of a parsed form are such indices
-type span() :: {First :: index(), Last :: index()}.
-type range() :: {File :: id(), Begin :: non_neg_integer(), End :: non_neg_integer()}. % in bytes

%% A passage is one reading of a stretch of text: a form, or one expansion of a macro's body or argument.
-type edge() :: {Passage :: term(), File :: id(), Offset :: non_neg_integer()}.

-record(token, {
    scanned :: erl_scan:token() | computed, % only the preprocessor knows the value of ?LINE and its like
    spelt = none :: range() | none,
    starts = [] :: [edge()], % where it starts, then each parameter and macro call that it starts, outwards
    ends = [] :: [edge()],
    is_expanded = false :: boolean(), % it comes from a macro's body or argument
    is_in_body = false :: boolean(),
    is_quoted = false :: boolean(), % ??X also makes a string of it
    reads = nothing :: nothing | module | function
}).

-record(form, {
    tree :: erl_parse:abstract_form(),
    tokens :: tuple(), % of #token{}
    partners :: #{index() => index()}, % what closes each bracket and block
    file :: id(),
    dropped = [] :: [#token{}] % arguments that their macros ignore
}).

%% Where the walk stands.
-record(at, {
    scope = 0 :: id(),
    whole = none :: id() | none,
    slot = none :: {pos_integer(), Name :: index(), Bracket :: index()} | none,
    is_restricted = false :: boolean(),
    rigid = [] :: [tuple()], % phrases that are restricted, though their parts are not
    clause = 0 :: id(), % the scope of the function clause
    routine = none :: id() | none % the function or record default that runs this code. A fun's code has none
}).

%% A variable's binding sites so far, and the scope that they have leaked into with the step before their branches.
-type binding() :: {Sites :: [id(), ...], {Home :: id(), Step :: pos_integer()} | unleaked}.

%% What the walk has gathered.
-record(walk, {
    form :: #form{} | undefined,
    module :: atom(),
    defined = #{} :: #{{atom(), arity()} => true},
    imported = #{} :: #{{atom(), arity()} => atom()},
    records = [] :: [erl_parse:abstract_form()],
    defaults = #{} :: #{Record :: atom() => [{Field :: atom(), Routine :: id()}]},
    nodes = #{} :: #{id() => map()},
    scopes = #{0 => #{depth => 0}} :: #{id() => map()},
    routines = 0 :: non_neg_integer(),
    step = 1 :: pos_integer(),
    bound = #{} :: #{atom() => binding()},
    named = #{} :: #{index() => true}, % the tokens of this form that are the name of a node
    problems = [] :: [zrule_problems:problem()]
}).
