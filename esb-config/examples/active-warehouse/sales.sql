CREATE TABLE customers (
    id   integer PRIMARY KEY,
    name text NOT NULL,
    city text NOT NULL
);

CREATE TABLE products (
    id    integer PRIMARY KEY,
    name  text NOT NULL,
    price numeric(10, 2) NOT NULL
);

CREATE TABLE orders (
    id          integer PRIMARY KEY,
    customer_id integer NOT NULL REFERENCES customers,
    product_id  integer NOT NULL REFERENCES products,
    region      text NOT NULL,
    amount      numeric(10, 2) NOT NULL,
    placed_at   timestamptz NOT NULL DEFAULT now()
);

INSERT INTO customers VALUES (1, 'Harbour Tools', 'Hull'), (2, 'Valley Dairy', 'Bristol');
INSERT INTO products VALUES (1, 'Pump', 200), (2, 'Valve', 50);
INSERT INTO orders VALUES (1, 1, 1, 'North', 400), (2, 2, 2, 'West', 150), (3, 2, 2, 'West', 50);
