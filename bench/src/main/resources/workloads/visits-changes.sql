-- At scale 1: 200,000 inserts, about 50,000 updates of mostly recent rows and 10,000 deletes, in transactions of 5 to 100 rows.
-- The plans are made while the table is empty.
SET enable_seqscan = off;
SET plan_cache_mode = force_generic_plan;
DO $$
DECLARE
    batches int := ceil(2000 * current_setting('bench.scale')::numeric);
    picked  bigint;
BEGIN
    FOR batch IN 1 .. batches LOOP
        INSERT INTO visits
        SELECT shop_of(n), n,
               CASE WHEN n % 17 > 0 THEN
                   (ARRAY['Jürgen', 'Renée', 'Zoë', 'María', 'François', 'Iñigo', 'Ann'])[1 + person % 7]
                   || CASE WHEN n % 4 = 0 THEN '  ' || upper(surname) ELSE ' ' || surname END END,
               CASE WHEN n % 5 > 0 THEN '+49 (221) ' || 1000000 + person END,
               lpad(floor(5000 * chance(person, 2) ^ 2)::text, 5, '0'),
               CASE WHEN n % 11 > 0 THEN 5000 * chance(n, 3) ^ 4 END,
               CASE WHEN n % 7 > 0 THEN date '2020-01-01' + (n % 2500)::int END,
               clock_timestamp(), n % 3 = 0,
               (ARRAY['窓側の席をお願いします', 'Χωρίς γλουτένη, "ευχ."', 'Счёт <на> фирму & Co'])[n % 6]
        FROM generate_series(batch * 100 - 99, batch * 100::bigint) n,
             LATERAL (SELECT floor(30 * batches * chance(n, 4) ^ 2)::int AS person) p,
             LATERAL (SELECT left(md5(person::text), 12) AS surname) s;
        COMMIT;
        FOR i IN batch * 25 .. batch * 25 + 24 LOOP
            picked := ceil(batch * 100 * (1 - chance(i, 5) ^ 6));
            UPDATE visits SET amount = amount + 1, paid = true, changed = clock_timestamp()
            WHERE shop = shop_of(picked) AND ticket = picked;
        END LOOP;
        COMMIT;
        FOR gone IN batch * 50 - 4 .. batch * 50 LOOP
            DELETE FROM visits WHERE shop = shop_of(gone) AND ticket = gone;
        END LOOP;
        COMMIT;
    END LOOP;
END $$;
