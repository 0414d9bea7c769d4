package dev.quern.vector;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Utf8CheckTest {
    @Test
    void findsWhatTheDecoderAloneFinds() {
        Random random = new Random(1);
        Utf8Check check = new Utf8Check();
        for (int round = 0; round < 5000; round++) {
            StringBuilder text = new StringBuilder();
            for (int part = random.nextInt(6); part > 0; part--) {
                text.append(List.of("a", "é", "日", "😀")
                        .get(random.nextInt(4))
                        .repeat(random.nextInt(round % 50 == 0 ? 700 : 20)));
            }
            byte[] bytes = text.toString().getBytes(StandardCharsets.UTF_8);
            if (bytes.length > 0 && random.nextBoolean()) {
                bytes[random.nextInt(bytes.length)] = (byte) random.nextInt(256);
            }
            int start = Math.min(bytes.length, random.nextInt(2));
            int end = Math.max(start, bytes.length - random.nextInt(2));
            ByteBuffer source = ByteBuffer.wrap(bytes, start, end - start);
            boolean malformed = StandardCharsets.UTF_8
                    .newDecoder()
                    .decode(source, CharBuffer.allocate(bytes.length), true)
                    .isError();

            assertThat(check.firstMalformed(bytes, start, end))
                    .as("round %d", round)
                    .isEqualTo(malformed ? source.position() : -1);
        }
    }
}
