CREATE TABLE claims (
    id     int PRIMARY KEY,
    status varchar(10) NOT NULL,
    amount decimal(10, 2),
    note   varchar(100)
);

CREATE TABLE payments (
    id       int PRIMARY KEY,
    claim_id int NOT NULL,
    paid_on  date NOT NULL
);

INSERT INTO claims VALUES (1, 'open', 1200.00, 'Hail, "golf ball" size'), (2, 'open', NULL, '');
