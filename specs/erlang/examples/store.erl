-module(store).
-export([open/0]).
-compile({no_auto_import, [size/1]}).

open() -> {shop:bill([1], 2), pair(1, 2), corners:handler(), size(shelf)}.

pair(A, B) -> [A, B].

size(shelf) -> 12.
