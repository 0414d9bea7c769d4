package dev.quern.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.quern.expression.Expressions;
import dev.quern.plan.Expr;
import dev.quern.session.Connection;
import dev.quern.session.Portal;
import dev.quern.sql.Footprint;
import dev.quern.sql.Prepared;
import dev.quern.sql.SqlScript;
import dev.quern.sql.SqlText;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Plural;
import dev.quern.type.QuernException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The messages Parse, Bind, Describe, Execute and Close. The connection keeps the statements and portals, since SQL
 * makes and drops them too. Here is only what the protocol adds to them.
 */
final class ExtendedQuery {
    private static final int MAX_PARAMETERS = 0xFFFF;
    private static final int NULL_LENGTH = -1;

    private final Peer peer;
    private final Connection connection;
    private final MessageWriter out;

    /** Takes the statement that the current message is about. */
    private final Consumer<Origin> focus;

    private final Map<String, Parsed> parsed = new HashMap<>();
    private final Map<Portal, Bound> bound = new WeakHashMap<>();

    private record Parsed(List<ParameterType> parameters, Origin origin, long footprint) {}

    /** @param footprint with its values, since it is planned again when it runs */
    private record Bound(Formats formats, Origin origin, long footprint, boolean isEmpty) {
        static final Bound BY_SQL = new Bound(Formats.TEXT, Origin.NONE, 0, false);
    }

    ExtendedQuery(Peer peer, Consumer<Origin> focus) {
        this.peer = peer;
        this.connection = peer.connection();
        this.out = peer.out();
        this.focus = focus;
        connection.statements().onRemoval(parsed::remove);
    }

    void parse(Message message) {
        String name = message.string();
        String sql = message.string();
        List<ParameterType> declared = new ArrayList<>();
        for (int left = message.int16(); left > 0; left--) {
            declared.add(ParameterType.withOid(message.int32()));
        }
        message.end();
        if (name.isEmpty()) {
            // If this one fails, a Bind must not find the one before.
            connection.statements().remove(name);
        }

        long footprint = Footprint.of(sql);
        peer.in().expect(footprint);
        List<SqlText> statements = SqlScript.split(sql).statements();
        if (statements.size() > 1) {
            throw new QuernException(
                    ErrorCode.SYNTAX_ERROR, "cannot insert multiple commands into a prepared statement");
        }
        List<DataType> types = declared.stream().map(ParameterType::dataType).toList();
        Origin origin = Origin.NONE;
        Prepared statement;
        if (statements.isEmpty()) {
            statement = new Prepared(SqlText.of(""), types, null);
        } else {
            SqlText only = statements.get(0);
            origin = new Origin(only.text(), SqlScript.charactersBefore(sql, only.start()));
            focus.accept(origin);
            statement = connection.prepare(SqlText.of(only.text()), types);
        }
        if (statement.parameterTypes().size() > MAX_PARAMETERS) {
            throw new QuernException(
                    ErrorCode.LIMIT_EXCEEDED, "a statement can have at most %d parameters".formatted(MAX_PARAMETERS));
        }
        Parsed details = new Parsed(ParameterType.of(statement, declared), origin, footprint);
        connection.statements().add(name, statement);
        parsed.put(name, details);
        out.begin('1').end();
    }

    void bind(Message message) {
        String portalName = message.string();
        String name = message.string();
        Prepared statement = connection.statements().get(name);
        Parsed details = detailsOf(name, statement);
        List<Expr.Literal> values = new ArrayList<>();
        long footprint = details.footprint() + readValues(message, details.parameters(), values);
        Formats formats = Formats.read(message);
        message.end();
        Prepared.Result result = statement.result();
        if (result != null) {
            formats.checkFor(result.types().size(), "column");
        }
        Portal portal = connection.portals().bind(portalName, statement, values);
        bound.put(
                portal,
                new Bound(
                        formats,
                        details.origin(),
                        footprint,
                        statement.text().text().isEmpty()));
        out.begin('2').end();
    }

