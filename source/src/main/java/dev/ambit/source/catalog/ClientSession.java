package dev.ambit.source.catalog;

/** A client's own session, as far as a query can tell. It is part of a cached plan's key, so equal ones must plan alike. */
public interface ClientSession {
    /** In the source's own spelling. */
    String timeZone();
}
