INSERT INTO products (name, price, stock) VALUES ('Green tea', 1999, 5), ('Teapot', 8900, 1);
