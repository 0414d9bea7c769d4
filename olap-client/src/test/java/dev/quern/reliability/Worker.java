package dev.quern.reliability;

import dev.quern.type.QuernException;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;

/**
 * The program of a {@link WorkerProcess}. It runs one {@link Client} command for each line of its input, and answers
 * with one line: {@code ok} and the rows, or the error.
 */
final class Worker {
    static final String OK = "ok ";

    private Worker() {}

    public static void main(String[] arguments) throws IOException {
        BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        try (Client client = new Client(Path.of(arguments[0]))) {
            for (String command = commands.readLine(); command != null; command = commands.readLine()) {
                String answer;
                try {
                    answer = OK + String.join(";", client.run(command));
                } catch (QuernException failure) {
                    answer = failure.describe().replace('\n', ' ');
                }
                System.out.println(answer);
            }
        }
    }
}
