package dev.quern.sql;

import dev.quern.access.Role;
import dev.quern.access.Verifier;
import dev.quern.sql.Statement.Located;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses CREATE, ALTER and DROP USER. Any word after the name may be a password, so no error repeats one. */
final class UserParser {
    static final Set<String> VERBS = Keywords.words("create alter drop");
    static final Set<String> NOUNS = Keywords.words("user role");
    private static final Set<String> SELF = Keywords.words("current_user current_role session_user");

    private final Cursor cursor;
    private @Nullable Role role;
    private @Nullable Lexeme password;
    private boolean login;

    UserParser(Cursor cursor) {
        this.cursor = cursor;
    }

    static boolean isNext(Cursor cursor) {
        return VERBS.contains(cursor.peek(1).keyword) && NOUNS.contains(cursor.peek(2).keyword);
    }

    Parsed statement() throws ParseException {
        Lexeme verb = cursor.take();
        boolean ofRole = cursor.take().keyword.equals("role");
        return switch (verb.keyword) {
            case "create" -> create(verb, ofRole);
            case "alter" -> alter();
            default -> drop();
        };
    }

    private Parsed create(Lexeme verb, boolean ofRole) throws ParseException {
        boolean ifNotExists = cursor.accept("if", "not", "exists");
        Located<String> name = name(cursor);
        options();
        if (ofRole && !login) {
            throw new QuernException(
                            ErrorCode.NOT_SUPPORTED,
                            "the only roles are reader, writer and admin. CREATE USER makes a user who has one.")
                    .at(verb.position());
        }
        return binder -> new Statement.ManageUsers(
                new UserCommand.Create(name, ifNotExists, role == null ? Role.READER : role, verifier()));
    }

    private Parsed alter() throws ParseException {
        boolean self = SELF.contains(cursor.peek(1).keyword);
        Located<String> name = name(cursor);
        options();
        if (role == null && password == null) {
            throw expected("PASSWORD or ROLE");
        }
        return binder -> new Statement.ManageUsers(new UserCommand.Alter(
                self ? new Located<>(binder.user().name(), name.position()) : name,
                role,
                password != null,
                verifier()));
    }

    private Parsed drop() throws ParseException {
        boolean ifExists = cursor.accept("if", "exists");
        List<Located<String>> names = names(cursor);
        return binder -> new Statement.ManageUsers(new UserCommand.Drop(names, ifExists));
    }

    private void options() {
        cursor.accept("with");
        while (!cursor.sees(";") && cursor.peek(1).kind != QueryParserConstants.EOF) {
            if (password == null && (cursor.accept("password") || cursor.accept("encrypted", "password"))) {
                if (cursor.peek(1).kind != QueryParserConstants.STRING && !cursor.sees("null")) {
                    throw expected("a password in single quotes, or NULL");
                }
                password = cursor.take();
            } else if (role == null && (cursor.accept("role") || cursor.accept("in", "role"))) {
                role = role();
            } else if (role == null && cursor.accept("superuser")) {
                role = Role.ADMIN;
            } else if (!login && cursor.accept("login")) {
                login = true;
            } else {
                throw expected("PASSWORD 'text' or ROLE reader, writer or admin, each at most once");
            }
        }
    }

    private Role role() {
        for (Role choice : Role.values()) {
            if (Names.same(cursor.peek(1).image, choice.word())) {
                cursor.take();
                return choice;
            }
        }
        throw expected("reader, writer or admin");
    }

    private @Nullable Verifier verifier() {
        Lexeme given = password;
        if (given == null || given.kind != QueryParserConstants.STRING) {
            return null;
        }
        try {
            return Verifier.of(given.image);
        } catch (QuernException invalid) {
            throw invalid.at(given.position());
        }
    }

    private QuernException expected(String what) {
        return new QuernException(ErrorCode.SYNTAX_ERROR, "expected %s.".formatted(what))
                .at(cursor.peek(1).position());
    }

    static List<Located<String>> names(Cursor cursor) throws ParseException {
        List<Located<String>> names = new ArrayList<>();
        do {
            names.add(name(cursor));
        } while (cursor.accept(","));
        return List.copyOf(names);
    }

    private static Located<String> name(Cursor cursor) throws ParseException {
        return new Located<>(cursor.label().getSimple(), cursor.peek(0).position());
    }
}
