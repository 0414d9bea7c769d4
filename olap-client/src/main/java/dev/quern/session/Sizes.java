package dev.quern.session;

/** Numbers of bytes, as settings write them. */
public final class Sizes {
    private Sizes() {}

    /** Fails with INVALID_PARAMETER, in whose message the value has that name. */
    public static long parse(String name, String text, long least, long most) {
        return new Setting<>(name, least, Syntax.bytes(least, most, ""), "").parse(text);
    }
}