    /** Adds them to {@code values}, and returns the footprint of the arrays among them. */
    private long readValues(Message message, List<ParameterType> types, List<Expr.Literal> values) {
        Formats formats = Formats.read(message);
        int count = message.int16();
        formats.checkFor(count, "parameter");
        if (count != types.size()) {
            throw new QuernException(
                    ErrorCode.PROTOCOL_VIOLATION,
                    "the client gave %s for a statement that has %s"
                            .formatted(Plural.count(count, "value"), Plural.count(types.size(), "parameter")));
        }
        long footprint = 0;
        for (int i = 0; i < count; i++) {
            int length = message.int32();
            if (length == NULL_LENGTH) {
                values.add(Expressions.NULL);
            } else if (formats.isBinary(i)) {
                byte[] bytes = message.bytes(length);
                long elements = Footprint.ofItems(BinaryInput.elements(types.get(i), bytes));
                peer.in().expect(elements);
                footprint += elements;
                values.add(BinaryInput.read(types.get(i), bytes, "parameter $" + (i + 1)));
            } else {
                String text = new String(Message.checkText(message.bytes(length)), UTF_8);
                footprint += types.get(i).dataType().isArray() ? Footprint.ofArray(text) : 0;
                values.add(Expressions.quoted(text));
            }
        }
        return footprint;
    }

    void describe(Message message) {
        boolean isStatement = isAboutStatement(message);
        String name = message.string();
        message.end();
        if (isStatement) {
            Prepared statement = connection.statements().get(name);
            List<ParameterType> parameters = detailsOf(name, statement).parameters();
            out.begin('t').int16(parameters.size());
            parameters.forEach(type -> out.int32(type.oid()));
            out.end();
            describe(statement.result(), Formats.TEXT);
        } else {
            Portal portal = connection.portals().get(name);
            describe(portal.result(), bound.getOrDefault(portal, Bound.BY_SQL).formats());
        }
    }

    private void describe(Prepared.@Nullable Result result, Formats formats) {
        if (result == null) {
            out.begin('n').end();
        } else {
            RowWriter.describe(out, result, formats);
        }
    }

    void execute(Message message) {
        Portal portal = connection.portals().get(message.string());
        int maxRows = Math.max(0, message.int32());
        message.end();
        Bound details = bound.getOrDefault(portal, Bound.BY_SQL);
        if (details.isEmpty()) {
            out.begin('I').end();
            return;
        }
        // A statement that stands alone commits by itself, and so can run again after a conflict. Looking ahead is
        // safe, as a client must send Sync or Flush before it waits for an answer.
        if (peer.in().peek() != 'S') {
            connection.beginImplicit();
        }
        peer.activity().check();
        peer.in().expect(details.footprint());
        focus.accept(details.origin());
        portal.fetch(maxRows, Results.describedAs(portal.result(), details.formats(), peer))
                .ifPresentOrElse(peer::complete, () -> out.begin('s').end());
    }

    void close(Message message) {
        boolean isStatement = isAboutStatement(message);
        String name = message.string();
        message.end();
        if (isStatement) {
            connection.statements().remove(name);
        } else {
            connection.portals().close(name);
        }
        out.begin('3').end();
    }

    /** There are none for a statement that PREPARE made. */
    private Parsed detailsOf(String name, Prepared statement) {
        Parsed details = parsed.get(name);
        return details != null
                ? details
                : new Parsed(
                        ParameterType.of(statement, List.of()),
                        Origin.NONE,
                        Footprint.of(statement.text().text()));
    }

    private static boolean isAboutStatement(Message message) {
        int kind = message.int8();
        if (kind != 'S' && kind != 'P') {
            throw new QuernException(
                    ErrorCode.PROTOCOL_VIOLATION, "the client's message is about neither a statement nor a portal");
        }
        return kind == 'S';
    }
}
