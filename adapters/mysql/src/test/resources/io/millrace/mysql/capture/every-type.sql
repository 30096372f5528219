CREATE TABLE t (id int PRIMARY KEY, a bigint unsigned, b decimal(20,6), c float, d double, e bit(9), f year, g date, h time(3),
    i datetime(6), j timestamp(2) NULL, k char(3), l varchar(300) CHARACTER SET latin1, m binary(4), n blob, o enum('x','y'),
    p set('x','y'), q json, r point);
INSERT INTO t VALUES (1, 2, -3.5, 4.5, 5.5, 6, 2027, '2027-01-02', '-10:15:30.5', '2027-01-02 10:15:30.5', '2027-01-02 10:15:30',
    'abc', 'def', 'gh', 'ij', 'y', 'x,y', JSON_OBJECT('a', JSON_ARRAY(1, 70000, 2.5e0, 'b', NULL, JSON_ARRAY(JSON_OBJECT('c', 1.5))),
    'd', DATE '2027-01-02'), POINT(1, 2));
UPDATE t SET a = NULL
