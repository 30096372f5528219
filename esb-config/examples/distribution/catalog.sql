CREATE TABLE items (
    id      integer PRIMARY KEY,
    name    text NOT NULL,
    depot   text NOT NULL,
    on_sale boolean NOT NULL,
    stock   integer NOT NULL,
    cost    numeric(10, 2) NOT NULL,
    price   numeric(10, 2) NOT NULL
);

-- A filter must see the old row to tell that one has left its subset.
ALTER TABLE items REPLICA IDENTITY FULL;

INSERT INTO items VALUES
    (1, 'Pump', 'north', true, 10, 120, 200),
    (2, 'Valve', 'north', true, 80, 20, 50),
    (3, 'Hose', 'south', true, 45, 4, 12),
    (4, 'Gauge', 'south', false, 5, 15, 35);
