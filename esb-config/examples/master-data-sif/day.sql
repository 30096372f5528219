-- Three changes of one row give one line.
UPDATE organizations SET name = 'Company Seven' WHERE id = 7;
UPDATE organizations SET phone = '555-555-0107' WHERE id = 7;
UPDATE organizations SET name = 'Seven | Partners' WHERE id = 7;

INSERT INTO organizations VALUES (25001, 'Harbour Tools', NULL);
INSERT INTO addresses VALUES (25001, 'billing', '1 Quay Street', 'Hull');
UPDATE addresses SET street = '2 Quay Street' WHERE organization_id = 25001;

DELETE FROM organizations WHERE id = 9;
