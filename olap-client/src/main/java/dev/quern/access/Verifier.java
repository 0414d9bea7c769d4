package dev.quern.access;

import com.ongres.scram.common.ScramFunctions;
import com.ongres.scram.common.ScramMechanism;
import com.ongres.scram.common.StringPreparation;
import dev.quern.type.ErrorCode;
import dev.quern.type.QuernException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What SCRAM-SHA-256 needs to check a password that it never sees. */
public record Verifier(int iterations, byte[] salt, byte[] storedKey, byte[] serverKey) {
    static final ScramMechanism SCRAM = ScramMechanism.SCRAM_SHA_256;
    static final int KEY_BYTES = 32;

    /** These two are PostgreSQL's, so that a verifier which a client has made looks like any other. */
    private static final int ITERATIONS = 4096;

    private static final int SALT_BYTES = 16;

    private static final int MAX_PASSWORD_LENGTH = 1024;
    private static final int MAX_ITERATIONS = 1_000_000;
    private static final String PREFIX = "SCRAM-SHA-256$";
    private static final Pattern STORED =
            Pattern.compile("SCRAM-SHA-256\\$(\\d{1,9}):([\\w+/=]{1,200})\\$([\\w+/=]{44}):([\\w+/=]{44})");

    /** From a password, or from a verifier in PostgreSQL's form, which is what psql's {@code \password} sends. */
    public static Verifier of(String password) {
        if (password.startsWith(PREFIX)) {
            return parse(password);
        } else if (password.isEmpty() || password.length() > MAX_PASSWORD_LENGTH || password.indexOf(0) >= 0) {
            throw invalid("a password has 1 to %d characters, none of them NUL".formatted(MAX_PASSWORD_LENGTH));
        } else if (password.matches("md5[0-9a-f]{32}")) {
            throw invalid("that is an MD5 hash, and Quern logs users in only with SCRAM-SHA-256");
        }
        return of(password, random(SALT_BYTES), ITERATIONS);
    }

    private static Verifier of(String password, byte[] salt, int iterations) {
        byte[] salted = ScramFunctions.saltedPassword(
                SCRAM, StringPreparation.POSTGRESQL_PREPARATION, password.toCharArray(), salt, iterations);
        return new Verifier(
                iterations,
                salt,
                ScramFunctions.storedKey(SCRAM, ScramFunctions.clientKey(SCRAM, salted)),
                ScramFunctions.serverKey(SCRAM, salted));
    }

    /** For a name that cannot log in. Its salt is the same at each attempt, as a real one is. */
    static Verifier decoy(byte[] secret, String name) {
        byte[] key = ScramFunctions.hmac(SCRAM, secret, name.getBytes(StandardCharsets.UTF_8));
        byte[] unknown = ScramFunctions.hash(SCRAM, key);
        return new Verifier(ITERATIONS, Arrays.copyOf(key, SALT_BYTES), unknown, unknown);
    }

    static byte[] random(int bytes) {
        return ScramFunctions.salt(bytes, new SecureRandom());
    }

    static Verifier parse(String text) {
        Matcher parts = STORED.matcher(text);
        Base64.Decoder base64 = Base64.getDecoder();
        try {
            if (parts.matches()) {
                Verifier read = new Verifier(
                        Integer.parseInt(parts.group(1)),
                        base64.decode(parts.group(2)),
                        base64.decode(parts.group(3)),
                        base64.decode(parts.group(4)));
                if (read.iterations >= ITERATIONS
                        && read.iterations <= MAX_ITERATIONS
                        && read.storedKey.length == KEY_BYTES
                        && read.serverKey.length == KEY_BYTES) {
                    return read;
                }
            }
        } catch (IllegalArgumentException notBase64) {
            // Refused below, in words that repeat nothing of it.
        }
        throw invalid("a password that starts with %s must be a whole verifier, of %d to %d iterations"
                .formatted(PREFIX, ITERATIONS, MAX_ITERATIONS));
    }

    String text() {
        Base64.Encoder base64 = Base64.getEncoder();
        return PREFIX + iterations + ":" + base64.encodeToString(salt) + "$" + base64.encodeToString(storedKey) + ":"
                + base64.encodeToString(serverKey);
    }

    boolean matches(String password) {
        return !password.isEmpty() && MessageDigest.isEqual(storedKey, of(password, salt, iterations).storedKey);
    }

    private static QuernException invalid(String message) {
        return new QuernException(ErrorCode.INVALID_PARAMETER, message);
    }

    @Override
    public String toString() {
        return "a verifier";
    }
}
