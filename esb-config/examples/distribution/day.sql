-- Two new prices for one item give the reseller one line.
UPDATE items SET price = 210 WHERE id = 1;
UPDATE items SET price = 220 WHERE id = 1;

-- Rows leave one subset and enter another.
UPDATE items SET depot = 'south', stock = 75 WHERE id = 2;
UPDATE items SET on_sale = false WHERE id = 3;
UPDATE items SET on_sale = true WHERE id = 4;

-- The nightly targets never hear of an item that comes and goes within a day.
INSERT INTO items VALUES (5, 'Sample', 'south', true, 1, 0, 0);
DELETE FROM items WHERE id = 5;
