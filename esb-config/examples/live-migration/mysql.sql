CREATE TABLE customers (
    id     int AUTO_INCREMENT PRIMARY KEY,
    name   varchar(100) NOT NULL UNIQUE,
    active boolean NOT NULL DEFAULT true
);

CREATE TABLE orders (
    id          bigint AUTO_INCREMENT PRIMARY KEY,
    customer_id int NOT NULL,
    status      enum('open', 'paid') NOT NULL DEFAULT 'open',
    total       decimal(10, 2) NOT NULL,
    placed_at   datetime NOT NULL,
    FOREIGN KEY (customer_id) REFERENCES customers (id)
);

INSERT INTO customers (name) VALUES ('Harbour Tools'), ('Café du Pont');
INSERT INTO orders (customer_id, total, placed_at) VALUES (1, 400, '2027-01-04 09:30:00'), (2, 19.90, '2027-01-04 11:00:00');
