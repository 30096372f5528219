       01  POLICY-REC.
           05  POL-NO           PIC X(8).
           05  START-DT         PIC 9(7).
           05  PHONE            PIC X(10) OCCURS 2.
           05  FLAGS            PIC X OCCURS 4.
           05  COVERAGE OCCURS 3.
               10  COV-CODE     PIC X(4).
