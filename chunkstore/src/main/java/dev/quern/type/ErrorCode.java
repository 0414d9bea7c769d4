package dev.quern.type;

/** The kinds of failure, grouped by remedy, each with its PostgreSQL SQLSTATE. */
public enum ErrorCode {
    // Change the statement.
    SYNTAX_ERROR("42601"),
    NOT_SUPPORTED("0A000"),
    STALE_PLAN("0A000"),
    UNKNOWN_SCHEMA("3F000"),
    UNKNOWN_TABLE("42P01"),
    UNKNOWN_COLUMN("42703"),
    UNKNOWN_FUNCTION("42883"),
    UNKNOWN_TYPE("42704"),
    UNKNOWN_CONSTRAINT("42704"),
    UNKNOWN_SETTING("42704"),
    UNKNOWN_SNAPSHOT("42704"),
    UNKNOWN_USER("42704"),
    DUPLICATE_USER("42710"),
    UNKNOWN_PARAMETER("42P02"),
    UNKNOWN_STATEMENT("26000"),
    UNKNOWN_CURSOR("34000"),
    DUPLICATE_STATEMENT("42P05"),
    DUPLICATE_CURSOR("42P03"),
    FIXED_SETTING("55P02"),
    WRONG_STATE("55000"),
    AMBIGUOUS_NAME("42702"),
    DUPLICATE_SCHEMA("42P06"),
    DUPLICATE_TABLE("42P07"),
    DUPLICATE_COLUMN("42701"),
    INVALID_NAME("42602"),
    SCHEMA_NOT_EMPTY("2BP01"),
    HAS_DEPENDENTS("2BP01"),
    WRONG_OBJECT_TYPE("42809"),
    INVALID_DEFINITION("42P17"),
    TYPE_MISMATCH("42804"),
    GROUPING_ERROR("42803"),
    INVALID_PARAMETER("22023"),
    LIMIT_EXCEEDED("54000"),
    PERMISSION_DENIED("42501"),

    // End the transaction, or begin one.
    NOT_ATOMIC("0A000"),
    IRREVERSIBLE("25001"),
    IN_TRANSACTION("25001"),
    NO_TRANSACTION("25P01"),
    TRANSACTION_FAILED("25P02"),
    READ_ONLY("25006"),
    UNKNOWN_SAVEPOINT("3B001"),

    // Change the data.
    INVALID_VALUE("22P02"),
    OUT_OF_RANGE("22003"),
    DIVISION_BY_ZERO("22012"),
    TOO_MANY_ROWS("21000"),
    NOT_NULL_VIOLATION("23502"),
    UNIQUE_VIOLATION("23505"),
    BAD_INPUT_FILE("22P04"),
    FILE_NOT_FOUND("58P01"),

    // Give it more, or try again.
    OUT_OF_MEMORY("53200"),
    CANCELLED("57014"),
    TIMEOUT("57014"),
    WRITE_CONFLICT("40001"),
    IO_ERROR("58030"),
    LOGIN_FAILED("28000"),

    // Mend the client, or connect again.
    PROTOCOL_VIOLATION("08P01"),
    CONNECTION_LOST("08006"),
    INVALID_ENCODING("22021"),
    INVALID_BINARY("22P03"),
    WRONG_PASSWORD("28P01"),
    UNKNOWN_DATABASE("3D000"),
    TOO_MANY_CONNECTIONS("53300"),
    SHUTTING_DOWN("57P01"),
    NOT_ACCEPTING("57P03"),
    IDLE_TIMEOUT("57P05"),
    IDLE_IN_TRANSACTION("25P03"),

    // Look at the table before doing anything else.
    COMMIT_UNKNOWN("40003"),
    DAMAGED_DATA("XX001"),

    // Report a bug.
    INTERNAL_ERROR("XX000");

    private final String sqlState;

    ErrorCode(String sqlState) {
        this.sqlState = sqlState;
    }

    public String sqlState() {
        return sqlState;
    }
}
