package io.ordertimeout.compatibility.slices;

import org.junit.jupiter.api.Nested;
import org.springframework.boot.test.autoconfigure.jdbc.JdbcTest;
import org.springframework.boot.test.autoconfigure.orm.jpa.DataJpaTest;

class SlicesTest {
    @Nested
    @JdbcTest
    class Jdbc extends SliceContract {}

    @Nested
    @DataJpaTest(showSql = false)
    class DataJpa extends SliceContract {}
}
