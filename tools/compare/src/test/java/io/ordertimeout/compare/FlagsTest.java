package io.ordertimeout.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchException;

import io.ordertimeout.compare.run.Scenario;
import io.ordertimeout.compare.variant.Variant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import picocli.CommandLine;

class FlagsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --rate=0                                       | --rate must be from 1 to
            --rate=fast                                    | --rate
            --backlog=-1                                   | --backlog must be from 0 to
            --paid-share=70                                | such as 0.7 for 70%
            --paid-share=NaN                               | --paid-share must be
            --duration=5                                   | --duration
            --wait=1s                                      | --wait must be from 2s
            --variants=redis,quartz                        | one or more of redis, delay-queue, polling
            --scenarios=flood                              | one or more of steady, burst
            --jdbc-password=hunter2                        | --jdbc-url must be given
            --jdbc-url=postgres://u:hunter2@db/shop        | --jdbc-url must look like jdbc:mysql:
            --redis-url=cache:6379?password=hunter2        | --redis-url must look like redis:
            --redis=redis://:hunter2@cache                 | Unknown flag --redis.
            redis://:hunter2@cache                         | A value has no flag
            --out --jdbc-password=hunter2                  | --out
            --seed redis://:hunter2@cache                  | --seed
            """)
    void badFlagsAreNamedAndNoPasswordIsRepeated(String words, String explanation) {
        Exception refusal = catchException(() -> {
            Flags flags = parse(words.split(" "));
            flags.plan();
            flags.variants();
            flags.scenarios();
            flags.database();
            flags.redisUrl();
        });

        assertThat(FailureMessages.explain(refusal)).contains(explanation).doesNotContain("hunter2");
    }

    @Test
    void namesAreTakenAsPeopleTypeThem() {
        Flags flags = parse("--variants", "Polling, DELAY_QUEUE,polling", "--scenarios=redis_cut");

        assertThat(flags.variants()).extracting(Variant::label).containsExactly("delay-queue", "polling");
        assertThat(flags.scenarios()).containsExactly(Scenario.REDIS_CUT);
    }

    private static Flags parse(String... words) {
        return CommandLine.populateCommand(new Flags(), words);
    }
}
