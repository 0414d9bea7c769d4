package dev.quern.catalog;

import dev.quern.table.View;
import dev.quern.type.Field;
import java.util.List;
import java.util.Set;

/** What the catalogs describe, but only the parser and binder know. */
public interface Dialect {
    /** As the view's tables are now. Fails if it cannot be read. */
    List<Field> columns(View view);

    /** In lower case, the words that need quotes to be names. */
    Set<String> reservedWords();
}
