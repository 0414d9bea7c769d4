package dev.quern.report;

import dev.quern.star.Aggregate;
import dev.quern.star.Attribute;
import dev.quern.star.Formula;
import dev.quern.type.Decimals;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells a measure that picks a year, a numbered date or a key from one that is an amount. */
final class LabelMeasures {
    private static final Set<String> PICKING = Set.of("min", "max", "any_value", "mode");

    private static final Pattern KEY_NAME = Pattern.compile("(?i:(.*[^a-z])?(id|zip)|.*(key|code))|.*[a-z]I[dD]");

    private LabelMeasures() {}

    static boolean isLabel(Formula measure) {
        return Decimals.isExact(measure.type())
                && measure.type().scale() == 0
                && measure.aggregates().stream().allMatch(LabelMeasures::picksLabel);
    }

    private static boolean picksLabel(Aggregate aggregate) {
        return PICKING.contains(aggregate.function())
                && aggregate.attributes().size() == 1
                && holdsLabels(aggregate.attributes().get(0));
    }

    static boolean holdsLabels(Attribute column) {
        return column.type().hasDate()
                || CalendarUnit.ofColumn(column) != null
                || KEY_NAME.matcher(column.column()).matches();
    }
}
