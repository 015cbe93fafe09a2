%% From each send to each receive that its message may match, as far as a leading atom tells.
-module(zrule_flow_messages).
-export([send/3, received/3]).

-include("zrule_flow.hrl").

-import(zrule_points, [new/3, depend/4, tested/2, drive/2]).

-spec send(tuple(), tuple(), #flow{}) -> {sources(), #flow{}}.
send(Receiver, Message, #flow{function = Function} = Flow) ->
    {[Address, Content], Walked} = zrule_flow:expressions([Receiver, Message], Flow),
    Mailbox = {mailbox, tag(Message)},
    Posted = depend([Mailbox], message, {mailbox, all}, depend(Content, message, Mailbox, drive(Mailbox, Walked))),
    {Content, tested(Address, depend(Content, data, {sends, Function}, Posted))}.

%% A library may send anything, and a message may hold a fun that does anything.
-spec received([tuple()], erl_anno:anno(), #flow{}) -> {sources(), #flow{}}.
received(Clauses, Anno, Flow) ->
    {Point, Started} = new('receive', Anno, Flow),
    Mailboxes = [mailbox_for(tag(Pattern)) || {clause, _, [Pattern], _, _} <- Clauses],
    Linked = depend([shared, {mailbox, unknown} | Mailboxes], message, Point, drive(shared, Started)),
    %% Whether a message comes at all is a change of the whole.
    {Arrival, Later} = zrule_points:derived([Point], {unpacks, 0}, Anno, Linked),
    {[Point], tested(Arrival, Later)}.

-spec mailbox_for({tag, atom()} | unknown) -> point().
mailbox_for(unknown) -> {mailbox, all};
mailbox_for(Tag) -> {mailbox, Tag}.

-spec tag(tuple()) -> {tag, atom()} | unknown.
tag({atom, _, Tag}) -> {tag, Tag};
tag({tuple, _, [{atom, _, Tag} | _]}) -> {tag, Tag};
tag(_) -> unknown.
