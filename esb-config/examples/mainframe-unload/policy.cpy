       01  POLICY-REC.
           05  REC-TYPE                PIC X.
           05  POLICY-PART.
               10  POL-NO              PIC X(8).
               10  HOLDER              PIC X(20).
               10  START-DT            PIC 9(7) COMP-3.
               10  BALANCE             PIC S9(7)V99 COMP-3.
           05  TRAILER-PART REDEFINES POLICY-PART.
               10  REC-COUNT           PIC 9(9).
               10  FILLER              PIC X(28).
           05  COV-COUNT               PIC S9(4) COMP.
           05  COVERAGE OCCURS 0 TO 5 TIMES DEPENDING ON COV-COUNT.
               10  COV-CODE            PIC X(4).
               10  COV-LIMIT           PIC S9(9) COMP-3.
