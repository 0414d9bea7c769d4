package dev.quern.sql;

import static dev.quern.expression.Expressions.NO_TEXT;
import static dev.quern.expression.Expressions.text;

import dev.quern.catalog.SessionView;
import dev.quern.expression.Expressions;
import dev.quern.function.FunctionEntry;
import dev.quern.plan.Expr;
import dev.quern.plan.Step;
import dev.quern.type.ArrayWriter;
import dev.quern.type.DataType;
import dev.quern.type.ErrorCode;
import dev.quern.type.Names;
import dev.quern.type.QuernException;
import dev.quern.type.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Binds the functions that read or change the connection. What they read is fixed for the statement, so it is a literal. */
final class SessionCalls {
    private static final Set<String> NAMES = Keywords.words("""
            current_role current_schema current_schemas current_setting current_user pg_backend_pid pg_client_encoding
            pg_sleep session_user set_config user""");

    private final ExpressionBinder expressions;
    private final Binder binder;

    SessionCalls(ExpressionBinder expressions) {
        this.expressions = expressions;
        this.binder = expressions.binder();
    }

    static boolean has(String name) {
        return NAMES.contains(name);
    }

    static List<FunctionEntry> entries() {
        Map<String, String> forms = Map.of(
                "current_schema(): VARCHAR", "The first schema of search_path that exists, or NULL.",
                "current_schemas(BOOLEAN): VARCHAR[]",
                        "The schemas of search_path that exist, after pg_catalog if the argument is true.",
                "current_setting(VARCHAR [, BOOLEAN]): VARCHAR",
                        "The value of a setting. If the second argument is true, an unknown name gives NULL.",
                "pg_backend_pid(): INTEGER", "The number of the connection.",
                "pg_client_encoding(): VARCHAR", "The value of client_encoding.",
                "pg_sleep(DOUBLE): VARCHAR", "Waits for so many seconds, for each row, and gives empty text.",
                "set_config(VARCHAR, VARCHAR, BOOLEAN): VARCHAR",
                        "Does SET, or SET LOCAL if the last argument is true, and gives the new value.");
        return Stream.concat(
                        forms.entrySet().stream(),
                        Stream.of("current_role", "current_user", "session_user", "user")
                                .map(name -> Map.entry(name + "(): VARCHAR", "The name of the connection's user.")))
                .map(form -> new FunctionEntry(
                        form.getKey().replaceFirst("\\(.*", ""), form.getKey(), "scalar", form.getValue()))
                .toList();
    }

    Expr bind(String name, List<Expr> written) {
        return switch (name) {
            case "current_schema" -> {
                arguments(name, written);
                yield binder.searchPath().schemas().stream()
                        .findFirst()
                        .map(Expressions::text)
                        .orElse(NO_TEXT);
            }
            case "current_schemas" ->
                schemas(arguments(name, written, DataType.BOOLEAN).get(0));
            case "current_setting" ->
                setting(
                        written.size() == 1
                                ? List.of(
                                        arguments(name, written, DataType.VARCHAR)
                                                .get(0),
                                        Expr.Literal.FALSE)
                                : arguments(name, written, DataType.VARCHAR, DataType.BOOLEAN));
            case "set_config" -> change(arguments(name, written, DataType.VARCHAR, DataType.VARCHAR, DataType.BOOLEAN));
            case "pg_sleep" -> sleep(arguments(name, written, DataType.DOUBLE).get(0));
            default -> {
                arguments(name, written);
                yield switch (name) {
                    case "pg_backend_pid" ->
                        Expressions.integer(binder.session().processId());
                    case "pg_client_encoding" -> text(binder.session().setting("client_encoding"));
                    default -> text(binder.user().name());
                };
            }
        };
    }

    private static List<Expr> arguments(String name, List<Expr> written, DataType... types) {
        List<Expr> converted = new ArrayList<>();
        for (int i = 0; i < types.length && written.size() == types.length; i++) {
            DataType given = written.get(i).type();
            if (given.kind() == types[i].kind()
                    || given.kind() == DataType.Kind.UNKNOWN
                    || (given.isNumeric() && types[i].isNumeric())) {
                converted.add(Expressions.cast(written.get(i), types[i]));
            }
        }
        if (converted.size() != types.length || written.size() != types.length) {
            String form = entries().stream()
                    .filter(entry -> entry.name().equals(name))
                    .findFirst()
                    .orElseThrow()
                    .signature();
            throw new QuernException(
                    ErrorCode.UNKNOWN_FUNCTION,
                    "%s does not take these arguments. Its form is %s.".formatted(name, form));
        }
        return converted;
    }

