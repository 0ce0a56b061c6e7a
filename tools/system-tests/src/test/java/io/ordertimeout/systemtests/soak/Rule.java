package io.ordertimeout.systemtests.soak;

/** What a run is held to: the six promises of docs/reliability.md, in their order, and then five more rules. */
enum Rule {
    ONE_ENDING,
    NOTHING_LOST,
    NEVER_EARLY,
    NEVER_FORGOTTEN,
    ALWAYS_TOLD,
    ANY_BACKEND,
    RIGHT_AMOUNTS,
    REFUNDED_ON_REQUEST,
    GRACE_AFTER_PAUSE,
    NEVER_UNASKED,
    HANDLED_ONCE
}
