-- A move and a new price make new versions. A new name does not, since only the city is tracked.
INSERT INTO orders VALUES (4, 1, 1, 'North', 200);
UPDATE customers SET city = 'Leeds' WHERE id = 1;
UPDATE products SET price = 220 WHERE id = 1;
UPDATE customers SET name = 'Valley Creamery' WHERE id = 2;
INSERT INTO orders VALUES (5, 1, 1, 'North', 440);

-- A new customer and its first order, together.
BEGIN;
INSERT INTO customers VALUES (3, 'North Ferries', 'Oban');
INSERT INTO orders VALUES (6, 3, 2, 'North', 100);
COMMIT;

-- A corrected order keeps the versions of its own time.
UPDATE orders SET amount = 380 WHERE id = 1;
DELETE FROM orders WHERE id = 3;
