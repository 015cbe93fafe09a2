%% The points and dependences that specs/slice.zr slices. docs/impact.md says what each stands for.

-type target() :: {module() | '_', atom() | '_', arity() | '_'}. % of a call, as far as it is known
-type point() ::
    {changed | call | 'receive' | inner, mfa(), erl_anno:anno(), Serial :: non_neg_integer()}
    | {result | course | sends | drives | export, mfa()}
    | {dynamic | dynamic_drives, target()}
    | {named, module()} % its name is data somewhere, so a library may call it
    | {mailbox, Tag :: term()}
    | shared.
-type dependence() :: data | control | call | message | copy | {packs | unpacks, non_neg_integer()}.
-type link() :: {point(), dependence(), point()}.

%% The points from which an expression takes its value. Parameters have none, since a function that is only given
%% other arguments has not changed.
-type sources() :: [point()].

-record(flow, {
    function :: mfa(),
    loaded :: #{module() => #{{atom(), arity()} => term()}},
    course :: point(), % stands for whether the code in hand raises, ends or acts
    variables = #{} :: #{atom() => sources()},
    links = [] :: [link()],
    serial = 0 :: non_neg_integer()
}).
