package io.ordertimeout.systemtests.upgrade;

import static io.ordertimeout.adapter.persistence.testing.DatabaseServer.PASSWORD;
import static io.ordertimeout.adapter.persistence.testing.DatabaseServer.USER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ordertimeout.adapter.persistence.SqlStores;
import io.ordertimeout.adapter.persistence.standalone.DatabaseSettings;
import io.ordertimeout.adapter.persistence.testing.DatabaseProduct;
import io.ordertimeout.adapter.persistence.testing.DatabaseServer;
import io.ordertimeout.adapter.persistence.testing.TestDatabase;
import io.ordertimeout.domain.testing.ServerProcess;
import io.ordertimeout.systemtests.testing.Service;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.jdbc.datasource.init.ScriptUtils;

/** The packaged {@code schema} and {@code copy}. */
@Tag("slow")
class CommandsIT {
    @TempDir
    Path home;

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void validateStartsOnlyOnceADbaHasRunThePrintedSql(DatabaseProduct product) throws SQLException {
        DatabaseServer server = product.shared();
        String schema = server.newSchema();
        try (Service service = new Service().on(server, schema).set("schema", "validate");
                Connection dba = server.connect(schema)) {
            assertThat(service.launch().process().awaitExit()).isEqualTo(1);
            assertThat(service.process().log())
                    .contains("its tables are missing", "order-timeout.jar schema")
                    .doesNotContain("\tat ");

            String sql = Jar.current(home).run(0, List.of("schema", "--jdbc-url=" + server.url(schema)));
            ScriptUtils.executeSqlScript(dba, new ByteArrayResource(sql.getBytes(UTF_8)));

            service.start().api().place("A1", "1ms");
            service.api().awaitStatus("A1", "CANCELLED");
        }
    }

    @ParameterizedTest
    @MethodSource(DatabaseProduct.UNDER_SLOW_TEST)
    void copyKeepsIdsAndCursorsFromAFolderToAServerAndOnToAnother(DatabaseProduct product) throws IOException {
        DatabaseServer first = DatabaseProduct.MARIADB.shared();
        DatabaseServer last = product.shared();
        String middle = first.newSchema();
        String end = last.newSchema();
        try (Service service = Story.RELEASE_1_ON_H2.installFor(new Service())) {
            Path folder = service.home().resolve("data");
            List<String> embedded = List.of("--from=" + folder);
            assertThat(copy(1, embedded, flags("--to", first, middle))).contains("an earlier release");
            SqlStores upgraded = TestDatabase.open(DatabaseSettings.embedded(folder));
            assertThat(copy(1, embedded, flags("--to", first, middle)))
                    .contains("The source cannot be opened", "locked this data folder")
                    .doesNotContain("data-dir");
            upgraded.close();

            copy(0, embedded, flags("--to", first, middle));
            assertThat(copy(0, flags("--from", first, middle), flags("--to", last, end)))
                    .contains("Copying orders: 1,236 of 1,236 rows", " 1,249 events\n")
                    .containsPattern("Copied [\\d,]+ rows");
            assertThat(copy(1, embedded, flags("--to", last, end))).contains("is not empty");

            service.on(last, end).start();
            assertThat(copy(1, flags("--from", last, end), List.of("--to=elsewhere")))
                    .contains("is in use");
            assertThat(home.resolve("elsewhere")).doesNotExist();
            Story.RELEASE_1_ON_H2.assertWhole(service.api());
            Story.RELEASE_1_ON_H2.assertFeedGoesOn(service.api());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2 | schema                                               | --jdbc-url must look like
            2 | copy --from=typo --to=new                            | a folder that holds order-timeout.mv.db
            2 | copy --from=. --to=mysql://shop:SECRET@127.0.0.1/db  | --to must look like
            2 | copy --from=. --to=new --to-pasword=SECRET           | Unknown flag --to-pasword
            1 | copy --from=jdbc:postgresql://127.0.0.1:PORT/a/b?password=SECRET --to=new | the URL is not accepted
            """)
    void aMistakeIsNamedWithoutThePassword(int status, String words, String message) {
        String line = words.replace("SECRET", PASSWORD).replace("PORT", Integer.toString(ServerProcess.freePort()));

        assertThat(Jar.current(home).run(status, List.of(line.split(" "))))
                .contains(message)
                .doesNotContain("spring.datasource");
        assertThat(home).isDirectoryNotContaining(path -> path.toFile().isDirectory());
    }

    private static List<String> flags(String side, DatabaseServer server, String schema) {
        return List.of(side + "=" + server.url(schema), side + "-user=" + USER, side + "-password=" + PASSWORD);
    }

    private String copy(int status, List<String> from, List<String> to) {
        List<String> words = new ArrayList<>(List.of("copy"));
        words.addAll(from);
        words.addAll(to);
        return Jar.current(home).run(status, words);
    }
}
