package io.ordertimeout.compatibility;

import com.baomidou.mybatisplus.annotation.TableId;

/** A row for both JPA and MyBatis-Plus. */
public class Stock {
    @TableId
    private String sku;

    private int quantity;

    Stock add(int count) {
        quantity += count;
        return this;
    }

    public String getSku() {
        return sku;
    }

    public int getQuantity() {
        return quantity;
    }
}
