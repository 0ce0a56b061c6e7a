-- For H2, MySQL and MariaDB.
CREATE TABLE products (
    name    VARCHAR(40) PRIMARY KEY,
    price   BIGINT NOT NULL,
    stock   INT NOT NULL,
    on_sale BOOLEAN NOT NULL DEFAULT TRUE
);
CREATE TABLE orders (
    id      VARCHAR(36) PRIMARY KEY,
    product VARCHAR(40) NOT NULL REFERENCES products (name),
    amount  BIGINT NOT NULL,
    status  VARCHAR(11) NOT NULL,
    pay_by  TIMESTAMP(3) NOT NULL DEFAULT CURRENT_TIMESTAMP(3) -- or an older MariaDB would reset it at each update
);
CREATE TABLE messages (
    id   BIGINT AUTO_INCREMENT PRIMARY KEY,
    body VARCHAR(400) NOT NULL
);