    private Expr schemas(Expr implicit) {
        List<String> named = binder.searchPath().schemas();
        List<String> all = named.contains("pg_catalog")
                ? named
                : Stream.concat(Stream.of("pg_catalog"), named.stream()).toList();
        return Expressions.caseWhen(
                List.of(implicit, Expressions.not(implicit)), List.of(array(all), array(named)), Expressions.NULL);
    }

    private static Expr array(List<String> names) {
        return new Expr.Literal(
                ArrayWriter.of(names.stream().map(Value::of).toList()), DataType.arrayOf(DataType.NAME));
    }

    private Expr setting(List<Expr> arguments) {
        Expr name = arguments.get(0);
        Value lenient = constant(arguments.get(1), "the second argument of current_setting");
        if (lenient.isNull()) {
            return NO_TEXT;
        }
        boolean missingOk = lenient.equals(Expr.Literal.TRUE.value());
        if (!name.columns().isEmpty()) {
            return anySetting(name, missingOk);
        }
        if (!(binder.evaluate(name) instanceof Value.OfBytes known)) {
            return NO_TEXT;
        }
        try {
            return text(binder.session().setting(known.text()));
        } catch (QuernException failure) {
            // Tools guard the settings of other versions with CASE, where the error must wait for a row.
            if (failure.code() != ErrorCode.UNKNOWN_SETTING
                    || (!missingOk && expressions.guards().isOpen())) {
                throw failure;
            }
            return missingOk ? NO_TEXT : unknownSetting(name);
        }
    }

    private static Expr unknownSetting(Expr name) {
        return Expressions.internalCall("unknown_setting", name);
    }

    private Expr anySetting(Expr name, boolean missingOk) {
        Expr folded = expressions.attachments().computed(Expressions.call("lower", name));
        List<Expr> tests = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (SessionView.SettingRow setting : binder.session().settings()) {
            tests.add(Expressions.compare("=", folded, text(Names.fold(setting.name()))));
            values.add(text(setting.value()));
        }
        return Expressions.caseWhen(tests, values, missingOk ? NO_TEXT : unknownSetting(name));
    }

    /** The change is made once, if the query gives a row, so nothing else may decide whether the call is reached. */
    private Expr change(List<Expr> arguments) {
        if (!expressions.isOutermostOutput() || !expressions.guards().isOpen()) {
            throw Errors.unsupported("set_config other than among the outputs of the outermost SELECT");
        }
        List<Value> values = arguments.stream()
                .map(argument -> constant(argument, "an argument of set_config"))
                .toList();
        if (binder.isDescribing()) {
            return NO_TEXT;
        } else if (!(values.get(0) instanceof Value.OfBytes name)) {
            throw new QuernException(ErrorCode.INVALID_PARAMETER, "set_config needs the name of a setting.");
        } else {
            return text(binder.session()
                    .changeSetting(
                            name.text(),
                            values.get(1) instanceof Value.OfBytes value ? value.text() : null,
                            values.get(2).equals(Expr.Literal.TRUE.value())));
        }
    }

    private Value constant(Expr argument, String what) {
        if (!argument.columns().isEmpty()) {
            throw Errors.unsupported("a column or subquery in " + what);
        }
        return binder.evaluate(argument);
    }

    /** An operator of its own, since a function of constants would be run by the planner, and could not be cancelled. */
    private Expr sleep(Expr seconds) {
        Expr reached =
                Expressions.caseWhen(List.of(expressions.guards().reached()), List.of(seconds), Expressions.NULL);
        List<Expr.Column> slept = List.of(binder.newColumn(DataType.VARCHAR));
        expressions
                .attachments()
                .add(
                        List.of(reached),
                        slept,
                        (input, mapping) -> new Relation.Generate(
                                input, Step.Generator.SLEEP, List.of(mapping.apply(reached)), slept));
        return slept.get(0);
    }
}
