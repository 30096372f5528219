-- The application now writes to PostgreSQL.
INSERT INTO customers (name) VALUES ('North Ferries');
INSERT INTO orders (customer_id, total, placed_at) VALUES (3, 1250.50, '2027-01-06 07:15:00');
UPDATE orders SET status = 'paid' WHERE id = 2;
