package dev.quern.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionFoldersTest {
    @Test
    void onlyFoldersBelowTheRootCountAndTheirNamesAreDecoded() {
        assertThat(PartitionFolders.of("/x=1", "/x=1/a%20b=%C3%A9+100%/plain/n=__HIVE_DEFAULT_PARTITION__/e=/f=2"))
                .containsExactly(
                        new PartitionFolders.Entry("a b", "é+100%"),
                        new PartitionFolders.Entry("n", null),
                        new PartitionFolders.Entry("e", ""));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            k     | 1;-20                       | INTEGER
            k     | 1;5000000000                | BIGINT
            k     | 1;2.25                      | DECIMAL(18,2)
            k     | 1.1;1.10                    | VARCHAR
            k     | 01;12                       | VARCHAR
            Month | 01;12                       | INTEGER
            k     | 2024-02-29                  | DATE
            k     | 2023-02-29                  | VARCHAR
            k     | 2024-02-29;2024-03-01 10:00 | TIMESTAMP
            k     | true;False                  | BOOLEAN
            k     | 1;NULL                      | VARCHAR
            """)
    void aKeyTakesTheTypeThatHoldsAllOfItsValues(String key, String texts, String type) {
        assertThat(PartitionFolders.typeOf(key, List.of(texts.split(";")))).hasToString(type);
    }
}
