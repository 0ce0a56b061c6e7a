package io.ordertimeout.adapter.persistence.dialect;

import io.ordertimeout.domain.change.UnavailableReason;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** H2: the jar's embedded file, or an application's own. */
final class H2Dialect implements Dialect {

    private static final int[] OLDEST = {2, 2};

    private static final int READ_ONLY = 90097;
    /** Input or output failed, the file is damaged, or it was closed. */
    private static final Set<Integer> FILE_FAILED = Set.of(90028, 90031, 90030, 90007, 90098, 90121);

    @Override
    public String scheme() {
        return "h2";
    }

    @Override
    public String errorCodesName() {
        return "H2";
    }

    @Override
    public Optional<UnavailableReason> reasonOf(SQLException failure) {
        if (failure.getErrorCode() == READ_ONLY) {
            return Optional.of(UnavailableReason.READ_ONLY);
        }
        return Optional.of(UnavailableReason.UNREACHABLE)
                .filter(closed -> FILE_FAILED.contains(failure.getErrorCode()));
    }

    @Override
    public String checkServer(Connection connection) throws SQLException {
        DatabaseMetaData server = connection.getMetaData();
        String product = "H2 " + server.getDatabaseProductVersion().replaceFirst(" .*", "");
        if (Arrays.compare(new int[] {server.getDatabaseMajorVersion(), server.getDatabaseMinorVersion()}, OLDEST)
                < 0) {
            throw UnsupportedServerException.cannotLock(
                    product, "H2 2.2 or later; with Spring Boot 2.7, set the build's h2.version to 2.4.240");
        }
        return product;
    }

    /** Not DATEDIFF, which compares local times and so would be off by the zone's offset. */
    @Override
    public String nowMicros() {
        return "CAST(EXTRACT(EPOCH FROM CURRENT_TIMESTAMP(6)) * 1000000 AS BIGINT)";
    }

    @Override
    public String utcTimestamp(String millis) {
        return "DATEADD(MILLISECOND, " + millis + ", TIMESTAMP '1970-01-01 00:00:00')";
    }

    @Override
    public String indexHint(String index) {
        return "USE INDEX (" + index + ")";
    }

    @Override
    public boolean ordersByWholeIndex() {
        return true;
    }

    /** By UTF-16 unit, as Java does. */
    @Override
    public Comparator<String> idOrder() {
        return Comparator.naturalOrder();
    }

    /** H2 compares each row that it finds with the whole list again, and a statement costs it no round trip. */
    @Override
    public int maxListSize() {
        return 50;
    }

    /** H2 uses an IN list only in an index's first column, so it would read all the rows that have this {@code a}. */
    @Override
    public boolean looksUpListsByCompositeKey() {
        return false;
    }

    /** The lock on the file already keeps other processes out. */
    @Override
    public String tryLockSchema(String tablePrefix) {
        return "SELECT TRUE";
    }

    @Override
    public String unlockSchema(String tablePrefix) {
        return "SELECT TRUE";
    }

    @Override
    public String textType() {
        return "VARCHAR";
    }

    @Override
    public String addColumns(List<String> definitions) {
        return "ADD (" + String.join(", ", definitions) + ")";
    }
}
