package dev.quern.format.source;

import dev.quern.format.text.LocalDates;
import dev.quern.type.TextBuffer;
import org.jspecify.annotations.Nullable;

/** Reads strings such as 31.12.2024 as dates, once the user has said in which order their parts are. One thread only. */
public final class CellDates {
    private final ReadOptions.@Nullable DateOrder order;
    private final LocalDates dates;

    public CellDates(ReadOptions options) {
        this.order = options.dateOrder();
        this.dates = new LocalDates(order != null);
    }

    /** The date in ISO form, or else the text itself. */
    public TextBuffer respell(TextBuffer text) {
        return order != null && dates.read(text.bytes(), 0, text.length())
                ? dates.plain(order == ReadOptions.DateOrder.DMY)
                : text;
    }

    /** Whether the text would be read as a date if there were an order. */
    public boolean lacksOrder(TextBuffer text) {
        return order == null && dates.read(text.bytes(), 0, text.length()) && (dates.fits(true) || dates.fits(false));
    }
}
