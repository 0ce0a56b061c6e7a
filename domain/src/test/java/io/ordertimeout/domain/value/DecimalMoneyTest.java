package io.ordertimeout.domain.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DecimalMoneyTest {
    @ParameterizedTest
    @CsvSource({
        "19.99,CNY,1999",
        "19.990,cny,1999",
        "20,USD,2000",
        "1E+2,USD,10000",
        "500,JPY,500",
        "1.234,KWD,1234",
        "0,EUR,0"
    })
    void goesByTheCurrencysDigitsBothWays(BigDecimal amount, String currency, long minorUnits) {
        Money money = Money.ofDecimal(amount, currency);

        assertThat(money).isEqualTo(new Money(minorUnits, currency));
        assertThat(money.toDecimal()).isEqualByComparingTo(amount);
    }

    @ParameterizedTest
    @CsvSource({
        "19.999,CNY,2 decimals",
        "0.5,JPY,0 decimals",
        "1E+999999999,USD,18 digits",
        "1E-999999999,USD,2 decimals",
        "-1,USD,0 or more",
        "1,RMB,ISO 4217",
        "1,XAU,ISO 4217",
        "1,,currency",
        ",USD,amount"
    })
    void nothingIsRoundedOrGuessed(BigDecimal amount, String currency, String cause) {
        assertThatThrownBy(() -> Money.ofDecimal(amount, currency))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void anAmountWithoutACurrencyHasNoDecimalForm() {
        assertThat(Money.UNSTATED.toDecimal()).isNull();
        assertThatThrownBy(new Money(1L, null)::toDecimal).hasMessageContaining("ISO 4217");
    }
}
