package io.ordertimeout.example.shop;

import java.util.List;
import java.util.Optional;
import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;
import org.apache.ibatis.annotations.Select;
import org.apache.ibatis.annotations.Update;

@Mapper
interface ShopMapper {
    @Select("SELECT name, price, stock FROM products ORDER BY name")
    List<Product> products();

    @Select("SELECT name, price, stock FROM products WHERE name = #{name}")
    Product product(String name);

    @Select("SELECT on_sale FROM products WHERE name = (SELECT product FROM orders WHERE id = #{orderId})")
    boolean isOnSale(String orderId);

    @Update("UPDATE products SET stock = stock - 1 WHERE name = #{name} AND stock > 0 AND on_sale")
    boolean takeOne(String name);

    @Update("UPDATE products SET stock = stock + 1 WHERE name = (SELECT product FROM orders WHERE id = #{orderId})")
    void restock(String orderId);

    @Insert("INSERT INTO orders VALUES (#{id}, #{product}, #{amount}, #{status}, #{payBy})")
    void addOrder(Order order);

    @Select("SELECT id, product, amount, status, pay_by FROM orders WHERE id = #{id}")
    Optional<Order> order(String id);

    @Select("SELECT id, product, amount, status, pay_by FROM orders ORDER BY pay_by DESC LIMIT 20")
    List<Order> newestOrders();

    @Update("UPDATE orders SET status = #{status} WHERE id = #{id}")
    void setStatus(String id, String status);

    /** Needs no guard against running twice: the handler that calls it commits once. */
    default void cancelAndRestock(String orderId) {
        setStatus(orderId, "CANCELLED");
        restock(orderId);
    }

    @Insert("INSERT INTO messages (body) VALUES (#{body})")
    void addMessage(String body);

    @Select("SELECT body FROM messages ORDER BY id DESC LIMIT 20")
    List<String> newestMessages();
}
