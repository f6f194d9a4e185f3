package dev.ambit.core.audit;

/** A record's place in the chain: its number, counted from 1, and its hash. */
record Link(long seq, String hash) {
    /** What the first record follows. */
    static final Link START = new Link(0, "");

    Link orLater(Link other) {
        return other.seq > seq ? other : this;
    }
}
