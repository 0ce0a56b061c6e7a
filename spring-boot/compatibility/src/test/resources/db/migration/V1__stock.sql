CREATE TABLE stock (
    sku      VARCHAR(20) PRIMARY KEY,
    quantity INT NOT NULL CHECK (quantity <= 10)
);
INSERT INTO stock VALUES ('tea', 10);
