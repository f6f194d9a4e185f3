package dev.ambit.error;

/** The SQLSTATEs of Ambit's own refusals. Each means what it means in PostgreSQL. */
public final class SqlState {
    public static final String NOT_FOUND = "02000";
    public static final String CONNECTION_FAILURE = "08006";
    public static final String PROTOCOL_VIOLATION = "08P01";
    public static final String UNSUPPORTED = "0A000";
    public static final String BAD_ARGUMENT = "22023";
    public static final String BAD_CURSOR = "24000";
    public static final String READ_ONLY = "25006";
    public static final String UNKNOWN_CALLER = "28000";
    public static final String BAD_CREDENTIALS = "28P01";
    public static final String EXTERNAL = "38000";
    public static final String FORBIDDEN = "42501";
    public static final String SYNTAX = "42601";
    public static final String DUPLICATE_COLUMN = "42701";
    public static final String AMBIGUOUS_COLUMN = "42702";
    public static final String UNKNOWN_COLUMN = "42703";
    public static final String UNKNOWN_OBJECT = "42704";
    public static final String DUPLICATE_ALIAS = "42712";
    public static final String GROUPING = "42803";
    public static final String WRONG_KIND = "42809";
    public static final String UNKNOWN_FUNCTION = "42883";
    public static final String UNKNOWN_TABLE = "42P01";
    public static final String UNKNOWN_PARAMETER = "42P02";
    public static final String AMBIGUOUS_ALIAS = "42P09";
    public static final String BAD_COLUMN_REFERENCE = "42P10";
    public static final String BAD_RECURSION = "42P19";
    public static final String WINDOWING = "42P20";
    public static final String TOO_MANY_CONNECTIONS = "53300";
    public static final String RATE_LIMIT = "53400";
    public static final String SIZE_LIMIT = "54000";
    public static final String DEPTH_LIMIT = "54001";
    public static final String NOT_READY = "55000";
    public static final String CANCELLED = "57014";
    public static final String STOPPING = "57P01";
    public static final String IDLE = "57P05";
    public static final String IO_ERROR = "58030";
    public static final String BAD_MODEL = "F0000";
    public static final String INTERNAL = "XX000";

    private SqlState() {}
}
