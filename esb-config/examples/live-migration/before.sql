-- The application goes on in MySQL. Order 3 comes and goes, and its number is not given out again.
UPDATE orders SET status = 'paid' WHERE id = 1;
UPDATE customers SET active = false WHERE id = 2;
INSERT INTO orders (customer_id, total, placed_at) VALUES (1, 50, '2027-01-05 08:00:00');
DELETE FROM orders WHERE id = 3;
