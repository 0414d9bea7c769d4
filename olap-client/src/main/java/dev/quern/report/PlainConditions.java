package dev.quern.report;

import dev.quern.sql.ConditionText;
import dev.quern.sql.ConditionText.Comparison;
import dev.quern.star.Attribute;
import dev.quern.star.Formula;
import dev.quern.star.Star;
import dev.quern.type.DataType;
import dev.quern.type.Decimals;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;

/** Reads a plain condition back as a {@link Filter}, which a form can show and edit. */
public final class PlainConditions {
    private PlainConditions() {}

    /** Empty unless a filter keeps the very same facts. */
    public static Optional<Filter> read(Star star, String text) {
        Formula condition = star.condition(text);
        if (condition.attributes().size() != 1) {
            return Optional.empty();
        }
        Attribute column = condition.attributes().get(0);
        List<ConditionText> parts = ConditionText.of(condition.sql()).conjuncts();
        List<Comparison> tests = parts.stream()
                .flatMap(part -> part.comparison().stream())
                .filter(test -> test.subject().isSame(column.sql()))
                .toList();
        if (tests.size() < parts.size()) {
            return Optional.empty();
        }
        return test(column.type(), tests).map(test -> new Filter(column.name(), test, false));
    }

    private static Optional<Filter.Test> test(DataType type, List<Comparison> tests) {
        List<String> operators = tests.stream().map(Comparison::operator).toList();
        List<String> constants =
                tests.stream().flatMap(test -> test.constants().stream()).toList();
        Optional<String> first = constants.stream().findFirst();
        Optional<String> last = constants.stream().reduce((earlier, later) -> later);
        boolean isNumber = type.isNumeric() && Decimals.isExact(type);
        boolean isTime = type.hasDate();
        return switch (String.join(" ", operators)) {
            case "=", "in" ->
                when(
                        isNumber || type.equals(DataType.VARCHAR),
                        new Filter.Among(
                                constants.stream().map(Filter.Choice::of).toList()));
            case ">=" -> when(isNumber || isTime, new Filter.Between(first, Optional.empty()));
            case "<=" -> when(isNumber, new Filter.Between(Optional.empty(), last));
            case "between", ">= <=" -> when(isNumber, new Filter.Between(first, last));
            case "<" ->
                dayBefore(last).flatMap(day -> when(isTime, new Filter.Between(Optional.empty(), Optional.of(day))));
            case ">= <" -> dayBefore(last).flatMap(day -> when(isTime, new Filter.Between(first, Optional.of(day))));
            default -> Optional.empty();
        };
    }

    private static Optional<Filter.Test> when(boolean fits, Filter.Test test) {
        return fits ? Optional.of(test) : Optional.empty();
    }

    private static Optional<String> dayBefore(Optional<String> day) {
        try {
            return day.map(text -> LocalDate.parse(text).minusDays(1).toString());
        } catch (DateTimeParseException notADay) {
            return Optional.empty();
        }
    }
}
