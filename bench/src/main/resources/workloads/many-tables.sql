-- Tables named pPIPELINE_NUMBER, which differ in one column's name and type.
CREATE PROCEDURE make_tables(pipelines int, tables int, rows bigint) LANGUAGE plpgsql AS $$
BEGIN
    FOR i IN 0 .. pipelines * tables - 1 LOOP
        EXECUTE format(
            'CREATE TABLE p%1$s_%2$s (id bigint PRIMARY KEY, name text, amount numeric(9, 2), seen timestamptz, own%2$s %3$s);
             INSERT INTO p%1$s_%2$s SELECT n, ''Größe '' || md5(n::text), nullif(n %% 7, 0) * 1.25, now(), n
             FROM generate_series(1, %4$s) n',
            i % pipelines + 1, i / pipelines, (ARRAY['int', 'text', 'float8', 'varchar(20)'])[1 + i % 4], rows);
        COMMIT;
    END LOOP;
END $$;

-- Goes round all tables rows / 50 times, with a transaction of 10 inserts, 10 updates and 5 deletes for each.
CREATE PROCEDURE change_tables(pipelines int, tables int, rows bigint) LANGUAGE plpgsql AS $$
BEGIN
    PERFORM set_config('synchronous_commit', 'off', false);
    FOR lap IN 0 .. (rows - 1) / 50 LOOP
        FOR i IN 0 .. pipelines * tables - 1 LOOP
            EXECUTE format(
                'INSERT INTO %1$s SELECT %2$s + %3$s + n, ''Maß '' || n, n, now() FROM generate_series(1, 10) n;
                 UPDATE %1$s SET amount = 1, seen = now() WHERE id BETWEEN %3$s + 1 AND %3$s + 10;
                 DELETE FROM %1$s WHERE id BETWEEN %3$s + 21 AND %3$s + 25',
                format('p%s_%s', i % pipelines + 1, i / pipelines), rows, lap * 50);
            COMMIT;
        END LOOP;
    END LOOP;
END $$;
