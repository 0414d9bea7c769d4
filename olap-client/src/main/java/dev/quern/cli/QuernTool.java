package dev.quern.cli;

import dev.quern.hadoop.JobSettings;
import dev.quern.type.Reasons;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.conf.Configured;
import org.apache.hadoop.util.Tool;
import org.apache.hadoop.util.ToolRunner;

/** The commands as a Hadoop {@link Tool}. What its configuration sets is as if given with {@code --set}. */
public final class QuernTool extends Configured implements Tool {
    private static final String LOG_LEVEL = "org.slf4j.simpleLogger.defaultLogLevel";

    /** Where the generic options that ship files leave their values. */
    private static final Map<String, String> UNSUPPORTED =
            Map.of("tmpfiles", "-files", "tmpjars", "-libjars", "tmparchives", "-archives");

    public static void main(String[] arguments) throws Exception {
        // The libraries' logs are off, as under the launcher. Hadoop's own follow the cluster's log4j.properties.
        System.setProperty(LOG_LEVEL, System.getProperty(LOG_LEVEL, "off"));
        // The site files are read later, so that only the generic options count as the user's settings.
        Configuration given = new Configuration(false);
        // A file of -conf that is missing would otherwise be skipped in silence.
        given.setQuietMode(false);
        int status;
        try {
            status = ToolRunner.run(given, new QuernTool(), arguments);
        } catch (IOException | RuntimeException mistake) {
            Console.ofProcess().tell("quern: " + Reasons.of(mistake));
            status = Main.WRONG_USAGE;
        }
        System.exit(status);
    }

    @Override
    public int run(String[] arguments) {
        Console console = Console.ofProcess();
        GlobalOptions options = new GlobalOptions();
        Configuration given = getConf();
        for (Map.Entry<String, String> property : given) {
            String name = property.getKey();

            if (UNSUPPORTED.containsKey(name)) {
                console.tell(
                        "quern: %s is not supported; Quern ships what its tasks need".formatted(UNSUPPORTED.get(name)));
                return Main.WRONG_USAGE;
            } else if (JobSettings.isChosen(given, name)) {
                options.set(name, property.getValue());
            }
        }
        return Main.run(console, options, arguments);
    }
}
