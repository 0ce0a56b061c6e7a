package io.ordertimeout.compatibility.slices;

import org.junit.jupiter.api.Nested;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;
import org.springframework.boot.jdbc.test.autoconfigure.JdbcTest;

class SlicesTest {
    @Nested
    @JdbcTest
    class Jdbc extends SliceContract {}

    @Nested
    @DataJpaTest(showSql = false)
    class DataJpa extends SliceContract {}
}
